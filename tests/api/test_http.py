"""What every route shares: problem documents, ids in paths, limits, request ids, logs."""

import http.client
import json
import socket
import urllib.error
import urllib.request
from urllib.parse import quote

import pytest
import requests

from wsd_service.operations import OPERATIONS

POSTS = [operation.path for operation in OPERATIONS if operation.method == "POST"]


def problem(response, status):
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/problem+json"
    document = response.json()
    assert document["status"] == status
    assert document.keys() == {"type", "title", "status", "code", "detail"}
    return document


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(request)
        response = http.client.HTTPResponse(connection)
        response.begin()
        return response.status, json.loads(response.read())


def test_info_states_the_limits(wsd):
    info = wsd.info()
    assert {"mfs", "random", "lesk"} <= set(info.methods)
    assert info.default_method in info.methods
    limits = info.limits
    assert (limits.max_body_bytes, limits.max_characters, limits.max_documents) == (16 << 20, 200_000, 1_000)


@pytest.mark.parametrize("key", ["km/h%1:28:00::", "24/7%1:28:00::", ".45_caliber%3:01:00::"])
def test_ids_in_paths_may_hold_slashes_percents_and_dots(server_url, facade, client, key):
    expected = facade.synset(key)
    assert client.synset(key) == expected
    assert client.hypernyms(key) == facade.hypernyms(key)
    for path in (quote(key, safe=""), quote(key)):
        assert requests.get(f"{server_url}/v1/synsets/{path}").json()["id"] == expected.id
        assert "total" in requests.get(f"{server_url}/v1/synsets/{path}/hypernyms").json()


def test_a_key_may_be_typed_without_escapes(server):
    status, synset = raw(server, b"GET /v1/synsets/bank%1:14:00:: HTTP/1.1\r\nHost: x\r\n\r\n")
    assert (status, synset["id"]) == (200, "08420278-n")


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("", "word"),
        ("word=bank&pos=thing", "thing"),
        ("word=bank&exact=perhaps", "exact"),
        ("word=bank&wrod=1", "wrod"),
        ("word=bank&word=dog", "word"),
        ("word=caf%E9", "UTF-8"),
    ],
)
def test_a_bad_query_names_its_fault(server_url, query, named):
    assert named in problem(requests.get(f"{server_url}/v1/senses?{query}"), 400)["detail"]


def test_unknown_routes_and_methods(server_url):
    assert problem(requests.get(f"{server_url}/v1/nothing"), 404)["code"] == "no_such_route"
    response = requests.get(f"{server_url}/v1/disambiguate")
    assert problem(response, 405)["code"] == "method_not_allowed"
    assert "POST" in response.headers["Allow"]


@pytest.mark.parametrize("path", POSTS)
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b'{"text": ',
        b"[]",
        b'{"text": "\xff"}',
        b"[" * 200_000,
        b'{"a":' * 200_000,
        rb'{"text": "\ud800"}',
    ],
    ids=["empty", "cut off", "array", "not UTF-8", "deep arrays", "deep objects", "lone surrogate"],
)
def test_a_bad_body_is_a_400(server_url, path, body):
    assert problem(requests.post(server_url + path, data=body), 400)["detail"]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"text": 5}, "text"),
        ({"text": "bank", "txet": 1}, "txet"),
        ({"text": "bank", "method": "magic"}, "magic"),
        ({"text": "bank", "targets": [{"start": 2, "end": 40}]}, "targets"),
        ({"text": "bank", "targets": [{"word": "bank", "pos": "thing"}]}, "thing"),
        ({"text": "bank", "x" * 100_000: 1}, "unknown field"),
    ],
)
def test_a_bad_field_is_named(server_url, body, named):
    detail = problem(requests.post(f"{server_url}/v1/disambiguate", json=body), 400)["detail"]
    assert named in detail
    assert len(detail) < 1_100


def test_json_as_curl_and_notepad_send_it(server_url):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = requests.post(f"{server_url}/v1/disambiguate", b'\xef\xbb\xbf{"text": "dogs"}\r\n', headers=form)
    assert answer.json()["words"][0]["lemma"] == "dog"


def test_options_in_the_query_of_a_post_are_not_silently_dropped(server_url):
    response = requests.post(f"{server_url}/v1/disambiguate?method=mfs", json={"text": "dogs"})
    assert "body" in problem(response, 400)["detail"]


