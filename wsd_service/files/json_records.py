"""JSON and JSON Lines, checked against a type."""

import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from wsd_service.errors import InvalidInputError
from wsd_service.files.records import BadRecord, Record
from wsd_service.files.text import Source, read_lines, read_text, source_name

ValueT = TypeVar("ValueT")
_TOO_DEEP = "the JSON is nested too deeply"


def read_json_lines(
    source: Source, kind: type[ValueT], max_length: int | None = None
) -> Iterator[Record[ValueT] | BadRecord]:
    """One `kind` (a Struct, `dict`, ...) for each line that is not blank."""
    decoder = msgspec.json.Decoder(kind, strict=False)
    for record in read_lines(source, max_length):
        if isinstance(record, BadRecord):
            yield record
        elif text := record.value.strip():
            try:
                value = decoder.decode(text)
            except (msgspec.DecodeError, RecursionError) as error:
                reason = _TOO_DEEP if isinstance(error, RecursionError) else str(error)
                yield BadRecord(source_name(source), record.line, reason, text)
            else:
                yield Record(record.line, value)


def read_json(source: Source, kind: type[ValueT]) -> ValueT:
    """A file that is one JSON value. A wrong field is named by its path, and broken syntax by its line."""
    file = read_text(source)
    content = file.text.encode()
    try:
        return msgspec.json.decode(content, type=kind, strict=False)
    except RecursionError:
        raise InvalidInputError(f"{file.name}: {_TOO_DEEP}") from None
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"{file.name}: {error}") from None
    except msgspec.DecodeError as error:
        place = re.search(r"\(byte (\d+)\)", str(error))
        line = content.count(b"\n", 0, int(place[1]) if place else None) + 1
        raise BadRecord(file.name, line, str(error)).error() from None
