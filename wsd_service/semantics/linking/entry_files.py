"""Entries from a JSON Lines or CSV file."""

import re
from collections.abc import Iterator
from itertools import islice

import msgspec

from wsd_service.errors import InvalidInputError
from wsd_service.files import (
    BadRecord,
    Record,
    Source,
    read_json_lines,
    read_table,
    source_name,
    strict,
    suffix,
)
from wsd_service.operations.semantics import MAX_ENTRIES
from wsd_service.semantics.linking.catalogue import Catalogue
from wsd_service.types.semantics import Entry

_ALIASES = {
    "form": "forms",
    "term": "forms",
    "terms": "forms",
    "definition": "description",
    "example": "examples",
}
_LONGEST_ROW = 2_000_000


class _Row(Entry, forbid_unknown_fields=False):
    """An export of a database has other fields too."""


def read_catalogue(source: Source) -> Catalogue:
    name, entries = source_name(source), list(islice(read_entries(source), MAX_ENTRIES + 1))
    if not entries:
        raise InvalidInputError(f"{name}: no entries")
    return Catalogue(entries, lambda line: f"{name}, line {line}")


def read_entries(source: Source) -> Iterator[Record[Entry]]:
    """Each entry with its line. The suffix tells the format."""
    if suffix(source) in (".csv", ".tsv"):
        return _read_table(source)
    return (
        Record(line, Entry(*msgspec.structs.astuple(row)))
        for line, row in strict(read_json_lines(source, _Row, _LONGEST_ROW))
    )


def _read_table(source: Source) -> Iterator[Record[Entry]]:
    rows = read_table(
        source,
        ("id", "forms", "description"),
        ("examples", "prior"),
        aliases=_ALIASES,
        max_length=_LONGEST_ROW,
    )
    for line, cells in strict(rows):
        try:
            fields = {
                "id": cells["id"].strip(),
                "forms": _items(cells["forms"], r"[|;\n]"),
                "description": cells["description"].strip(),
                "examples": _items(cells.get("examples", ""), r"[|\n]"),
                "prior": _prior(cells.get("prior", "").strip()),
            }
            yield Record(line, msgspec.convert(fields, Entry))
        except ValueError as error:
            raise BadRecord(source_name(source), line, str(error)).error() from None


def _items(cell: str, separator: str) -> list[str]:
    """A cell's list: separated, or as a JSON array."""
    if cell.lstrip().startswith('["'):
        return msgspec.json.decode(cell, type=list[str])
    return [item for part in re.split(separator, cell) if (item := part.strip())]


def _prior(cell: str) -> float | None:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
        raise ValueError(f"`prior` {cell!r} could be a count or a decimal; write it without a comma")
    try:
        return float(cell.replace(",", ".").removesuffix("%")) / (100 if "%" in cell else 1) if cell else None
    except ValueError:
        raise ValueError(f"`prior` {cell[:80]!r} is not a number") from None
