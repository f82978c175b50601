"""How commands print: JSON for programs, tables for people."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

import click
import msgspec

json_option = click.option("--json", "as_json", is_flag=True, help="Print the same object as the HTTP route.")

# Control characters would move the cursor or restyle the terminal.
_CONTROLS = dict.fromkeys((*range(0x20), *range(0x7F, 0xA0)), "\ufffd") | dict.fromkeys(b"\t\n\r", " ")
_GAP = "  "
_NARROWEST_WRAP = 24


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would act on."""
    return text.translate(_CONTROLS)


def print_json(result: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(result), indent=2))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Print aligned columns. None is an empty cell, and floats get three decimals.

    A terminal gets the widest column wrapped to fit; a pipe gets one line a row, for grep.
    """
    table = [list(headers), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    if sys.stdout.isatty():
        widest = widths.index(max(widths))
        excess = sum(widths) + len(_GAP) * (len(widths) - 1) - shutil.get_terminal_size().columns
        widths[widest] = min(widths[widest], max(widths[widest] - excess, _NARROWEST_WRAP))
    if title:
        click.secho(printable(title), bold=True)
    click.secho(_row(table[0], widths), bold=True)
    click.secho(_GAP.join("─" * width for width in widths), dim=True)
    for row in table[1:]:
        click.echo(_row(row, widths))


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
