"""What is particular to the client. The topics' own tests run against it too."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from benchmarks.servers import wsd_server
from wsd_service import errors
from wsd_service.client import Client
from wsd_service.operations.disambiguation import DISAMBIGUATE_BATCH

WORDS = (200, b'{"words": ["dog"]}')
BUSY = (503, b'{"type": "about:blank", "title": "", "status": 503, "code": "overloaded", "detail": "busy"}')
HANG_UP, SILENCE = "hang up", "silence"


@contextmanager
def scripted(*script):
    """A server that gives these answers in turn, and the port from which each request came."""
    ports, finished = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            step = script[len(ports)]
            ports.append(self.client_address[1])
            if step == SILENCE:
                finished.wait()
            if step in (HANG_UP, SILENCE):
                self.close_connection = True
                return
            self.send_response(step[0])
            self.send_header("Content-Length", str(len(step[1])))
            self.send_header("Retry-After", "2")
            self.end_headers()
            self.wfile.write(step[1])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", ports
        finally:
            finished.set()
            server.shutdown()


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr("wsd_service.client.sleep", slept.append)
    return slept


def test_one_connection_serves_many_calls():
    with scripted(WORDS, WORDS, WORDS) as (url, ports), Client(url) as client:
        assert [client.search("do") for _ in range(3)] == [["dog"]] * 3
    assert len(set(ports)) == 1


def test_a_busy_server_and_a_dropped_connection_are_retried(pauses):
    with scripted(BUSY, HANG_UP, WORDS) as (url, _), Client(url) as client:
        assert client.search("do") == ["dog"]
    assert len(pauses) == 2
    assert pauses[0] >= 2  # Retry-After


def test_retries_end(pauses):
    with scripted(BUSY, BUSY, BUSY) as (url, ports), pytest.raises(errors.OverloadedError, match="busy"):
        Client(url, retries=2).search("do")
    assert len(ports) == 3


def test_a_timeout_is_not_retried(pauses):
    with scripted(SILENCE) as (url, _), pytest.raises(errors.TransportError) as caught:
        Client(url, timeout=0.1).search("do")
    assert (caught.value.code, pauses) == ("timeout", [])


@pytest.mark.parametrize("status", [200, 302, 404, 500])
def test_another_kind_of_server_is_a_transport_error(status):
    with scripted((status, b"<html>")) as (url, _), pytest.raises(errors.TransportError, match=str(status)):
        Client(url).search("do")


def test_no_server(pauses):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(errors.TransportError, match="wsd serve"):
            Client(f"http://127.0.0.1:{unused.getsockname()[1]}").info()


def test_an_address_needs_its_scheme():
    with pytest.raises(errors.InvalidInputError, match="http://"):
        Client("127.0.0.1:8000")


def test_errors_equal_the_facades(client, facade):
    def failure(wsd):
        with pytest.raises(errors.NotFoundError) as caught:
            wsd.synset("junk.n.99")
        return str(caught.value), caught.value.code

    assert failure(client) == failure(facade)


def test_a_lone_surrogate_is_invalid_input(client):
    with pytest.raises(errors.InvalidInputError, match="surrogate"):
        client.disambiguate("a \ud800 dog")


def test_batches_are_split_to_fit_a_strict_server_with_a_key(facade):
    limits = {
        "WSD_MAX_DOCUMENTS": "3",
        "WSD_MAX_ITEMS": "4",
        "WSD_MAX_CHARACTERS": "40",
        "WSD_MAX_BODY_BYTES": "200",
    }
    words = ["dog", "cat", "nonword", "bank", "saw", "run", "ice cream", "tree", "car"]
    pairs = [(word, "house") for word in words if word != "nonword"]
    texts = [f"We saw the {word} today." for word in words]
    batch = DISAMBIGUATE_BATCH.parse({"documents": [{"text": text} for text in texts], "method": "mfs"})
    with wsd_server("--workers=1", "--method=mfs", WSD_API_KEY="k", **limits) as server:
        client = Client(server.url, api_key="k")
        assert client.senses_many(words) == facade.senses_many(words)
        assert client.senses_many([]) == []
        assert client.similarity_many(pairs) == facade.similarity_many(pairs)
        assert client.execute(DISAMBIGUATE_BATCH, batch) == facade.execute(DISAMBIGUATE_BATCH, batch)
        assert list(client.disambiguate_many(texts)) == list(facade.disambiguate_many(texts, method="mfs"))
        with pytest.raises(errors.TooLargeError):
            list(client.disambiguate_many(["dog " * 20]))
        stranger = Client(server.url)
        for _ in range(2):  # The second call reuses the connection, and so meets the server's shortcut.
            assert client.senses("dog") == facade.senses("dog")
            with pytest.raises(errors.UnauthorizedError):
                stranger.senses("dog")
        stranger.close()
        client.close()
