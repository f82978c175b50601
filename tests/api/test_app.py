"""The application under other settings, through Flask's test client."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from wsd_service import Settings
from wsd_service.api.app import create_app
from wsd_service.operations.disambiguation import DISAMBIGUATE

pytestmark = pytest.mark.usefixtures("lexicon")


def test_the_api_key_guards_all_but_the_probe_and_the_pages():
    settings = Settings.load(api_key="s3cret")
    http = create_app(settings).test_client()
    for path in ("/v1/info", "/metrics"):
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"X-API-Key": "é"}):
            refusal = http.get(path, headers=headers)
            assert (refusal.status_code, refusal.headers["WWW-Authenticate"]) == (401, "Bearer")
        for headers in ({"Authorization": "bearer s3cret"}, {"X-API-Key": "s3cret"}):
            assert http.get(path, headers=headers).status_code == 200
    assert [http.get(path).status_code for path in ("/health", "/docs", "/openapi.json")] == [200] * 3
    assert "s3cret" not in repr(settings)


def test_cors_admits_only_the_listed_origins():
    settings = Settings.load(cors_origins="https://a.example, https://b.example/", api_key="k")
    http = create_app(settings).test_client()
    preflight = http.options("/v1/disambiguate", headers={"Origin": "https://b.example"})
    assert preflight.status_code == 200
    assert preflight.headers["Access-Control-Allow-Origin"] == "https://b.example"
    assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
    other = http.get("/health", headers={"Origin": "https://c.example"})
    assert "Access-Control-Allow-Origin" not in other.headers


def test_a_bug_is_logged_without_its_message(monkeypatch, capsys):
    app = create_app()
    monkeypatch.setattr(app.extensions["wsd"], "execute", lambda operation, request: {}[request.word])
    response = app.test_client().get("/v1/senses?word=quokkaphile")
    assert (response.status_code, response.json["code"]) == (500, "internal_error")
    log = capsys.readouterr().err
    assert "KeyError" in log
    assert response.headers["X-Request-ID"] in log
    assert "quokkaphile" not in log + response.text


def test_running_out_of_memory_is_a_refusal(monkeypatch):
    app = create_app()
    monkeypatch.setattr(app.extensions["wsd"], "execute", lambda operation, request: bytes(1 << 60))
    response = app.test_client().post("/v1/disambiguate", json={"text": "dog"})
    assert (response.status_code, response.json["code"]) == (413, "too_large")


@pytest.mark.parametrize("limit", [{"max_queue": 2}, {"max_queue_bytes": 15_000}])
def test_a_full_queue_refuses_long_jobs_but_not_short_ones_or_lookups(monkeypatch, limit):
    app = create_app(Settings.load(method="mfs", **limit))
    wsd, release = app.extensions["wsd"], threading.Event()
    execute = wsd.execute

    def held(operation, request):
        if operation is DISAMBIGUATE and len(request.text) > 100:
            release.wait()
        return execute(operation, request)

    def post(text):
        return app.test_client().post("/v1/disambiguate", json={"text": text})

    monkeypatch.setattr(wsd, "execute", held)
    with ThreadPoolExecutor(3) as pool:
        jobs = [pool.submit(post, "dog " * 2_500) for _ in range(3)]
        try:
            refusal = next(as_completed(jobs, timeout=60)).result()
            assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
            assert post("dog").status_code == 200
            assert app.test_client().get("/v1/senses?word=dog").status_code == 200
        finally:
            release.set()
    assert sorted(job.result().status_code for job in jobs) == [200, 200, 503]
    assert post("dog " * 2_500).status_code == 200
