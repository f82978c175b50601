"""Presuppositions. spaCy loads with the first request, so a server that gets none never pays for it."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from wsd_service.errors import TooLargeError, missing_extra
from wsd_service.operations.pragmatics import PRESUPPOSITIONS, PresuppositionsRequest
from wsd_service.pragmatics.model import model
from wsd_service.resources.cache import dispensable
from wsd_service.service.disambiguation import pipeline
from wsd_service.service.lookups import lexicon
from wsd_service.service.parts import Parts, handles, part
from wsd_service.types.pragmatics import Presuppositions

if TYPE_CHECKING:
    from wsd_service.pragmatics.analyser import Analyser
    from wsd_service.pragmatics.parser import Parser


@part
def parser(parts: Parts) -> "Parser":
    if find_spec("spacy") is None:
        raise missing_extra("pragmatics", "Finding presuppositions")
    from wsd_service.pragmatics.parser import Parser

    return Parser(model(parts.settings), lexicon(parts))


@part
def analyser(parts: Parts, method: str) -> "Analyser":
    reader = parser(parts)  # First, since the imports below need the extra that it checks for.
    from wsd_service.pragmatics.analyser import Analyser
    from wsd_service.pragmatics.knowledge import Knowledge

    return Analyser(reader, Knowledge(lexicon(parts), pipeline(parts, method)))


@handles(PRESUPPOSITIONS)
def presuppositions(parts: Parts, request: PresuppositionsRequest) -> Presuppositions:
    context = request.context or []
    size, limit = len(request.text) + sum(map(len, context)), parts.settings.max_characters
    if size > limit:
        raise TooLargeError(
            f"`text` and `context` have {size:,} characters; the limit is {limit:,} (WSD_MAX_CHARACTERS)"
        )
    method = pipeline(parts, request.method).name
    return Presuppositions(analyser(parts, method).presuppositions(request.text, context))


def prepare(parts: Parts) -> None:
    """Fetch the parser's model if the extra is installed. Without it, every other route still works."""
    if find_spec("spacy"):
        with dispensable("presuppositions will not be available"):
            model(parts.settings)
