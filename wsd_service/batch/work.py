"""What passes between the driver and its workers."""

import gzip
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from wsd_service.files import BadRecord
from wsd_service.types.documents import Source

CHUNK_CHARACTERS = 16_000
_RECORD_COST = 20  # so that a run of empty records fills a chunk too


class Job(msgspec.Struct, frozen=True, kw_only=True):
    """Everything but the input that decides the output."""

    version: str
    method: str
    model: str  # a hash of the weights
    seed: int = 0
    top_k: int = 0
    min_confidence: float = 0.0
    explain: bool = False
    format: str = "jsonl"
    compressed: bool = False
    width: int | None = None  # of the terminal, for a table

    def encode(self, text: bytes) -> bytes:
        """Output as it is stored. Gzip members can be joined, so each worker compresses its own."""
        return gzip.compress(text, compresslevel=4, mtime=0) if self.compressed else text


class Cut(msgspec.Struct, frozen=True):
    """Where a piece of a long text lies. What surrounds it is read as context and not tagged."""

    offset: int
    before: str
    after: str


class Piece(msgspec.Struct, omit_defaults=True):
    """A document, or a stretch of a long one."""

    file: str
    line: int
    source: Source
    cut: Cut | None = None
    conllu: list[str] | None = None  # the lines of a CoNLL-U sentence, which then give the tokens

    @property
    def offset(self) -> int:
        return self.cut.offset if self.cut else 0

    @property
    def is_first(self) -> bool:
        return not self.offset

    @property
    def is_last(self) -> bool:
        return not (self.cut and self.cut.after)


Item = Piece | BadRecord


class Chunk(NamedTuple):
    payload: bytes  # the items, as JSON
    characters: int
    position: int  # how many bytes of the input had been read


class Result(NamedTuple):
    data: bytes
    rejects: list[BadRecord]
    documents: int
    words: int
    cut: Cut | None = None  # if the chunk was a piece of a long text


def chunks(
    items: Iterable[Item], position: Callable[[], int], size: int = CHUNK_CHARACTERS
) -> Iterator[Chunk]:
    """Short documents together, and each piece of a long one alone."""
    held: list[Item] = []
    characters = 0
    for item in items:
        alone = isinstance(item, Piece) and item.cut is not None
        if alone and held:
            yield Chunk(msgspec.json.encode(held), characters, position())
            held, characters = [], 0
        held.append(item)
        characters += _RECORD_COST + _characters(item)
        if alone or characters >= size:
            yield Chunk(msgspec.json.encode(held), characters, position())
            held, characters = [], 0
    if held:
        yield Chunk(msgspec.json.encode(held), characters, position())


def _characters(item: Item) -> int:
    if isinstance(item, BadRecord):
        return len(item.text)
    return 6 * len(item.conllu) if item.conllu else item.source.characters
