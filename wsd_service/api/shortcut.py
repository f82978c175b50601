"""Word lookups answered straight from a request's bytes.

A thread, gunicorn's parser and Flask's request context together cost four times what a lookup does.
Only the plainest successful case is handled here; anything else is left, untouched, to them.
"""

import functools
import re
import time
from email.utils import formatdate

from flask import Flask

from wsd_service.api.access import has_key
from wsd_service.api.app import answer_query
from wsd_service.api.monitoring import Monitor
from wsd_service.operations.lookups import MFS, SENSES
from wsd_service.service import WSD

# Their work is small whatever they are asked, so they cannot hold up the event loop.
_LOOKUPS = {operation.path: operation for operation in (SENSES, MFS)}
# Exactly one whole request, with no body, on a connection that stays open.
_PLAIN_REQUEST = re.compile(
    r"GET ([/a-z0-9]+)\?([!-\"$-~]{1,300}) HTTP/1\.1\r\n"
    r"((?i:connection: keep-alive\r\n|(?!connection|content-length|transfer-encoding)[a-z0-9-]+:[ -~]*\r\n)+)"
    r"\r\n"
)
_READ_HEADERS = re.compile(r"^(authorization|x-api-key|x-request-id):(.*)", re.IGNORECASE | re.MULTILINE)


class Shortcut:
    def __init__(self, app: Flask) -> None:
        self._wsd: WSD = app.extensions["wsd"]
        self._monitor: Monitor = app.extensions["monitor"]

    def answer(self, request: bytes) -> bytes | None:
        """The whole HTTP response, or None if the request must take the ordinary way."""
        settings = self._wsd.parts.settings
        plain = _PLAIN_REQUEST.fullmatch(request.decode("latin-1"))
        if not plain or plain[1] not in _LOOKUPS or settings.cors_origins:
            return None
        path, query, headers = plain.groups()
        environ = {"REQUEST_METHOD": "GET"}
        for name, value in _READ_HEADERS.findall(headers):
            environ[f"HTTP_{name.upper().replace('-', '_')}"] = value.strip()
        if settings.api_key and not has_key(environ, settings.api_key):
            return None
        self._monitor.begin(environ)
        try:
            body = answer_query(self._wsd, _LOOKUPS[path], query.encode())
        except Exception:  # A lookup changes nothing, so Flask can meet the same error and report it.
            return None
        added = "".join(f"{name}: {value}\r\n" for name, value in self._monitor.finish(environ, path, 200))
        return f"{_head(int(time.time()))}Content-Length: {len(body)}\r\n{added}\r\n".encode() + body


@functools.lru_cache(maxsize=1)
def _head(second: int) -> str:
    return f"HTTP/1.1 200 OK\r\nDate: {formatdate(second, usegmt=True)}\r\nContent-Type: application/json\r\n"
