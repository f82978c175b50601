"""The `wsd` command. Each subcommand's module loads only when it runs, so a lookup starts fast."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from wsd_service.display import printable
from wsd_service.errors import WSDError
from wsd_service.version import __version__

# The module that holds each command, as a function of the command's name.
_MODULES = {
    "serve": "serve",
    "lookup": "lookups",
    "search": "lookups",
    "words": "lookups",
    "similarity": "similarity",
    "tag": "tag",
    "substitutes": "semantics",
    "entailment": "semantics",
    "link": "semantics",
    "presuppositions": "pragmatics",
    "evaluate": "evaluation",
    "evaluate-entailment": "semantics",
    "evaluate-linking": "semantics",
    "evaluate-presuppositions": "pragmatics",
    "score": "scoring",
    "data": "data",
    "train": "train",
    "info": "info",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"{__name__}.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="wsd-service %(version)s")
def wsd() -> None:
    """What an English word means in its sentence."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command; turn every expected error into one line on stderr and a non-zero exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = wsd.main(arguments, prog_name="wsd", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        _drop_output()
        sys.exit(1)
    except WSDError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))
    except MemoryError:
        _fail("out of memory")
    sys.exit(status or 0)


def _fail(message: str, status: int = 1) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    click.echo(f"wsd: error: {printable(' '.join(message.split()))}", err=True)
    sys.exit(status)


def _drop_output() -> None:
    """Python flushes stdout once more as it exits, and would report the same failure with a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
