"""`wsd serve`."""

import click

from wsd_service.settings import Settings


@click.command()
@click.option("--host", help="Address to listen on; 0.0.0.0 admits other machines.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(0, 65535), help="0 picks a free port.  [default: 8000]")
@click.option("--workers", type=click.IntRange(1), help="Processes.  [default: one for each usable core]")
@click.option(
    "--threads", type=click.IntRange(1), help="Inference threads in each.  [default: cores / workers]"
)
@click.option("--method", help="The method for requests that name none.")
@click.option(
    "--entries", type=click.Path(exists=True, dir_okay=False), help="Your own entries for /v1/link."
)
def serve(**flags: object) -> None:
    """Serve the HTTP API and the web page."""
    from wsd_service.api.server import run

    run(Settings.load(**flags))
