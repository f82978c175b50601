"""The facade. Each module beside this one implements the operations of one topic."""

from importlib import import_module

from wsd_service.operations import Operations
from wsd_service.operations.base import Operation, RequestT, ResultT
from wsd_service.service.parts import HANDLERS, Parts
from wsd_service.settings import Settings


class WSD(Operations):
    """Every operation, in this process. Safe to share between threads."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.parts = Parts(settings or Settings.load())

    def execute(self, operation: Operation[RequestT, ResultT], request: RequestT) -> ResultT:
        if operation not in HANDLERS:
            # Topics load on first use, so that a lookup never pays for a model's imports.
            import_module(f"{__name__}.{operation.topic}")
        result: ResultT = HANDLERS[operation](self.parts, request)
        return result
