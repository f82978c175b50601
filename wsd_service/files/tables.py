"""CSV and TSV tables. The header is found by its names, which also tells the separator."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, count, islice
from operator import itemgetter
from typing import Any, NamedTuple

from wsd_service.errors import InvalidInputError
from wsd_service.files.records import BadRecord, Record, strict
from wsd_service.files.text import Source, TextFile, read_lines, read_text, source_name

SEPARATORS = "\t,;|"  # Tab wins a tie, so that a table of one column keeps its commas.
HEADER_WITHIN = 50
_Lines = Iterator[Record[str] | BadRecord]

# A cell may hold a whole document; `max_length` is the limit that applies.
csv.field_size_limit(2**31 - 1)


class Columns(NamedTuple):
    lines: Sequence[int]  # of each row
    cells: dict[str, list[str]]  # by name; an optional column that the file lacks is absent


class _Header(NamedTuple):
    line: int
    cells: list[str]
    separator: str
    spaced: bool
    positions: dict[str, int]

    def reader(self, lines: Iterator[str]) -> Any:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=self.spaced, strict=True)


def read_table(
    source: Source,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
    max_length: int | None = None,
) -> Iterator[Record[dict[str, str]] | BadRecord]:
    """Stream the rows, as cells (not stripped) by the names asked for.

    `aliases` maps other headings to those names. A row longer than `max_length` characters is bad.
    """
    name, lines = source_name(source), read_lines(source, max_length)
    header = _find_header(name, lines, required, optional, aliases or {})
    width = len(header.cells)
    for row in _rows(name, lines, header, max_length):
        if isinstance(row, BadRecord):
            yield row
            continue
        cells = row.value
        if cells == header.cells or not "".join(cells).strip():
            continue
        if "".join(cells[width:]).strip():
            reason = f"{len(cells)} cells under {width} headings; quote cells that hold {header.separator!r}"
            yield BadRecord(name, row.line, reason, header.separator.join(cells))
        else:
            cells += [""] * (width - len(cells))
            yield Record(row.line, {column: cells[at] for column, at in header.positions.items()})


def read_columns(
    source: Source,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, str] | None = None,
) -> Columns:
    """The rows of `read_table` as whole columns, several times faster. A bad row is an error."""
    file = read_text(source)
    top = TextFile(file.name, file.text[:100_000])
    header = _find_header(file.name, read_lines(top), required, optional, aliases or {})
    if columns := _regular_columns(file.text, header):
        return columns
    rows = list(strict(read_table(file, required, optional, aliases=aliases)))
    cells = {name: [row.value[name] for row in rows] for name in header.positions}
    return Columns([row.line for row in rows], cells)


def parse_fraction(cell: str) -> float:
    """A number from 0 to 1, written as 0.25, 0,25 or 25%. Raises ValueError with the reason."""
    text = cell.strip().replace(",", ".")
    try:
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise ValueError(f"{cell[:80]!r} is not a number from 0 to 1")
    return value


def _heading(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().casefold())


def _find_header(
    name: str, lines: _Lines, required: Sequence[str], optional: Sequence[str], aliases: Mapping[str, str]
) -> _Header:
    own = {_heading(column): column for column in (*required, *optional)}
    for number, line in strict(islice(lines, HEADER_WITHIN)):
        found = []
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            headings = [_heading(cell) for cell in cells]
            # An alias counts only where the column's own name is absent.
            known = own | {a: column for a, column in aliases.items() if _heading(column) not in headings}
            columns = [known.get(heading) for heading in headings]
            if all(column in columns for column in required):
                found.append((separator, cells, columns))
        if found:
            separator, cells, columns = max(found, key=lambda candidate: len(candidate[1]))
            for column in own.values():
                if columns.count(column) > 1:
                    raise BadRecord(name, number, f"two columns stand for {column!r}").error()
            positions = {column: at for at, column in enumerate(columns) if column}
            return _Header(number, cells, separator, f"{separator} " in line, positions)
    raise InvalidInputError(
        f"{name}: found no header row naming {', '.join(map(repr, required))} "
        f"in the first {HEADER_WITHIN} lines"
    )


def _rows(
    name: str, lines: _Lines, header: _Header, max_length: int | None
) -> Iterator[Record[list[str]] | BadRecord]:
    taken: list[Record[str] | BadRecord] = []

    def feed() -> Iterator[str]:
        length = 0
        for line in lines:
            length = length if taken else 0
            taken.append(line)
            if isinstance(line, BadRecord):
                raise csv.Error
            length += len(line.value)
            if max_length is not None and len(taken) > 1 and length > max_length:
                raise csv.Error
            yield line.value

    while True:
        try:
            for cells in header.reader(feed()):
                if _is_unquoted_tsv(taken, cells, header):
                    raise csv.Error
                yield Record(taken[0].line, cells)
                taken.clear()
            return
        except csv.Error:
            # A stray quote swallows the lines after it; give each its own chance.
            yield from (_single_row(name, line, header) for line in taken)
            taken.clear()


def _is_unquoted_tsv(lines: list[Record[str] | BadRecord], cells: list[str], header: _Header) -> bool:
    """Whether quote marks that are only text have joined cells or rows: many tools never quote TSV."""
    tabs = len(header.cells) - 1
    if header.separator != "\t" or not tabs or (len(lines) == 1 and len(cells) > tabs):
        return False
    return all(line.value.count("\t") == tabs for line in strict(lines) if line.value.strip())


def _single_row(name: str, line: Record[str] | BadRecord, header: _Header) -> Record[list[str]] | BadRecord:
    if isinstance(line, BadRecord):
        return line
    text = line.value.rstrip("\r\n")
    if header.separator == "\t":
        return Record(line.line, text.split("\t"))
    try:
        return Record(line.line, next(header.reader(iter([text]))))
    except csv.Error:
        return BadRecord(
            name, line.line, 'a quoted cell is not closed; write "" for a quote inside one', text
        )


def _regular_columns(text: str, header: _Header) -> Columns | None:
    """The columns, if every line below the header is blank or one full row."""
    reader = header.reader(islice(io.StringIO(text, newline=""), header.line, None))
    numbers: list[int] = []
    cells: dict[str, list[str]] = {name: [] for name in header.positions}
    width, done = {len(header.cells)}, 0
    try:
        # Small batches die young, before the garbage collector looks at them.
        while rows := list(islice(reader, 256)):
            if reader.line_num != done + len(rows) or header.cells in rows:
                return None
            filled = list(map(str.strip, map("".join, rows)))
            numbers += compress(count(header.line + done + 1), filled)
            rows, done = list(compress(rows, filled)), reader.line_num
            if not width.issuperset(map(len, rows)):
                return None
            for name, at in header.positions.items():
                cells[name] += map(itemgetter(at), rows)
    except csv.Error:
        return None
    return None if "\n\ufeff" in text else Columns(numbers, cells)
