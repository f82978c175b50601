"""Admission control. Jobs wait in bounded queues by size, so a long one holds up only other long ones."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from wsd_service.errors import OverloadedError
from wsd_service.operations.base import Operation
from wsd_service.settings import Settings

_SHORT_BYTES = 8 * 1024
_LARGE_UPLOAD_BYTES = 1024 * 1024
_LARGE_UPLOADS = 8
_EVALUATIONS = 4
_SPARE_THREADS = 16


def connection_threads(settings: Settings) -> int:
    """Enough threads for every job that may wait, and some more that only lookups can then take."""
    return 2 * settings.max_queue + _EVALUATIONS + _LARGE_UPLOADS + _SPARE_THREADS


def _overloaded() -> OverloadedError:
    return OverloadedError("the server has as much work as it can queue; try again shortly")


class _Lane:
    """First come, first served. Its few threads also keep the models' memory in few malloc arenas."""

    def __init__(self, threads: int, max_jobs: int, max_bytes: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._lock = threading.Lock()
        self._free_jobs = max_jobs
        self._free_bytes = max_bytes

    def run(self, size: int, job: Callable[[], bytes]) -> bytes:
        with self._lock:
            # The last job admitted may overdraw the bytes, so an idle server takes a body of any size.
            if self._free_jobs <= 0 or self._free_bytes <= 0:
                raise _overloaded()
            self._free_jobs -= 1
            self._free_bytes -= size
        try:
            return self._pool.submit(job).result()
        finally:
            with self._lock:
                self._free_jobs += 1
                self._free_bytes += size


class Lanes:
    """The queues of one worker. Lookups need none."""

    def __init__(self, settings: Settings) -> None:
        self._short = _Lane(2, settings.max_queue, settings.max_queue_bytes)
        self._long = _Lane(1, settings.max_queue, settings.max_queue_bytes)
        # The body that names a data set says nothing about the work.
        self._evaluations = _Lane(1, min(_EVALUATIONS, settings.max_queue), settings.max_body_bytes)
        self._uploads = threading.Semaphore(_LARGE_UPLOADS)

    def run(self, operation: Operation[Any, Any], size: int, job: Callable[[], bytes]) -> bytes:
        if operation.topic == "evaluation":
            return self._evaluations.run(size, job)
        return (self._short if size <= _SHORT_BYTES else self._long).run(size, job)

    @contextmanager
    def receiving(self, size: int | None) -> Iterator[None]:
        """Bound the memory that bodies still on their way can take."""
        if size is not None and size <= _LARGE_UPLOAD_BYTES:
            yield
            return
        if not self._uploads.acquire(timeout=0.2):
            raise _overloaded()
        try:
            yield
        finally:
            self._uploads.release()
