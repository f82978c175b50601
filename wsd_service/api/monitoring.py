"""Request ids, logs and metrics. They name a request by its route's pattern, never by what the user sent."""

import functools
import os
import random
import re
import sys
import time
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPMethod
from wsgiref.types import WSGIEnvironment

import msgspec
import prometheus_client as prometheus
from flask import Flask, Response, request
from prometheus_client.multiprocess import MultiProcessCollector

from wsd_service.settings import Settings

_USABLE_ID = re.compile(r"[A-Za-z0-9._:-]{1,64}")
_METHODS = frozenset(method.value for method in HTTPMethod)
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


def log_failure(error: BaseException, request_id: str | None = None) -> None:
    """Log where a bug struck, but not its message, which may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    _log(id=request_id, error=type(error).__name__, stack=stack)


def _log(**fields: object) -> None:
    """One line of JSON, in one write. The logging module would cost as much as a lookup does."""
    with suppress(OSError):  # A full disk under the log must not fail requests.
        sys.stderr.write(f"{msgspec.json.encode({'time': datetime.now(UTC), **fields}).decode()}\n")


class Monitor:
    """Call `begin` and `finish` around each request."""

    def __init__(self, settings: Settings) -> None:
        self._access_log = settings.access_log
        self.registry = prometheus.CollectorRegistry()
        answered = prometheus.Counter(
            "wsd_requests", "Requests answered.", ("method", "route", "status"), registry=self.registry
        )
        durations = prometheus.Histogram(
            "wsd_request_seconds",
            "Time to answer, queueing included.",
            ("route",),
            registry=self.registry,
            buckets=_BUCKETS,
        )
        self._counter = functools.cache(answered.labels)
        self._histogram = functools.cache(durations.labels)
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # Each worker counts in a file there.
            self.registry = prometheus.CollectorRegistry()
            MultiProcessCollector(self.registry)  # type: ignore[no-untyped-call]

    def begin(self, environ: WSGIEnvironment) -> None:
        given = environ.get("HTTP_X_REQUEST_ID")
        usable = given and _USABLE_ID.fullmatch(given)
        environ["wsd.request_id"] = given if usable else f"{random.getrandbits(64):016x}"
        environ["wsd.start"] = time.perf_counter()

    def finish(self, environ: WSGIEnvironment, route: str, status: int) -> list[tuple[str, str]]:
        """Count and log the request; return the headers that every answer carries."""
        seconds = time.perf_counter() - environ["wsd.start"]
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        self._counter(method, route, status).inc()
        self._histogram(route).observe(seconds)
        request_id = environ["wsd.request_id"]
        if self._access_log:
            _log(id=request_id, method=method, route=route, status=status, ms=round(seconds * 1000, 2))
        return [("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")]


def install(app: Flask, settings: Settings) -> None:
    monitor = app.extensions["monitor"] = Monitor(settings)

    @app.before_request
    def begin() -> None:
        monitor.begin(request.environ)

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.extend(
            monitor.finish(request.environ, request.endpoint or "unknown", response.status_code)
        )
        return response

    @app.get("/metrics", endpoint="/metrics")
    def metrics() -> Response:
        return Response(
            prometheus.generate_latest(monitor.registry), content_type=prometheus.CONTENT_TYPE_PLAIN_0_0_4
        )
