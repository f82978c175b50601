"""Text laid out for people to read."""

import textwrap
from collections.abc import Iterable, Sequence

# Control characters would move the cursor or restyle the terminal.
_CONTROLS = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0)), "\ufffd") | dict.fromkeys(b"\t\n\r", " ")
_GAP = "  "
_NARROWEST_WRAP = 24


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would act on."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def table_lines(headers: Sequence[str], rows: Iterable[Sequence[object]], width: int | None) -> list[str]:
    """The header, a rule and each row, aligned. The widest column is wrapped to fit in `width`, if given.

    None is an empty cell, and floats get three decimals.
    """
    table = [list(headers), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    if width is not None:
        widest = widths.index(max(widths))
        excess = sum(widths) + len(_GAP) * (len(widths) - 1) - width
        widths[widest] = min(widths[widest], max(widths[widest] - excess, _NARROWEST_WRAP))
    table.insert(1, ["─" * each for each in widths])
    return [_row(row, widths) for row in table]


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.3f}" if isinstance(value, float) else printable(str(value))


def _row(cells: Sequence[str], widths: Sequence[int]) -> str:
    columns = [
        ([cell] if len(cell) <= width else textwrap.wrap(cell, width), width)
        for cell, width in zip(cells, widths, strict=True)
    ]
    return "\n".join(
        _GAP.join((lines[at] if at < len(lines) else "").ljust(width) for lines, width in columns).rstrip()
        for at in range(max(len(lines) for lines, _ in columns))
    )
