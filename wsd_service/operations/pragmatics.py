"""What a text takes for granted."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.types.pragmatics import Presupposition, Presuppositions


class PresuppositionsRequest(Request):
    text: str
    context: Annotated[list[str], msgspec.Meta(max_length=1_000)] | None = None
    method: str | None = None


PRESUPPOSITIONS = Operation(
    "pragmatics",
    "POST",
    "/v1/presuppositions",
    PresuppositionsRequest,
    Presuppositions,
    "What a text takes for granted, and what cancels that",
)


class Pragmatics(Caller):
    """What a text takes for granted."""

    def presuppositions(
        self, text: str, context: Sequence[str] | None = None, *, method: str | None = None
    ) -> list[Presupposition]:
        """The presuppositions of `text`, in the order of their triggers. Needs the `pragmatics` extra.

        `context` holds background facts, as sentences; one that denies a presupposition cancels it.
        `method` disambiguates the triggers whose sense matters.
        """
        return self._call(PRESUPPOSITIONS, text=text, context=context, method=method).presuppositions
