"""Coreference clusters from CoNLL-2012 files, JSON and JSON Lines."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import msgspec

from wsd_service.errors import InvalidInputError
from wsd_service.evaluation.problems import Problems
from wsd_service.files import BadRecord, TextFile, read_json, read_json_lines, strict, suffix
from wsd_service.types.scoring import Clusters

_MARKER = re.compile(r'"?#\s*(begin|end) document(.*)', re.IGNORECASE)
_BRACKETS = re.compile(r"(?:\|?(?:\(\d++\)?|\d++\)))++")
_BRACKET = re.compile(r"(\(?)(\d+)(\)?)")
_PADDING = " \t\r;,\ufeff"


@dataclass
class Document:
    name: str
    line: int | None = None
    clusters: list[list[Hashable]] = field(default_factory=list)
    mention_lines: dict[Hashable, int] = field(default_factory=dict)
    tokens: int | None = None


class _JsonDocument(msgspec.Struct):
    clusters: Clusters | None = None
    predicted_clusters: Clusters | None = None
    doc_key: str | int | None = None
    id: str | int | None = None


def documents_from_clusters(clusters: Clusters | dict[str, Clusters]) -> list[Document]:
    named = clusters if isinstance(clusters, dict) else {"": clusters}
    return [Document(name, None, _mentions(each)) for name, each in named.items()]


def read_documents(file: TextFile, is_response: bool, problems: Problems) -> list[Document]:
    if suffix(file) in (".jsonl", ".jsonlines", ".ndjson"):
        records = enumerate(strict(read_json_lines(file, _JsonDocument)))
        return [_json_document(file, value, is_response, str(at), line) for at, (line, value) in records]
    if suffix(file) == ".json" or re.match(r"\s*[\[{]", file.text):
        if re.search(r'"(predicted_)?clusters"\s*:', file.text):
            return [_json_document(file, read_json(file, _JsonDocument), is_response, "", None)]
        return documents_from_clusters(read_json(file, Clusters | dict[str, Clusters]))  # type: ignore[arg-type]
    documents = list(_conll_documents(file, problems))
    if not documents:
        raise InvalidInputError(f"{file.name}: found neither a `#begin document` line nor JSON clusters")
    return documents


def _mentions(clusters: Clusters) -> list[list[Hashable]]:
    """A span is the same whether its numbers were written as numbers or as strings."""

    def plain(part: int | str) -> int | str:
        return int(part) if isinstance(part, str) and part.isdecimal() and len(part) < 19 else part

    return [[tuple(map(plain, m)) if isinstance(m, tuple) else plain(m) for m in each] for each in clusters]


def _json_document(
    file: TextFile, value: _JsonDocument, is_response: bool, default_name: str, line: int | None
) -> Document:
    predicted = is_response and value.predicted_clusters is not None
    clusters = value.predicted_clusters if predicted else value.clusters
    if clusters is None:
        raise BadRecord(file.name, line or 1, "the document has no `clusters`").error()
    name = next(name for name in (value.doc_key, value.id, default_name) if name is not None)
    return Document(str(name), line, _mentions(clusters))


def _conll_documents(file: TextFile, problems: Problems) -> Iterator[Document]:
    """The last column holds the brackets; a mention is its first and last token within the document."""
    builder, tokens = None, 0
    for number, whole in enumerate(file.text.split("\n" if "\n" in file.text else "\r"), 1):
        line = whole.strip(_PADDING)
        if not line:
            continue
        if line[0] in '#"' and (marker := _MARKER.match(line)):
            if builder:
                yield builder.finish(tokens)
            document = Document(" ".join(marker[2].replace('"', "").split()), number)
            builder, tokens = (
                _Builder(file.name, document, problems) if marker[1].lower() == "begin" else None,
                0,
            )
            continue
        if line[-1] not in "-_":
            cell = line.rsplit(None, 1)[-1].rpartition(";")[2].rpartition(",")[2].strip('"')
            if _BRACKETS.fullmatch(cell):
                if builder:
                    builder.add(cell, tokens, number)
                elif line[0] != "#":
                    raise BadRecord(
                        file.name, number, "a mention stands outside any `#begin document`"
                    ).error()
            elif line[0] == "#":
                continue
            elif builder and ("(" in cell or ")" in cell) and not whole.rstrip("\r").endswith("\t"):
                problems.add("unbalanced_bracket", file.name, number, cell)
        tokens += 1
    if builder:
        yield builder.finish(tokens)


class _Builder:
    """Matches one document's brackets."""

    def __init__(self, file: str, document: Document, problems: Problems) -> None:
        self.file, self.document, self.problems = file, document, problems
        self.clusters: dict[str, list[Hashable]] = {}
        self.open: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)

    def add(self, cell: str, token: int, line: int) -> None:
        # The reference scorer's order within a cell: one-token mentions, openings, closings.
        for opens, entity, closes in sorted(
            _BRACKET.findall(cell), key=lambda part: (not part[0], not part[2])
        ):
            cluster = self.clusters.setdefault(entity, [])
            if opens:
                self.open[entity].append((token, line))
            if closes and self.open[entity]:
                first, first_line = self.open[entity].pop()
                cluster.append((first, token))
                self.document.mention_lines[first, token] = first_line
            elif closes:
                self.problems.add("unbalanced_bracket", self.file, line, f"{entity})")

    def finish(self, tokens: int) -> Document:
        for line, entity in sorted((line, entity) for entity, left in self.open.items() for _, line in left):
            self.problems.add("unbalanced_bracket", self.file, line, f"({entity}")
        self.document.clusters, self.document.tokens = list(self.clusters.values()), tokens
        return self.document
