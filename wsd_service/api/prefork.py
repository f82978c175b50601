"""gunicorn, set up for this service."""

import os
import shutil
import socket
import struct
import sys
import tempfile
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from wsd_service.api.lanes import connection_threads
from wsd_service.errors import WSDError
from wsd_service.settings import Settings

_STALL_SECONDS = 30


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
        "worker_class": "wsd_service.api.worker.Worker",
        "threads": connection_threads(settings),
        "worker_connections": connection_threads(settings) + 1000,
        "timeout": 300,  # This bounds only a worker's start and its heartbeat, not a request.
        "graceful_timeout": settings.graceful_seconds,
        "keepalive": 75,  # Longer than load balancers keep an idle connection.
        "limit_request_line": 8190,
        "loglevel": "warning",
        "control_socket_disable": True,
        "post_worker_init": lambda worker: on_ready() if worker.age == 1 else None,
    }
    try:
        _Application(build, options).run()
    finally:
        if os.getpid() == master:  # Workers leave through this frame too.
            shutil.rmtree(counters, ignore_errors=True)
