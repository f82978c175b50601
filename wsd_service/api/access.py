"""Who may call: the API key and CORS. Neither costs anything unless it is configured."""

import hmac
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response, request

from wsd_service.errors import UnauthorizedError
from wsd_service.settings import Settings

# What a probe or a browser asks for before it can know the key; none of it computes anything.
_OPEN_ROUTES = frozenset({"/health", "/", "/static", "/docs", "/docs/assets", "/openapi.json"})


def install(app: Flask, settings: Settings) -> None:
    if settings.api_key:
        _require_key(app, settings.api_key)
    origins = {origin.strip().rstrip("/").lower() for origin in settings.cors_origins.split(",")} - {""}
    if origins:
        _allow_origins(app, origins)


def has_key(environ: WSGIEnvironment, key: str) -> bool:
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    given = token if scheme.lower() == "bearer" else environ.get("HTTP_X_API_KEY", "")
    # WSGI hands over a header's bytes as Latin-1.
    return bool(given.strip()) and hmac.compare_digest(given.strip().encode("latin-1"), key.strip().encode())


def _require_key(app: Flask, key: str) -> None:
    @app.before_request
    def check() -> None:
        if not (
            request.endpoint in _OPEN_ROUTES or request.method == "OPTIONS" or has_key(request.environ, key)
        ):
            raise UnauthorizedError("this server needs its API key: send `Authorization: Bearer KEY`")


def _allow_origins(app: Flask, origins: set[str]) -> None:
    @app.after_request
    def allow(response: Response) -> Response:
        response.vary.add("Origin")
        origin = request.headers.get("Origin")
        if origin and ("*" in origins or origin in origins):
            response.headers["Access-Control-Allow-Origin"] = "*" if "*" in origins else origin
            response.headers["Access-Control-Expose-Headers"] = "X-Request-ID, Retry-After"
            if request.method == "OPTIONS":
                response.headers["Access-Control-Allow-Methods"] = "GET, POST"
                response.headers["Access-Control-Allow-Headers"] = (
                    "Authorization, Content-Type, X-API-Key, X-Request-ID"
                )
                response.headers["Access-Control-Max-Age"] = "3600"
        return response
