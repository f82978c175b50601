"""The server as a set of processes: sizing, workers, signals and memory."""

import http.client
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.servers import wsd_server
from wsd_service import Settings
from wsd_service.api.server import sized
from wsd_service.cores import usable_cores


@pytest.mark.parametrize(
    ("given", "expected"),
    [({}, (8, 1)), ({"workers": 2}, (2, 4)), ({"threads": 4}, (2, 4)), ({"workers": 16}, (16, 1))],
)
def test_cores_are_shared_between_workers_and_threads(given, expected):
    settings = sized(Settings(**given), cores=8)
    assert (settings.workers, settings.threads) == expected


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("0::/pod/app", {"pod/cpu.max": "50000 100000", "pod/app/cpu.max": "max 100000"}, 1),
        ("4:cpu,cpuacct:/docker/a", {"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
        ("0::/", {"cpu.max": "6400000 100000"}, 8),
    ],
)
def test_usable_cores_follow_the_quota(tmp_path, monkeypatch, membership, files, expected):
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: set(range(8)), raising=False)
    contents = {"proc/self/cgroup": membership} | {f"sys/fs/cgroup/{name}": files[name] for name in files}
    for name, content in contents.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content + "\n")
    assert usable_cores(tmp_path) == expected


def test_a_port_in_use_is_one_line(cli, server):
    result = cli("serve", "--port", server.port, check=False)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert f"127.0.0.1:{server.port}" in result.stderr


def test_the_server_listens_on_loopback_only(server):
    listening = [c for c in psutil.Process(server.process.pid).net_connections() if c.status == "LISTEN"]
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}


def lookups_counted(url):
    families = text_string_to_metric_families(requests.get(f"{url}/metrics").text)
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == "wsd_requests_total" and sample.labels["route"] == "/v1/mfs"
    )


def test_workers_are_counted_together_replaced_and_stopped_gracefully():
    with wsd_server("--workers", "2", "--method", "mfs") as server:

        def look_up(count):
            with ThreadPoolExecutor(4) as pool:
                answers = pool.map(requests.get, [f"{server.url}/v1/mfs?word=dog"] * count)
                assert {answer.json()["key"] for answer in answers} == {"dog%1:05:00::"}

        while len(originals := server.workers()) < 2:
            time.sleep(0.05)
        look_up(20)
        for worker in originals:
            worker.kill()
        psutil.wait_procs(originals)
        look_up(20)
        assert lookups_counted(server.url) == 40

        body = json.dumps({"text": "The dog barked."}).encode()
        head = f"POST /v1/disambiguate HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
            connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
            assert b"100 Continue" in connection.recv(100)  # So a worker has the request in hand.
            server.process.terminate()
            time.sleep(0.3)
            connection.sendall(body)
            response = http.client.HTTPResponse(connection)
            response.begin()
            assert json.load(response)["words"][0]["lemma"] == "dog"
        assert server.process.wait() == 0
        assert "Traceback" not in server.log.read_text()


AWKWARD = {
    "one long token": "a" * 150_000,
    "one long hyphenation": "a-" * 75_000,
    "one long number": "1." * 75_000,
    "combining accents": "e" + "\u0301" * 149_999,
    "NUL": "The bank\0 of the \0\0river",
}


@pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")
def test_awkward_text_is_answered_under_a_memory_cap():
    with wsd_server("--workers", "1") as server:
        for method in {"lesk", requests.get(f"{server.url}/v1/info").json()["default_method"]}:
            requests.post(f"{server.url}/v1/disambiguate", json={"text": "warm", "method": method})
            (worker,) = server.workers()
            worker.rlimit(psutil.RLIMIT_DATA, (worker.memory_info().data + (300 << 20), psutil.RLIM_INFINITY))
            for name, text in AWKWARD.items():
                response = requests.post(
                    f"{server.url}/v1/disambiguate", json={"text": text, "method": method}
                )
                assert response.status_code == 200, (name, method, response.text)
                assert all(
                    text[word["start"] : word["end"]] == word["text"] for word in response.json()["words"]
                )
            assert server.workers() == [worker]
        assert requests.get(f"{server.url}/v1/senses?word=a%00b").json() == {"senses": []}
