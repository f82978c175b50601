"""Where chunks are tagged: in this process, in others on this machine, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import wait

from wsd_service.batch.work import Chunk, Job, Result
from wsd_service.cores import usable_cores
from wsd_service.errors import TransportError, UnavailableError, missing_extra
from wsd_service.resources import announce

Pool = Callable[[Job, Iterable[Chunk]], Iterator[tuple[Chunk, Result]]]
_AHEAD = 4  # chunks in flight for each worker: enough that none waits while the driver writes
_MOST_AHEAD = 1024


def _tag(job: Job, threads: int | None, payload: bytes) -> Result:
    # The driver of a pool never pays for importing numpy or a model.
    from wsd_service.batch.tagging import tag_chunk

    return tag_chunk(job, threads, payload)


@contextmanager
def local_pool(workers: int | None, threads: int | None) -> Iterator[Pool]:
    """Without `threads`, several workers share the cores, and one that was asked for takes a single core."""
    if workers is None or workers == 1:
        yield lambda job, chunks: ((each, _tag(job, threads or workers, each.payload)) for each in chunks)
        return
    share = threads or max(usable_cores() // workers, 1)
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    executor = ProcessPoolExecutor(workers, context, _follow_driver)
    try:
        executor.submit(int)  # Fork now, before this process has files or threads.
        yield partial(
            _in_order, lambda job, payload: executor.submit(_tag, job, share, payload), lambda: workers
        )
    except BrokenExecutor:
        raise UnavailableError(
            "a worker process was killed, perhaps for lack of memory", "worker_lost"
        ) from None
    finally:
        executor.shutdown(cancel_futures=True)


def _follow_driver() -> None:
    """Leave Ctrl-C to the driver, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch(sentinel: int) -> None:
        wait([sentinel])
        os._exit(1)

    if driver := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[driver.sentinel], daemon=True).start()


@contextmanager
def cluster_pool(address: str, threads: int | None) -> Iterator[Pool]:
    """Workers get text and return output, so they need no files in common with the driver."""
    try:
        import distributed
        from distributed.comm import CommClosedError
    except ImportError:
        raise missing_extra("cluster", "--scheduler") from None
    # Dask logs, with a traceback, the failures that it also raises.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TransportError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    counted, count = 0.0, 0

    def workers() -> int:
        nonlocal counted, count
        if time.monotonic() > counted + 5:
            counted, count = time.monotonic(), sum(client.nthreads().values())
            if not count:
                announce(f"waiting for a worker to join {address}")
        return max(count, 1)

    def tag_there(job: Job, payload: bytes) -> Result:
        result: Result = client.submit(_tag, job, threads or 1, payload, pure=False).result()
        return result

    # A thread waits for each chunk, so that results are fetched side by side. Closing the client ends them.
    with ThreadPoolExecutor(_MOST_AHEAD) as waiters, client:
        try:
            yield partial(_in_order, lambda job, payload: waiters.submit(tag_there, job, payload), workers)
        except distributed.KilledWorker:
            raise UnavailableError("workers died again and again on one chunk", "worker_lost") from None
        except ModuleNotFoundError as error:
            raise UnavailableError(
                f"install wsd-service on the scheduler and every worker: {error}"
            ) from None
        except Exception as error:
            # What Dask raises depends on where the connection broke.
            if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
                raise
            raise TransportError(f"lost the Dask scheduler at {address}") from None


def _in_order(
    submit: Callable[[Job, bytes], Future[Result]],
    workers: Callable[[], int],
    job: Job,
    chunks: Iterable[Chunk],
) -> Iterator[tuple[Chunk, Result]]:
    flying: deque[tuple[Chunk, Future[Result]]] = deque()

    def land() -> tuple[Chunk, Result]:
        chunk, future = flying.popleft()
        return chunk, future.result()

    for chunk in chunks:
        room = min(_AHEAD * workers(), _MOST_AHEAD)
        flying.append((chunk, submit(job, chunk.payload)))
        while flying and (len(flying) >= room or flying[0][1].done()):
            yield land()
    while flying:
        yield land()
