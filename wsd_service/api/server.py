"""Starting the server: size it, prepare its data once, then warm each worker before it answers."""

import gc
import os
import socket
import sys
from wsgiref.types import WSGIApplication

import msgspec

from wsd_service.api.lanes import connection_threads
from wsd_service.cores import usable_cores
from wsd_service.disambiguation.methods import check_method
from wsd_service.errors import InvalidInputError
from wsd_service.service.parts import Parts
from wsd_service.service.topics import each_topic
from wsd_service.settings import Settings


def sized(settings: Settings, cores: int) -> Settings:
    """Share the cores between workers and their inference threads, where the settings leave that open."""
    workers = 1 if sys.platform == "win32" else settings.workers or max(1, cores // (settings.threads or 1))
    return msgspec.structs.replace(
        settings, workers=workers, threads=settings.threads or max(1, cores // workers)
    )


def run(settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    check_method(settings.method)
    settings = sized(settings, usable_cores())
    # numpy's BLAS would start a thread for every core of the host in every worker.
    os.environ.setdefault("OMP_NUM_THREADS", str(settings.threads))
    listener = _bind(settings)
    each_topic("prepare", Parts(settings))

    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    ready = f"Ready at http://{host}:{listener.getsockname()[1]} (workers: {settings.workers})"

    if sys.platform == "win32":
        import waitress

        app = _warm_app(settings)
        print(ready, file=sys.stderr)
        waitress.serve(app, sockets=[listener], threads=connection_threads(settings), connection_limit=500)
    else:
        from wsd_service.api import prefork

        prefork.serve(
            lambda: _warm_app(settings), listener, settings, on_ready=lambda: print(ready, file=sys.stderr)
        )


def _bind(settings: Settings) -> socket.socket:
    """Claim the port before any long download, so that a clash is reported at once."""
    listener = socket.socket(socket.AF_INET6 if ":" in settings.host else socket.AF_INET)
    if sys.platform != "win32":  # There, this option would let two servers share the port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((settings.host, settings.port))
    except OSError as error:
        raise InvalidInputError(
            f"cannot listen on {settings.host}:{settings.port}: {error.strerror}; change --host or --port"
        ) from None
    return listener


def _warm_app(settings: Settings) -> WSGIApplication:
    # Imported this late because prometheus_client reads where to count as it loads.
    from wsd_service.api.app import create_app

    app = create_app(settings)
    each_topic("warm", app.extensions["wsd"].parts)
    gc.freeze()  # What is loaded by now stays, so later collections need not walk it.
    # A lookup needs the interpreter back after each system call, and a long job would keep it 5 ms.
    sys.setswitchinterval(0.0005)
    return app
