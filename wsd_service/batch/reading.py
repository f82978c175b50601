"""Each input format as a stream of pieces and bad records."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from typing import IO, Any, Literal, cast

import msgspec

from wsd_service import files
from wsd_service.batch.inputs import STDIN, InputFile, name_of
from wsd_service.batch.pieces import PIECE_CHARACTERS, pieces
from wsd_service.batch.work import Cut, Item, Piece
from wsd_service.errors import InvalidInputError
from wsd_service.files import BadRecord, Record
from wsd_service.files.conllu import read_conllu
from wsd_service.files.text import NOT_UTF8
from wsd_service.types.documents import Source

# A JSON or CSV record has to be held whole to be parsed, and tokens or targets to be tagged.
LONGEST_RECORD = 64_000_000
LONGEST_UNCUT = 200_000


class Layout(msgspec.Struct, frozen=True):
    """Where the documents are in a file."""

    unit: Literal["paragraph", "line"] = "paragraph"
    field: str | None = None
    id_field: str | None = None


class Corpus:
    """The items of all files in turn."""

    def __init__(self, inputs: Sequence[InputFile], layout: Layout) -> None:
        self._inputs = inputs
        self._layout = layout
        self._passed = 0
        self._stream: IO[bytes] | None = None
        sizes = [each.size for each in inputs if each.size is not None]
        self.size = sum(sizes) if len(sizes) == len(inputs) else None

    def position(self) -> int:
        """The bytes read so far, before any decompression."""
        return self._passed + (self._stream.tell() if self._stream else 0)

    def __iter__(self) -> Iterator[Item]:
        for file in self._inputs:
            name = name_of(file.path)
            read, convert = _FORMATS[file.kind]
            yield from convert(name, self._records(file, name, read), self._layout)

    def _records(self, file: InputFile, name: str, read: "_Read") -> "_Records":
        """A file that breaks off is one more bad record, unless there is nothing else to tag."""
        line = 0
        try:
            with (
                nullcontext(sys.stdin.buffer) if file.path == STDIN else Path(file.path).open("rb") as stream
            ):
                self._stream = None if file.size is None else stream
                for record in read(files.OpenFile(name, stream), self._layout):
                    line = record.line
                    yield record
        except (InvalidInputError, OSError) as error:
            if not line and len(self._inputs) == 1:
                raise
            reason = error.strerror if isinstance(error, OSError) else error
            self._stream = None
            yield BadRecord(name, line + 1, f"the rest of the file is not tagged: {reason}")
        self._passed, self._stream = self._passed + (file.size or 0), None


def document_items(file: str, line: int, id: str | int | None, fragments: Iterable[str]) -> Iterator[Item]:
    """One text, whole or in pieces. Bad bytes cost a long text only the piece that holds them."""
    for text, cut in pieces(fragments):
        if not files.is_decoded(text):
            reason = f"characters {cut.offset} to {cut.offset + len(text)}: {NOT_UTF8}" if cut else NOT_UTF8
            within = 0 if cut else [*map(files.is_decoded, text.split("\n"))].index(False)
            yield BadRecord(file, line + within, reason, _legible(text))
            if not cut:
                continue
            text = ""
        if cut:
            cut = Cut(cut.offset, _legible(cut.before), _legible(cut.after))
        yield Piece(file, line, Source(id, text), cut)


def _legible(text: str) -> str:
    return text.encode(errors="replace").decode()


def _read_text(source: files.Source, layout: Layout) -> Iterator[Record[str]]:
    """Fragments of text, each with the line at which its document starts. Every line end becomes LF."""
    with files.open_text(source) as stream:
        cast(io.TextIOWrapper, stream).reconfigure(newline=None)
        number, first, at_start = 0, 0, True
        while fragment := stream.readline(PIECE_CHARACTERS):
            ends = fragment[-1] == "\n" or len(fragment) < PIECE_CHARACTERS
            text = fragment.removesuffix("\n")
            if at_start:
                number += 1
                text = text.removeprefix("\ufeff")
                if ends and not text.strip():
                    first = 0
                    continue
                if first and layout.unit == "paragraph":
                    text = f"\n{text}"
                else:
                    first = number
            yield Record(first, text)
            at_start = ends


def _text_items(name: str, records: "_Records", layout: Layout) -> Iterator[Item]:
    for (line, bad), group in groupby(records, lambda each: (each.line, isinstance(each, BadRecord))):
        if bad:
            yield from cast(Iterator[BadRecord], group)
        else:
            fragments = (each.value for each in cast(Iterator[Record[str]], group))
            yield from document_items(name, line, f"{name}:{line}", fragments)


def _read_json_lines(source: files.Source, layout: Layout) -> "_Records":
    return files.read_json_lines(source, dict, LONGEST_RECORD)


def _read_table(source: files.Source, layout: Layout) -> "_Records":
    required = [layout.field or "text", *filter(None, [layout.id_field])]
    try:
        yield from files.read_table(source, required, [layout.id_field or "id"], max_length=LONGEST_RECORD)
    except InvalidInputError as error:
        hint = "; --field names the column to tag" if "header" in str(error) and not layout.field else ""
        raise InvalidInputError(f"{error}{hint}", error.code) from None


def _field_items(name: str, records: "_Records", layout: Layout) -> Iterator[Item]:
    for record in records:
        if isinstance(record, BadRecord):
            yield record
            continue
        line, fields = record
        try:
            source = _source(fields, layout, f"{name}:{line}")
        except ValueError as error:
            yield BadRecord(name, line, str(error), msgspec.json.encode(fields).decode())
            continue
        if source.text is None or source.targets is not None:
            yield Piece(name, line, source)
        else:
            yield from document_items(name, line, source.id, [source.text.replace("\0", " ")])


def _source(fields: dict[str, Any], layout: Layout, place: str) -> Source:
    field = layout.field or ("tokens" if "tokens" in fields and "text" not in fields else "text")
    if field not in fields:
        raise ValueError(f"no field {field!r}; --field names the one to tag")
    content, id = fields[field], fields.get(layout.id_field or "id")
    if not isinstance(content, str | list):
        raise ValueError(f"the field {field!r} is neither text nor a list of tokens")
    if id is None or id == "":
        id = place
    elif type(id) not in (str, int):
        id = msgspec.json.encode(id).decode()
    targets = fields.get("targets") if field in ("text", "tokens") else None
    if isinstance(content, str) and targets is None:
        return Source(id, content)
    kind = "text" if isinstance(content, str) else "tokens"
    source = msgspec.convert({"id": id, kind: content, "targets": targets}, Source)
    if source.characters > LONGEST_UNCUT:
        raise ValueError(f"a record with tokens or targets has at most {LONGEST_UNCUT:,} characters")
    return source


def _read_conllu(source: files.Source, layout: Layout) -> "_Records":
    return read_conllu(source, LONGEST_UNCUT)


def _conllu_items(name: str, records: "_Records", layout: Layout) -> Iterator[Item]:
    for record in records:
        if isinstance(record, BadRecord):
            yield record
        else:
            id = record.value.notes.get("sent_id") or f"{name}:{record.line}"
            yield Piece(name, record.line, Source(id, ""), conllu=record.value.lines)


_Records = Iterator[Record[Any] | BadRecord]
_Read = Callable[[files.Source, Layout], _Records]
_FORMATS: dict[str, tuple[_Read, Callable[[str, _Records, Layout], Iterator[Item]]]] = {
    "text": (_read_text, _text_items),
    "jsonl": (_read_json_lines, _field_items),
    "csv": (_read_table, _field_items),
    "conllu": (_read_conllu, _conllu_items),
}
