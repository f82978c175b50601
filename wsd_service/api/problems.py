"""Every failure leaves as an RFC 9457 problem document."""

import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import IO

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from wsd_service.api.monitoring import log_failure
from wsd_service.errors import OverloadedError, UnauthorizedError, WSDError
from wsd_service.types.info import Problem

CONTENT_TYPE = "application/problem+json"
_LONGEST_DETAIL = 1_000
_DRAIN_SECONDS = 5


def encode_problem(status: int, code: str, detail: str) -> bytes:
    if len(detail) > _LONGEST_DETAIL:  # A message may quote an enormous value; the field comes last.
        detail = f"{detail[: _LONGEST_DETAIL // 2]} … {detail[-_LONGEST_DETAIL // 2 :]}"
    title = HTTPStatus(status).phrase
    return msgspec.json.encode(
        Problem(type="about:blank", title=title, status=status, code=code, detail=detail)
    )


def install(app: Flask) -> None:
    @app.errorhandler(WSDError)
    def refused(error: WSDError) -> Response:
        response = _problem(error.status, error.code, str(error))
        if isinstance(error, OverloadedError):
            response.headers["Retry-After"] = "1"
        elif isinstance(error, UnauthorizedError):
            response.headers["WWW-Authenticate"] = "Bearer"
        return response

    @app.errorhandler(HTTPException)
    def misdirected(error: HTTPException) -> Response:
        if isinstance(error, NotFound):
            return _problem(404, "no_such_route", "there is no such route; /docs lists them")
        if isinstance(error, MethodNotAllowed):
            allowed = ", ".join(sorted(error.valid_methods or ()))
            response = _problem(405, "method_not_allowed", f"this route takes {allowed}")
            response.headers["Allow"] = allowed
            return response
        status = error.code or 400
        return _problem(status, "too_large" if status == 413 else "bad_request", error.description or "")

    @app.errorhandler(MemoryError)
    def exhausted(error: MemoryError) -> Response:
        log_failure(error, request.environ["wsd.request_id"])
        return _problem(
            413, "too_large", "the server has too little memory for this request; send less at a time"
        )

    @app.errorhandler(Exception)
    def failed(error: Exception) -> Response:
        log_failure(error, request.environ["wsd.request_id"])
        return _problem(
            500, "internal_error", "the server failed; its log has the cause under this X-Request-ID"
        )


def _problem(status: int, code: str, detail: str) -> Response:
    body = encode_problem(status, code, detail)
    response = Response(body, status, content_type=CONTENT_TYPE)
    if request.method == "POST":
        response.response = _then_drain(body, request.input_stream)
    return response


def _then_drain(body: bytes, unread: IO[bytes]) -> Iterator[bytes]:
    """Most clients send a whole body before they read; closing on it would turn the refusal into a reset."""
    yield body
    deadline = time.monotonic() + _DRAIN_SECONDS
    with suppress(OSError):
        while time.monotonic() < deadline and unread.read(65536):
            pass
