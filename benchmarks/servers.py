"""Real servers on loopback, for the benchmarks and the tests."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int
    log: Path
    seconds_to_ready: float

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def workers(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children()


@contextmanager
def wsd_server(*options: str, **env: str) -> Iterator[Server]:
    """Run `wsd serve` with these options and environment variables."""
    with run_server([sys.executable, "-m", "wsd_service", "serve", "--port={port}", *options], env) as server:
        yield server


@contextmanager
def run_server(command: Sequence[str], env: dict[str, str]) -> Iterator[Server]:
    """Run `command`, with a free port in place of `{port}`, and wait until it answers at /health."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("ab") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [word.replace("{port}", str(port)) for word in command],
            env=os.environ | env,
            stdout=output,
            stderr=output,
        )
        try:
            while not _is_ready(port):
                if process.poll() is not None:
                    raise RuntimeError(f"the server stopped:\n{log.read_text()}")
                time.sleep(0.02)
            yield Server(process, port, log, time.perf_counter() - start)
        finally:
            process.terminate()
            process.wait()


def _is_ready(port: int) -> bool:
    try:
        socket.create_connection(("127.0.0.1", port)).close()
        return requests.get(f"http://127.0.0.1:{port}/health", timeout=600).ok
    except (ConnectionError, requests.ConnectionError):
        return False
