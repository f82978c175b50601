"""What `wsd evaluate` and `wsd score` share: their options, and how a result is shown and saved."""

import sys
from pathlib import Path

import click

from wsd_service.cli.output import print_json, print_table, printable
from wsd_service.evaluation.problems import describe
from wsd_service.evaluation.summary import Summary, costly_lemmas
from wsd_service.operations.scoring import DEFAULT_ERRORS, DEFAULT_PRECISION

_ERRORS_IN_A_REPORT = 100
_LEMMAS_IN_A_TERMINAL = 5


def _check_report(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    # `--report gold.key`, with the page's name forgotten, must not overwrite that file.
    if path is not None and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{path} does not end in .html")
    return path


def _default_errors(context: click.Context, option: click.Parameter, errors: int | None) -> int:
    # Click handles the options that were given first, so `report` is already known.
    if errors is None:
        return _ERRORS_IN_A_REPORT if isinstance(context.params.get("report"), Path) else DEFAULT_ERRORS
    return errors


report_option = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_check_report,
    metavar="FILE.html",
    help="Also write one self-contained page with tables and curves.",
)
precision_option = click.option(
    "--precision",
    type=click.FloatRange(0, 1),
    default=DEFAULT_PRECISION,
    show_default=True,
    help="Find the confidence threshold that gives this precision.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0), help="Seed of the bootstrap.  [default: WSD_SEED, or 0]"
)
errors_option = click.option(
    "--errors",
    type=click.IntRange(0),
    callback=_default_errors,
    help=f"Errors to list per system.  [default: {DEFAULT_ERRORS}; {_ERRORS_IN_A_REPORT} with --report]",
)


def tell(message: str) -> None:
    click.echo(f"wsd: {printable(message)}", file=sys.stderr)


def show(result: object, summary: Summary, as_json: bool, report: Path | None) -> None:
    if report:
        from wsd_service.evaluation.report import render

        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_text(render(summary), encoding="utf-8")
        tell(f"wrote {report}")
    if as_json:
        print_json(result)
    else:
        _print(summary)
    for problem in summary.problems:
        tell(f"warning: {describe(problem, limit=5)}")


def _print(summary: Summary) -> None:
    click.secho(printable(summary.title), bold=True)
    for note in summary.notes:
        click.echo(note)
    lemmas = [costly_lemmas(name, system) for name, system in summary.systems.items() if name != "mfs"]
    shortened = [table._replace(rows=table.rows[:_LEMMAS_IN_A_TERMINAL]) for table in lemmas if table.rows]
    for table in summary.tables + shortened:
        click.echo()
        print_table(table.headings, table.rows, table.title)
    click.secho(f"\n{summary.signature}", dim=True)
