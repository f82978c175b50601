"""Senses in context."""

from collections.abc import Sequence
from functools import partial

from wsd_service.disambiguation.methods import available_methods, check_method, load_method
from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.errors import TooLargeError
from wsd_service.operations.disambiguation import (
    DISAMBIGUATE,
    DISAMBIGUATE_BATCH,
    DisambiguateBatchRequest,
    DisambiguateRequest,
    Options,
)
from wsd_service.resources.cache import dispensable
from wsd_service.service.lookups import lexicon
from wsd_service.service.parts import Parts, handles, part
from wsd_service.text.tagger import Tagger
from wsd_service.text.targets import TargetFinder
from wsd_service.text.vocabulary import Vocabulary
from wsd_service.types.documents import Document, Documents, Source


@part
def vocabulary(parts: Parts) -> Vocabulary:
    return Vocabulary(lexicon(parts), parts.settings)


@part
def _tagger(parts: Parts) -> Tagger:
    return Tagger(vocabulary(parts))


@part
def _finder(parts: Parts) -> TargetFinder:
    return TargetFinder(vocabulary(parts))


@part
def _pipeline(parts: Parts, name: str) -> Pipeline:
    method = load_method(name, lexicon(parts), parts.settings)
    return Pipeline(name, method, vocabulary(parts), _finder(parts), partial(_tagger, parts))


def pipeline(parts: Parts, name: str | None = None) -> Pipeline:
    """The pipeline of a method, or of the default one."""
    return _pipeline(parts, check_method(parts.settings.method if name is None else name))


def prepare(parts: Parts) -> None:
    """Compile the caches, so that no request has to."""
    from wsd_service.disambiguation.lesk.signatures import open_signatures

    vocabulary(parts)
    open_signatures(parts.settings)
    if "large" in available_methods():
        from wsd_service.disambiguation.neural.large import fetch_large

        with dispensable("the method large will not be available"):
            fetch_large(parts.settings)


def warm(parts: Parts) -> None:
    pipeline(parts).documents([Source(text="She sat on the bank of the river.")])


@handles(DISAMBIGUATE)
def disambiguate(parts: Parts, request: DisambiguateRequest) -> Document:
    source = Source(text=request.text, tokens=request.tokens, targets=request.targets)
    return _documents(parts, [source], request)[0]


@handles(DISAMBIGUATE_BATCH)
def disambiguate_batch(parts: Parts, request: DisambiguateBatchRequest) -> Documents:
    return Documents(_documents(parts, request.documents, request))


def _documents(parts: Parts, sources: Sequence[Source], options: Options) -> list[Document]:
    settings = parts.settings
    if len(sources) > settings.max_documents:
        raise TooLargeError(
            f"documents: {len(sources):,} in one request; the limit is {settings.max_documents:,} "
            "(WSD_MAX_DOCUMENTS)"
        )
    if (characters := sum(source.characters for source in sources)) > settings.max_characters:
        raise TooLargeError(
            f"text: {characters:,} characters in one request; the limit is {settings.max_characters:,} "
            "(WSD_MAX_CHARACTERS). `wsd tag` takes texts of any length"
        )
    method = pipeline(parts, options.method)
    return method.documents(sources, options.top_k, options.min_confidence, options.explain)
