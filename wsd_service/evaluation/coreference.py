"""A key and a response, paired document by document and scored."""

from collections.abc import Hashable

import msgspec

from wsd_service.errors import InvalidInputError
from wsd_service.evaluation.cluster_files import Document, documents_from_clusters, read_documents
from wsd_service.evaluation.problems import Problems
from wsd_service.evaluation.signature import digest, signature
from wsd_service.files import TextFile
from wsd_service.metrics.coreference import coref_metrics
from wsd_service.types.scoring import Clusters, CorefScores

Input = TextFile | Clusters | dict[str, Clusters]


def score_coref(key: Input, response: Input, zero_division: float) -> CorefScores:
    problems = Problems()
    key_name, keys = _load(key, "key", problems)
    response_name, responses = _load(response, "response", problems)
    if not any(document.clusters for document in keys.values()):
        raise InvalidInputError(f"{key_name}: there are no mentions to score against")
    if len(keys) == len(responses) == 1 and ("" in keys or "" in responses):
        responses = dict(zip(keys, responses.values(), strict=True))
    if responses and keys.keys().isdisjoint(responses):
        raise InvalidInputError(
            f"{key_name} and {response_name} have no document name in common: "
            f"one begins with {next(iter(keys))!r}, the other with {next(iter(responses))!r}"
        )
    for name, document in responses.items():
        if name not in keys:
            problems.add("unknown_document", response_name, document.line, name)
        elif document.tokens and keys[name].tokens and document.tokens != keys[name].tokens:
            problems.add("different_length", response_name, document.line, name)
    for name, document in keys.items():
        if name not in responses:
            problems.add("missing_document", key_name, document.line, name)
    wanted = [document.clusters for document in keys.values()]
    given = [responses[name].clusters if name in responses else [] for name in keys]
    return CorefScores(
        **msgspec.structs.asdict(coref_metrics(zip(wanted, given, strict=True), zero_division)),
        signature=signature(data=digest(wanted), system=digest(given), zero_division=zero_division),
        problems=problems.found(),
    )


def _load(given: Input, role: str, problems: Problems) -> tuple[str, dict[str, Document]]:
    if isinstance(given, TextFile):
        source, documents = given.name, read_documents(given, role == "response", problems)
    else:
        source, documents = role, documents_from_clusters(given)
    named: dict[str, Document] = {}
    for document in documents:
        if document.name in named:
            problems.add("duplicate_document", source, document.line, document.name)
        else:
            document.clusters = _partition(document, source, problems)
            named[document.name] = document
    return source, named


def _partition(document: Document, source: str, problems: Problems) -> list[list[Hashable]]:
    """The clusters without repeated mentions, and without those that are then empty."""
    seen: set[Hashable] = set()
    clusters = []
    for cluster in document.clusters:
        kept = []
        for mention in cluster:
            if mention in seen:
                line = document.mention_lines.get(mention, document.line)
                problems.add("repeated_mention", source, line, f"{document.name} {mention}".strip())
            else:
                seen.add(mention)
                kept.append(mention)
        if kept:
            clusters.append(kept)
    return clusters
