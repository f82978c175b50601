"""What an operation is, and the one way in which it is called."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

import msgspec

from wsd_service.errors import InvalidInputError


class Request(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """The input of an operation: path and query parameters for GET, the JSON body for POST."""


RequestT = TypeVar("RequestT", bound=Request)
ResultT = TypeVar("ResultT")


class Operation(msgspec.Struct, Generic[RequestT, ResultT], frozen=True, eq=False):
    """One route. `topic` names the module of `wsd_service.service` that implements it."""

    topic: str
    method: Literal["GET", "POST"]
    path: str
    request: type[RequestT]
    result: type[ResultT]
    summary: str

    def parse(self, fields: Mapping[str, object], *, strict: bool = True) -> RequestT:
        """Validate `fields`; with `strict` off, numbers and booleans may come as strings."""
        try:
            return msgspec.convert(fields, self.request, strict=strict)
        except msgspec.ValidationError as error:
            raise InvalidInputError(str(error)) from None


class Caller(ABC):
    """The facade runs an operation in this process and the client over HTTP; all else is shared."""

    @abstractmethod
    def execute(self, operation: Operation[RequestT, ResultT], request: RequestT) -> ResultT:
        """Run an operation on a request that is already validated."""

    def _call(self, operation: Operation[RequestT, ResultT], /, **fields: object) -> ResultT:
        return self.execute(operation, operation.parse(fields))
