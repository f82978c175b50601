"""Request ids, logs and metrics. They name a request by its route's pattern, never by what the user sent."""

import functools
import logging
import os
import random
import re
import time
import traceback
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from http import HTTPMethod
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
import prometheus_client as prometheus
from flask import Flask, Response, request
from prometheus_client.multiprocess import MultiProcessCollector

from wsd_service.settings import Settings

log = logging.getLogger("wsd_service.api")

_USABLE_ID = re.compile(r"[A-Za-z0-9._:-]{1,64}")
_METHODS = frozenset(method.value for method in HTTPMethod)
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


def log_failure(error: BaseException, request_id: str | None = None) -> None:
    """Log where a bug struck, but not its message, which may quote the request."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames]
    log.error(_line({"id": request_id, "error": type(error).__name__, "stack": stack}))


def _line(fields: dict[str, object]) -> str:
    return msgspec.json.encode({"time": datetime.now(UTC), **fields}).decode()


def install(app: Flask, settings: Settings) -> None:
    registry = prometheus.CollectorRegistry()
    answered = prometheus.Counter(
        "wsd_requests", "Requests answered.", ("method", "route", "status"), registry=registry
    )
    durations = prometheus.Histogram(
        "wsd_request_seconds",
        "Time to answer, queueing included.",
        ("route",),
        registry=registry,
        buckets=_BUCKETS,
    )
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # Each worker counts in a file there.
        registry = prometheus.CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]

    @functools.cache
    def meters(method: str, route: str, status: int) -> tuple[Callable[[], None], Callable[[float], None]]:
        return answered.labels(method, route, status).inc, durations.labels(route).observe

    flask_app = app.wsgi_app

    def identified(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given = environ.get("HTTP_X_REQUEST_ID")
        usable = given and _USABLE_ID.fullmatch(given)
        environ["wsd.request_id"] = given if usable else f"{random.getrandbits(64):016x}"
        environ["wsd.start"] = time.perf_counter()
        return flask_app(environ, start_response)

    app.wsgi_app = identified  # type: ignore[method-assign]

    @app.after_request
    def record(response: Response) -> Response:
        environ = request.environ
        seconds = time.perf_counter() - environ["wsd.start"]
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        route, status = request.endpoint or "unknown", response.status_code
        count, observe = meters(method, route, status)
        count()
        observe(seconds)
        request_id = environ["wsd.request_id"]
        response.headers.add("X-Request-ID", request_id)
        response.headers.add("X-Content-Type-Options", "nosniff")
        if settings.access_log:
            fields = {"id": request_id, "method": method, "route": route, "status": status}
            log.info(_line(fields | {"ms": round(seconds * 1000, 2)}))
        return response

    @app.get("/metrics", endpoint="/metrics")
    def metrics() -> Response:
        return Response(
            prometheus.generate_latest(registry), content_type=prometheus.CONTENT_TYPE_PLAIN_0_0_4
        )
