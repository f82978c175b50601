"""Every error the package raises on purpose. The client raises the same classes as the facade."""


class WSDError(Exception):
    """The root error. `code` is stable and readable; the message names the cause and the remedy."""

    status = 500
    code = "error"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code


class InvalidInputError(WSDError, ValueError):
    """A field, option or line of a file is wrong."""

    status = 400
    code = "invalid_input"


class UnauthorizedError(WSDError):
    """The server wants an API key."""

    status = 401
    code = "unauthorized"


class NotFoundError(WSDError, LookupError):
    """WordNet has no such word or id, or no data set has that name."""

    status = 404
    code = "not_found"


class UnavailableError(WSDError):
    """Data, weights or an extra are missing or damaged; retrying cannot help until they are installed."""

    status = 409
    code = "unavailable"


class TooLargeError(WSDError):
    """The input is past a stated limit."""

    status = 413
    code = "too_large"


class OverloadedError(WSDError):
    """The server is busy; the same request may succeed later."""

    status = 503
    code = "overloaded"


class TransportError(WSDError):
    """The client got no usable answer from the server."""

    code = "transport"


def missing_extra(extra: str, feature: str) -> UnavailableError:
    return UnavailableError(
        f"{feature} needs the '{extra}' extra: run `WSD_EXTRAS={extra} scripts/run`, "
        f'or `pip install ".[{extra}]"` in a clone of wsd-service',
        "missing_extra",
    )
