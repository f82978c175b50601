"""How commands print: JSON for programs, tables for people."""

import shutil
import sys
from collections.abc import Iterable, Sequence

import click
import msgspec

from wsd_service.display import printable, table_lines

__all__ = ["json_option", "print_json", "print_table", "printable"]

json_option = click.option("--json", "as_json", is_flag=True, help="Print the same object as the HTTP route.")


def print_json(result: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(result), indent=2))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """A terminal gets the widest column wrapped to fit; a pipe gets one line a row, for grep."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    header, rule, *lines = table_lines(headers, rows, width)
    if title:
        click.secho(printable(title), bold=True)
    click.secho(header, bold=True)
    click.secho(rule, dim=True)
    for line in lines:
        click.echo(line)
