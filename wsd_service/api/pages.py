"""The routes that are not operations: health, the specification, its viewer and the web page."""

import functools
from importlib.util import find_spec
from pathlib import Path

import msgspec
from flask import Flask, Response, send_from_directory

from wsd_service.api.openapi import specification
from wsd_service.settings import Settings

_WEB = Path(__file__).parent.parent / "web"
_DOCS = Path(__file__).parent / "docs"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# Swagger UI sets styles inline.
_DOCS_POLICY = _POLICY.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")


def install(app: Flask, settings: Settings) -> None:
    @app.get("/health", endpoint="/health")
    def health() -> Response:
        return Response(b'{"status":"ok"}', content_type="application/json")

    @functools.cache
    def encoded_specification() -> bytes:
        return msgspec.json.encode(specification(settings))

    @app.get("/openapi.json", endpoint="/openapi.json")
    def openapi() -> Response:
        return Response(encoded_specification(), content_type="application/json")

    @app.get("/", endpoint="/")
    def page() -> Response:
        return _send(_WEB, "index.html", _POLICY)

    @app.get("/static/<path:name>", endpoint="/static")
    def page_asset(name: str) -> Response:
        return _send(_WEB, name, _POLICY)

    @app.get("/docs", endpoint="/docs")
    def docs() -> Response:
        return _send(_DOCS, "index.html", _DOCS_POLICY)

    @app.get(
        '/docs/<any("start.js", "swagger_bundle.js", "swagger_style.css"):name>', endpoint="/docs/assets"
    )
    def docs_asset(name: str) -> Response:
        return _send(_DOCS if name == "start.js" else _swagger_folder(), name, _DOCS_POLICY)


def _swagger_folder() -> Path:
    """offapi's files, found without importing it: that would read 9 MB into every worker."""
    spec = find_spec("offapi")
    assert spec and spec.origin
    return Path(spec.origin).parent


def _send(folder: Path, name: str, policy: str) -> Response:
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
