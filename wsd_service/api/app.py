"""The Flask application. Its routes come from the table of operations."""

from collections.abc import Callable
from typing import Any

import msgspec
from flask import Flask, Response, request

from wsd_service.api import access, monitoring, pages, problems
from wsd_service.api.inputs import BodyReader, query_fields
from wsd_service.api.lanes import Lanes
from wsd_service.operations import OPERATIONS
from wsd_service.operations.base import Operation
from wsd_service.service import WSD
from wsd_service.settings import Settings


def create_app(settings: Settings | None = None) -> Flask:
    """An application over a facade of its own, which downloads nothing and is `app.extensions["wsd"]`."""
    settings = msgspec.structs.replace(settings or Settings.load(), offline=True)
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    # One byte more than the limit, or a chunked body that is too long would just be cut off.
    app.config["MAX_CONTENT_LENGTH"] = settings.max_body_bytes + 1
    app.config["MAX_FORM_MEMORY_SIZE"] = None
    wsd = app.extensions["wsd"] = WSD(settings)

    monitoring.install(app, settings)
    problems.install(app)
    access.install(app, settings)
    pages.install(app, settings)

    lanes = Lanes(settings)
    for operation in OPERATIONS:
        app.add_url_rule(
            # Sense keys such as km/h%1:28:00:: hold slashes.
            operation.path.replace("{", "<path:").replace("}", ">"),
            endpoint=operation.path,
            methods=[operation.method],
            view_func=_lookup(wsd, operation) if operation.method == "GET" else _job(wsd, operation, lanes),
        )
    return app


def answer_query(wsd: WSD, operation: Operation[Any, Any], query: bytes, **path: str) -> bytes:
    return msgspec.json.encode(
        wsd.execute(operation, operation.parse(query_fields(query) | path, strict=False))
    )


def _lookup(wsd: WSD, operation: Operation[Any, Any]) -> Callable[..., Response]:
    def view(**path: str) -> Response:
        return Response(
            answer_query(wsd, operation, request.query_string, **path), content_type="application/json"
        )

    return view


def _job(wsd: WSD, operation: Operation[Any, Any], lanes: Lanes) -> Callable[..., Response]:
    reader = BodyReader(operation, wsd.parts.settings)

    def view() -> Response:
        with lanes.receiving(request.content_length):
            size, parse = reader.read(request)
        answer = lanes.run(operation, size, lambda: msgspec.json.encode(wsd.execute(operation, parse())))
        return Response(answer, content_type="application/json")

    return view
