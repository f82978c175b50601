"""Versions, methods and limits."""

from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.types.info import Info


class InfoRequest(Request):
    pass


INFO = Operation("info", "GET", "/v1/info", InfoRequest, Info, "Versions, methods and limits")


class Information(Caller):
    """Versions, methods and limits."""

    def info(self) -> Info:
        """The package's and WordNet's versions, the methods that can run, and the limits on a request."""
        return self._call(INFO)
