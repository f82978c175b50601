"""`wsd data`."""

import click

from wsd_service.cli.output import json_option, print_json, print_table
from wsd_service.settings import Settings


@click.group()
def data() -> None:
    """Show or fetch WordNet and the other data."""


@data.command()
@json_option
def status(as_json: bool) -> None:
    """Show what is on this machine, checked against its hash. Downloads nothing."""
    from wsd_service.service import data

    result = data.status(Settings.load())
    if as_json:
        print_json(result)
    else:
        rows = ((item.name, item.purpose, item.path or "missing") for item in result.data)
        print_table(("name", "needed for", "where"), rows, title=f"Cache: {result.home}")


@data.command()
@click.argument("names", nargs=-1)
def fetch(names: tuple[str, ...]) -> None:
    """Fetch and verify NAMES, as `status` lists them; with none, all that a server needs."""
    from wsd_service.service import data

    data.fetch(names, Settings.load())
    click.echo(f"wsd: ready: {', '.join(names) or 'all that a server needs'}", err=True)
