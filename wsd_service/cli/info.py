"""`wsd info`."""

import click
import msgspec

from wsd_service import WSD
from wsd_service.cli.output import json_option, print_json, print_table


@click.command()
@json_option
def info(as_json: bool) -> None:
    """Show versions, the methods that can run, and the limits."""
    result = WSD().info()
    if as_json:
        print_json(result)
        return
    fields = msgspec.to_builtins(result) | {"methods": ", ".join(result.methods)}
    limits = fields.pop("limits")
    print_table(("name", "value"), (fields | limits).items())
