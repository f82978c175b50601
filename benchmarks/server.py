"""The server: lookups under wrk, time to ready, memory and latency. Every server has one worker."""

import http.client
import random
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from pathlib import Path
from urllib.parse import quote

import click
import msgspec

from benchmarks.harness import Bench, Figure, seconds
from benchmarks.servers import Server, run_server, wsd_server

SENTENCE = "She sat on the bank of the river and watched the light play on the water as boats drifted past."
_WRK_SECONDS = 4
_WRK_SCRIPT = """
local next_path
function init(arguments) next_path = io.lines(arguments[1]) end
function request() return wrk.format("GET", next_path()) end
"""


def figures(bench: Bench) -> Iterator[Figure]:
    bench.client.info()  # The first start builds the caches, which is set-up and not start-up.
    yield from _lookups(bench)
    for method in bench.facade.info().methods:
        if method != "random":
            yield from _serving(method)


def _lookups(bench: Bench) -> Iterator[Figure]:
    if not shutil.which("wrk"):
        raise click.ClickException("the server benchmark needs wrk on PATH")
    words = sorted(set(bench.wordnet.all_lemma_names()))
    random.Random(0).shuffle(words)
    paths = bench.scratch / "paths.txt"
    paths.write_text("".join(f"/v1/senses?word={quote(word.replace('_', ' '), safe='')}\n" for word in words))

    with wsd_server("--workers", "1") as ours:
        rate = _wrk(ours, paths)
    with _peer(bench, "over_nltk()") as peer:
        peer_rate, peer_memory = _wrk(peer, paths), list(_memory(peer, "Flask over NLTK"))
    empty_rates = []
    for options in ([], ["--threads=4"]):
        with _peer(bench, "empty()", *options) as empty:
            empty_rates.append(_wrk(empty))

    name, peer_name = "Lookups of words not asked before", "Flask over NLTK"
    yield Figure(name, rate, "requests/s", peer_rate, peer_name)
    yield Figure(name, rate, "requests/s", max(empty_rates), "empty Flask route, best of sync and threaded")
    yield Figure("Time to ready", ours.seconds_to_ready, "s", peer.seconds_to_ready, peer_name, False)
    yield from peer_memory


def _peer(bench: Bench, factory: str, *options: str) -> AbstractContextManager[Server]:
    command = [sys.executable, "-m", "gunicorn", "--bind=127.0.0.1:{port}", "--no-control-socket", *options]
    return run_server([*command, f"benchmarks.peer_app:{factory}"], {"NLTK_DATA": bench.nltk_data})


def _wrk(server: Server, paths: Path | None = None) -> float:
    command = [
        "wrk",
        "--threads=1",
        "--connections=16",
        f"--duration={_WRK_SECONDS}s",
        f"{server.url}/health",
    ]
    if paths:
        script = paths.with_suffix(".lua")
        script.write_text(_WRK_SCRIPT)
        command += [f"--script={script}", "--", str(paths)]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    rate = re.search(r"Requests/sec:\s+([\d.]+)", report)
    if not rate or "Non-2xx" in report:
        raise RuntimeError(report)
    return float(rate[1])


def _serving(method: str) -> Iterator[Figure]:
    with wsd_server("--workers", "1", "--method", method) as server:
        yield Figure(f"Time to ready, {method}", server.seconds_to_ready, "s")
        sentence = _latency(server, "/v1/disambiguate", SENTENCE, budget=1)
        yield Figure(f"One 20-word sentence over HTTP, median, {method}", sentence * 1000, "ms")

        long = threading.Thread(target=_latency, args=(server, "/v1/disambiguate", f"{SENTENCE} " * 100, 1))
        long.start()
        beside = _latency(server, "/v1/senses?word=bank", None, budget=0.8)
        long.join()
        yield Figure(f"A lookup beside 2,000-word requests, median, {method}", beside * 1000, "ms")
        yield from _memory(server, method)


def _latency(server: Server, path: str, text: str | None, budget: float) -> float:
    body = msgspec.json.encode({"text": text}) if text else None
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:

        def ask() -> None:
            connection.request("POST" if body else "GET", path, body)
            response = connection.getresponse()
            answer = response.read()
            if response.status != 200:
                raise RuntimeError(answer.decode())

        return seconds(ask, budget)


def _memory(server: Server, name: str) -> Iterator[Figure]:
    (worker,) = server.workers()
    memory = worker.memory_info()
    yield Figure(f"Worker memory, resident, {name}", memory.rss / 1e6, "MB")
    if hasattr(memory, "shared"):
        yield Figure(
            f"The same without mapped files, which workers share, {name}",
            (memory.rss - memory.shared) / 1e6,
            "MB",
        )
