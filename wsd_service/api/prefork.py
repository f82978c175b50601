"""gunicorn, set up for this service."""

import os
import shutil
import socket
import struct
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.gthread import ThreadWorker

from wsd_service.api.lanes import connection_threads
from wsd_service.errors import WSDError
from wsd_service.settings import Settings

_LONGEST_REQUEST_LINE = 8190
_STALL_SECONDS = 30


class Worker(ThreadWorker):
    def handle_error(self, req: object, client: socket.socket, addr: object, exc: BaseException) -> None:
        """Answer what never reached the application. gunicorn's own answer is HTML, and it logs the URL."""
        from wsd_service.api import monitoring, problems

        if isinstance(exc, LimitRequestLine):
            status, code, detail = 414, "too_large", f"the URL is over {_LONGEST_REQUEST_LINE:,} bytes"
        elif isinstance(exc, LimitRequestHeaders):
            status, code, detail = 431, "too_large", "the headers are too many or too long"
        elif isinstance(exc, ParseException):
            status, code, detail = 400, "bad_request", f"not valid HTTP: {exc}"
        else:
            monitoring.log_failure(exc)
            status, code, detail = 500, "internal_error", "the server failed; its log has the cause"
        body = problems.encode_problem(status, code, detail)
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Content-Type: {problems.CONTENT_TYPE}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)


class _Application(BaseApplication):
    def __init__(self, build: Callable[[], WSGIApplication], options: dict[str, object]) -> None:
        self._build = build
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        try:
            return self._build()
        except WSDError as error:
            print(f"wsd: error: {error}", file=sys.stderr)
            sys.exit(Arbiter.APP_LOAD_ERROR)


def serve(
    build: Callable[[], WSGIApplication],
    listener: socket.socket,
    settings: Settings,
    on_ready: Callable[[], None],
) -> None:
    """`build` runs in each worker after the fork, since an ONNX session's threads would not survive one."""
    # Connections inherit these, so a client that stalls cannot keep a thread for ever.
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _STALL_SECONDS, 0))
    master = os.getpid()
    counters = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="wsd-metrics-")
    options: dict[str, object] = {
        "bind": f"fd://{listener.detach()}",
        "workers": settings.workers,
        "worker_class": Worker,
        "threads": connection_threads(settings),
        "worker_connections": connection_threads(settings) + 1000,
        "timeout": 300,  # This bounds only a worker's start and its heartbeat, not a request.
        "graceful_timeout": settings.graceful_seconds,
        "keepalive": 75,  # Longer than load balancers keep an idle connection.
        "limit_request_line": _LONGEST_REQUEST_LINE,
        "loglevel": "warning",
        "control_socket_disable": True,
        "post_worker_init": lambda worker: on_ready() if worker.age == 1 else None,
    }
    try:
        _Application(build, options).run()
    finally:
        if os.getpid() == master:  # Workers leave through this frame too.
            shutil.rmtree(counters, ignore_errors=True)
