"""Substitutes, entailment and linking. Linking's encoder loads with the first request that needs it."""

from functools import lru_cache
from pathlib import Path

from wsd_service.disambiguation.lesk.signatures import Signatures
from wsd_service.errors import InvalidInputError, TooLargeError, UnavailableError
from wsd_service.operations.semantics import (
    ENTAILMENT,
    LINK,
    MAX_SENTENCE_CHARACTERS,
    SUBSTITUTES,
    EntailmentRequest,
    LinkRequest,
    SubstitutesRequest,
)
from wsd_service.resources.cache import dispensable
from wsd_service.semantics.entailment.judge import Judge
from wsd_service.semantics.linking.catalogue import Catalogue
from wsd_service.semantics.linking.entry_files import read_catalogue
from wsd_service.semantics.linking.linker import Linker
from wsd_service.semantics.linking.model import model
from wsd_service.semantics.linking.overlap import Overlap
from wsd_service.semantics.linking.scorer import Scorer
from wsd_service.semantics.substitutes import find_substitutes
from wsd_service.service.disambiguation import pipeline, vocabulary
from wsd_service.service.lookups import lexicon
from wsd_service.service.parts import Parts, handles, part
from wsd_service.types.documents import Target
from wsd_service.types.semantics import Entailment, Mentions, Substitutes

_NEURAL_METHODS = ("neural", "large")


@part
def _judge(parts: Parts) -> Judge:
    return Judge(lexicon(parts))


@part
def _linker(parts: Parts, method: str) -> Linker:
    signatures = Signatures(lexicon(parts), parts.settings)
    # Senses only choose which glosses extend a text, and `lesk` is good enough for that.
    senses = pipeline(parts, "lesk")
    if method == "lesk":
        return Linker(Scorer(senses, Overlap(signatures)), signatures, vocabulary(parts))
    from wsd_service.semantics.linking.encoder import SentenceEncoder
    from wsd_service.semantics.linking.meaning import Meaning

    try:
        meaning = Meaning(SentenceEncoder(model(parts.settings)), lexicon(parts))
    except UnavailableError as error:
        raise UnavailableError(f"{error}. The method lesk links without it", error.code) from error
    return Linker(Scorer(senses, Overlap(signatures), meaning), signatures, vocabulary(parts))


@part
def _own_catalogue(parts: Parts) -> Catalogue:
    if parts.settings.entries is None:
        raise InvalidInputError(
            "entries: none were sent, and no file is set (--entries FILE, or WSD_ENTRIES)", "no_entries"
        )
    path = Path(parts.settings.entries).absolute()
    return _catalogue_of(path, path.stat().st_mtime_ns if path.is_file() else None)


@lru_cache(1)
def _catalogue_of(path: Path, modified: int | None) -> Catalogue:
    """Kept by the process, so that a server's workers inherit what it read before it forked."""
    return read_catalogue(path)


def prepare(parts: Parts) -> None:
    """Check the entries, and fetch the encoder. Without it, everything but `neural` linking still works."""
    if parts.settings.entries is not None:
        _own_catalogue(parts)
    if parts.settings.method in _NEURAL_METHODS:
        with dispensable("linking will work only with the method lesk"):
            model(parts.settings)


def warm(parts: Parts) -> None:
    if parts.settings.entries is not None:
        _own_catalogue(parts)


@handles(SUBSTITUTES)
def substitutes(parts: Parts, request: SubstitutesRequest) -> Substitutes:
    _check_length(parts, request.text)
    target = Target(word=request.target) if isinstance(request.target, str) else request.target
    return find_substitutes(
        lexicon(parts), pipeline(parts, request.method), request.text, target, request.limit
    )


@handles(ENTAILMENT)
def entailment(parts: Parts, request: EntailmentRequest) -> Entailment:
    for field, text in (("premise", request.premise), ("hypothesis", request.hypothesis)):
        if len(text) > MAX_SENTENCE_CHARACTERS:
            raise TooLargeError(
                f"{field}: {len(text):,} characters; the limit is {MAX_SENTENCE_CHARACTERS:,}"
            )
    return _judge(parts).judge(request.premise, request.hypothesis, pipeline(parts, request.method))


@handles(LINK)
def link(parts: Parts, request: LinkRequest) -> Mentions:
    _check_length(parts, request.text)
    if request.method not in (None, "lesk", *_NEURAL_METHODS):
        raise InvalidInputError("method: linking has the methods neural and lesk", "unknown_method")
    method = "neural" if (request.method or parts.settings.method) in _NEURAL_METHODS else "lesk"
    if request.entries is None:
        catalogue = _own_catalogue(parts)
    else:
        catalogue = Catalogue(enumerate(request.entries), "entries[{}]".format)
    return Mentions(method, _linker(parts, method).link(request.text, catalogue))


def _check_length(parts: Parts, text: str) -> None:
    if len(text) > (limit := parts.settings.max_characters):
        raise TooLargeError(f"text: {len(text):,} characters; the limit is {limit:,} (WSD_MAX_CHARACTERS)")