def test_an_oversized_body_is_refused_before_it_is_sent(server):
    status, document = raw(
        server, b"POST /v1/disambiguate HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n"
    )
    assert (status, document["code"]) == (413, "too_large")


def test_a_client_that_sends_an_oversized_body_whole_still_reads_the_refusal(server_url):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.urlopen(f"{server_url}/v1/disambiguate", b" " * (17 << 20))
    assert "WSD_MAX_BODY_BYTES" in json.load(refusal.value)["detail"]


def test_chunked_bodies_have_the_same_limit(server_url):
    url = f"{server_url}/v1/disambiguate"
    assert requests.post(url, data=iter([b'{"text":', b'"dog"}'])).json()["words"]
    problem(requests.post(url, data=iter([b'{"text": "dog"}', *[b" " * (1 << 20)] * 16])), 413)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/disambiguate", {"text": "a" * 200_001}),
        ("/v1/disambiguate/batch", {"documents": [{"text": "a"}] * 1_001}),
        ("/v1/senses/batch", {"words": [{"word": "a"}] * 10_001}),
    ],
)
def test_stated_limits(server_url, path, body):
    assert problem(requests.post(server_url + path, json=body), 413)["code"] == "too_large"


def test_request_ids(server_url):
    def answered(given):
        return requests.get(f"{server_url}/v1/nothing", headers={"X-Request-ID": given}).headers[
            "X-Request-ID"
        ]

    assert answered("trace-42") == "trace-42"
    assert answered(None) != answered(None)
    assert answered("free text <b>").isalnum()


def test_logs_and_metrics_hold_no_text_of_users(server):
    secret = "quokkaphile"
    requests.get(f"{server.url}/v1/senses", {"word": secret}, headers={"X-Request-ID": "find-me"})
    requests.get(f"{server.url}/v1/synsets/{secret}/hypernyms")
    requests.get(f"{server.url}/{secret}")
    requests.post(f"{server.url}/v1/disambiguate", json={"text": secret, "method": secret})
    assert raw(server, f"GET /v1/senses?word=a {secret} b HTTP/1.1\r\n\r\n".encode())[0] == 400
    assert (
        problem(requests.get(f"{server.url}/v1/senses", {"word": secret * 1000}), 400)["code"]
        == "url_too_long"
    )

    log = server.log.read_text()
    assert secret not in log + requests.get(f"{server.url}/metrics").text
    (line,) = (json.loads(line) for line in log.splitlines() if "find-me" in line)
    assert (line["method"], line["route"], line["status"]) == ("GET", "/v1/senses", 200)


def test_lookups_on_a_kept_connection_equal_those_on_a_new_one(server_url):
    """Only the former can take the shortcut past Flask."""
    queries = [
        "word=break",
        "word=caf%C3%A9",
        "word=ice+cream&pos=n",
        "word=",
        "word=zzz",
        "pos=n",
        "word=%E9",
    ]
    headers = {"X-Request-ID": "same"}
    with requests.Session() as session:
        for url in [f"{server_url}/v1/{route}?{query}" for route in ("senses", "mfs") for query in queries]:
            session.get(f"{server_url}/health")
            kept, new = session.get(url, headers=headers), requests.get(url, headers=headers)
            assert (kept.status_code, kept.content) == (new.status_code, new.content)
            for name in new.headers.keys() - {"Server", "Date", "Connection"}:
                assert kept.headers[name] == new.headers[name]


def test_a_client_that_does_not_read_holds_up_nobody_and_loses_nothing(server):
    expected = requests.get(f"{server.url}/v1/senses?word=break").content
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as slow:
        for _ in range(300):  # More answers than the kernel's buffers hold.
            slow.sendall(b"GET /v1/senses?word=break HTTP/1.1\r\nHost: x\r\n\r\n")
            assert raw(server, b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n")[0] == 200
        slow.sendall(b"GET /health HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
        assert slow.makefile("rb").read().count(expected) == 300


def test_cors_is_off(server_url):
    response = requests.get(f"{server_url}/v1/info", headers={"Origin": "https://elsewhere.example"})
    assert response.ok
    assert "Access-Control-Allow-Origin" not in response.headers


def test_the_viewer_needs_only_this_server(server_url):
    page = requests.get(f"{server_url}/docs")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    for asset in ("docs/swagger_style.css", "docs/swagger_bundle.js", "docs/start.js"):
        assert f'"{asset}"' in page.text
        assert requests.get(f"{server_url}/{asset}").ok
