"""The costly parts of one facade, each built on first use, and the table of handlers that use them."""

import functools
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from wsd_service.operations.base import Operation, RequestT, ResultT
from wsd_service.settings import Settings

Arguments = ParamSpec("Arguments")
PartT = TypeVar("PartT")


class Parts:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.built: dict[object, Any] = {}
        # A lock per part, so that loading a model never holds up a lookup.
        self.locks: defaultdict[object, threading.Lock] = defaultdict(threading.Lock)


def part(
    build: Callable[Concatenate[Parts, Arguments], PartT],
) -> Callable[Concatenate[Parts, Arguments], PartT]:
    """Make `build` run once per facade and arguments, however many threads ask."""

    @functools.wraps(build)
    def get(parts: Parts, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> PartT:
        key = (build, *args, *kwargs.items())
        if key not in parts.built:
            with parts.locks[key]:
                if key not in parts.built:
                    parts.built[key] = build(parts, *args, **kwargs)
        built: PartT = parts.built[key]
        return built

    return get


Handler = Callable[[Parts, RequestT], ResultT]
HANDLERS: dict[Operation[Any, Any], Handler[Any, Any]] = {}


def handles(
    operation: Operation[RequestT, ResultT],
) -> Callable[[Handler[RequestT, ResultT]], Handler[RequestT, ResultT]]:
    """Register the one implementation of `operation`."""

    def register(handler: Handler[RequestT, ResultT]) -> Handler[RequestT, ResultT]:
        HANDLERS[operation] = handler
        return handler

    return register
