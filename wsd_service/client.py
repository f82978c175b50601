"""The facade's methods, results and exceptions, over HTTP."""

import functools
import random
from time import sleep
from typing import Any, Self
from urllib.parse import quote, urlencode, urlsplit

import msgspec
import requests

from wsd_service import errors
from wsd_service.errors import InvalidInputError, TooLargeError, TransportError, WSDError
from wsd_service.operations import Operations
from wsd_service.operations.base import Operation, RequestT, ResultT
from wsd_service.types.info import Limits, Problem

__all__ = ["Client"]

_CONNECT_SECONDS = 5.0
_ANSWER_SECONDS = 300.0
_EVALUATION_SECONDS = 3600.0
_LONGEST_PAUSE = 30.0
_PASSING_STATUSES = (429, 502, 503)

_ERRORS: dict[int, type[WSDError]] = {
    400: InvalidInputError,
    401: errors.UnauthorizedError,
    404: errors.NotFoundError,
    409: errors.UnavailableError,
    413: TooLargeError,
    414: TooLargeError,
    429: errors.OverloadedError,
    503: errors.OverloadedError,
}


class Client(Operations):
    """Every operation, on a server. It keeps its connections open, and threads may share it.

    `timeout` is the seconds to wait for an answer: by default 300, and an hour for an evaluation.
    No operation changes anything, so each is tried again up to `retries` times when the connection
    fails or the server is busy. A timeout is not retried, since the server may still be working.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        api_key: str | None = None,
        timeout: float | None = None,
        retries: int = 5,
    ) -> None:
        if urlsplit(url).scheme not in ("http", "https"):
            raise InvalidInputError(
                f"the server's address must start with http:// or https://, unlike {url!r}"
            )
        self.url = url.rstrip("/")
        self.timeout = timeout
        self.retries = retries
        self._headers = {"Content-Type": "application/json"}
        if api_key:
            self._headers["Authorization"] = f"Bearer {api_key.strip()}"
        self._session = requests.Session()
        self._session.mount(self.url, requests.adapters.HTTPAdapter(pool_maxsize=64))
        # Proxies and certificates, read once: requests would scan the environment on every call.
        self._environment = self._session.merge_environment_settings(self.url, {}, None, None, None)

    def close(self) -> None:
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def execute(self, operation: Operation[RequestT, ResultT], request: RequestT) -> ResultT:
        if operation.path.endswith("/batch"):
            return self._execute_batch(operation, request)
        return self._exchange(operation, request)

    @functools.cached_property
    def _limits(self) -> Limits:
        return self.info().limits

    def _execute_batch(self, operation: Operation[RequestT, ResultT], request: RequestT) -> ResultT:
        """Send a batch in parts that the server takes. Its first field is the list, as is its result's."""
        field = request.__struct_fields__[0]
        items = getattr(request, field)
        size = min(self._limits.max_items, self._limits.max_documents if field == "documents" else len(items))
        results: list[Any] = []
        done = 0
        while done < len(items) or not results:
            part = items[done : done + size]
            try:
                results.append(self._exchange(operation, msgspec.structs.replace(request, **{field: part})))
                done += len(part)
            except TooLargeError:
                if len(part) <= 1:
                    raise
                size = (len(part) + 1) // 2
        answers = results[0].__struct_fields__[0]
        joined = [answer for result in results for answer in getattr(result, answers)]
        whole: ResultT = msgspec.structs.replace(results[0], **{answers: joined})
        return whole

    def _exchange(self, operation: Operation[RequestT, ResultT], request: RequestT) -> ResultT:
        target, body = encode_request(operation, request)
        patience = self.timeout or (
            _EVALUATION_SECONDS if operation.topic == "evaluation" else _ANSWER_SECONDS
        )
        response = self._send(
            requests.Request(operation.method, self.url + target, self._headers, data=body), patience
        )
        try:
            if response.status_code == 200:
                return msgspec.json.decode(response.content, type=operation.result)
            problem = msgspec.json.decode(response.content, type=Problem)
        except (msgspec.DecodeError, UnicodeDecodeError):
            # A proxy's refusal still has its meaning, but any other page means the wrong address.
            status = response.status_code
            error = _ERRORS[status] if status in (401, 413, 414, 429, 503) else TransportError
            raise error(f"{self.url} answered HTTP {status}, but not as wsd-service does") from None
        raise _ERRORS.get(problem.status, WSDError)(problem.detail, problem.code)

    def _send(self, request: requests.Request, patience: float) -> requests.Response:
        timeout = (min(_CONNECT_SECONDS, patience), patience)
        attempt = 0
        while True:
            pause = 0.05 * 2**attempt
            try:
                response = self._session.send(
                    request.prepare(), timeout=timeout, allow_redirects=False, **self._environment
                )
            except requests.Timeout as error:
                raise TransportError(f"{self.url} did not answer in time", "timeout") from error
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError) as error:
                if attempt >= self.retries:
                    raise TransportError(f"cannot reach {self.url}; is `wsd serve` running there?") from error
            except requests.RequestException as error:
                raise TransportError(f"cannot call {self.url}: {type(error).__name__}") from error
            else:
                if response.status_code not in _PASSING_STATUSES or attempt >= self.retries:
                    return response
                asked = response.headers.get("Retry-After", "")
                pause = max(pause, int(asked) * (attempt + 1) if asked.isdecimal() else 0)
            # Jitter keeps clients that were refused together from coming back together.
            sleep(min(pause * random.uniform(1, 1.5), _LONGEST_PAUSE))
            attempt += 1


def encode_request(operation: Operation[RequestT, Any], request: RequestT) -> tuple[str, bytes | None]:
    """The path with its query, and the body."""
    try:
        if operation.method == "POST":
            return operation.path, msgspec.json.encode(request)
        path, query = operation.path, {}
        for name, value in msgspec.to_builtins(request).items():
            if f"{{{name}}}" in operation.path:
                path = path.replace(f"{{{name}}}", quote(value, safe=""))
            elif value is not None:
                query[name] = str(value).lower() if isinstance(value, bool) else value
        return f"{path}?{urlencode(query)}" if query else path, None
    except UnicodeEncodeError:
        raise InvalidInputError("the input holds a lone surrogate, which is not Unicode text") from None
