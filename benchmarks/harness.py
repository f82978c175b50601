"""What a topic's benchmark module is made of, and how it is timed.

A module in this folder defines either or both of:

    def cases(bench: Bench) -> Iterable[Case]        # one job, timed through every way in
    def figures(bench: Bench) -> Iterable[Figure]    # any other measurement
"""

import gc
import http.client
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.servers import Server, wsd_server
from wsd_service import WSD, Settings
from wsd_service.client import Client, encode_request
from wsd_service.operations import Operations
from wsd_service.operations.base import Operation, RequestT, ResultT

WSD_COMMAND = (sys.executable, "-m", "wsd_service")


@dataclass(frozen=True)
class Case:
    """One job. `call` gets the facade, then the client; its requests are also replayed over bare HTTP."""

    feature: str
    size: str
    call: Callable[[Operations], object]
    command: Sequence[str] | None = None
    peer: Callable[[], object] | None = None
    peer_name: str = "NLTK"


@dataclass(frozen=True)
class Figure:
    """One measurement. The ratio to the peer is printed so that above 1 is always better."""

    name: str
    value: float
    unit: str
    peer: float | None = None
    peer_name: str = "NLTK"
    higher_is_better: bool = True


class Bench(ExitStack):
    """What the topics share, each made on first use."""

    @cached_property
    def facade(self) -> WSD:
        return WSD()

    @cached_property
    def server(self) -> Server:
        return self.enter_context(wsd_server("--workers", "1"))

    @cached_property
    def client(self) -> Client:
        return self.enter_context(Client(self.server.url))

    @cached_property
    def scratch(self) -> Path:
        return Path(self.enter_context(TemporaryDirectory()))

    @cached_property
    def wordnet(self) -> Any:
        """NLTK's reader, loaded, over the copy of WordNet that the product uses."""
        import nltk
        from nltk.corpus import wordnet

        nltk.data.path.insert(0, self.nltk_data)
        wordnet.ensure_loaded()
        return wordnet

    @cached_property
    def nltk_data(self) -> str:
        """The value of NLTK_DATA for a peer in another process."""
        from wsd_service import resources

        return str(resources.corpus("wordnet", Settings.load()).parent.parent)

    @property
    def data(self) -> Path | None:
        """The public data sets, if WSD_TEST_DATA names them."""
        folder = os.environ.get("WSD_TEST_DATA")
        return Path(folder) if folder else None


def once(job: Callable[[], object]) -> float:
    """Seconds for one run, for first passes."""
    # Otherwise a collection that walks all that NLTK has loaded is charged to whoever happens to run.
    gc.collect()
    gc.freeze()
    return _timed(job)


def _timed(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def seconds(job: Callable[[], object], budget: float = 0.3) -> float:
    """Median seconds of as many runs as fit in `budget`, after one that warms up."""
    job()
    return _median(job, budget)


def command_seconds(*command: str, env: dict[str, str] | None = None, budget: float = 0.5) -> float:
    """Median seconds for a whole process, from its start to its exit."""
    environment = os.environ | (env or {})
    return _median(lambda: subprocess.run(command, check=True, capture_output=True, env=environment), budget)


def _median(job: Callable[[], object], budget: float) -> float:
    deadline = time.perf_counter() + budget
    runs = [_timed(job)]
    while time.perf_counter() < deadline:
        runs.append(_timed(job))
    return statistics.median(runs)


class _Recorder(Operations):
    """Notes the HTTP requests that a job comes to."""

    def __init__(self, facade: WSD) -> None:
        self.facade = facade
        self.requests: list[tuple[str, str, bytes | None]] = []

    def execute(self, operation: Operation[RequestT, ResultT], request: RequestT) -> ResultT:
        self.requests.append((operation.method, *encode_request(operation, request)))
        return self.facade.execute(operation, request)


def time_case(bench: Bench, case: Case) -> dict[str, float | None]:
    """Seconds through each way in, and for the peer."""
    recorder = _Recorder(bench.facade)
    case.call(recorder)  # This also warms the facade.

    with closing(http.client.HTTPConnection("127.0.0.1", bench.server.port)) as connection:

        def replay() -> None:
            for method, target, body in recorder.requests:
                connection.request(method, target, body, {"Content-Type": "application/json"})
                response = connection.getresponse()
                answer = response.read()
                if response.status != 200:
                    raise RuntimeError(f"{case.feature}: {answer.decode()}")

        over_http = seconds(replay)
    return {
        "Python": _median(lambda: case.call(bench.facade), 0.3),
        "HTTP": over_http,
        "Client": _median(lambda: case.call(bench.client), 0.3),
        "Command": command_seconds(*WSD_COMMAND, *case.command) if case.command else None,
        "Peer": seconds(case.peer) if case.peer else None,
    }
