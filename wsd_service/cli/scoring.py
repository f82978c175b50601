"""`wsd score senses`, `labels` and `coref`."""

from pathlib import Path
from typing import Any

import click

from wsd_service import WSD
from wsd_service.cli import results
from wsd_service.cli.output import json_option
from wsd_service.evaluation.summary import of_coref, of_labels, of_senses
from wsd_service.operations.evaluation import DATA_SUFFIX, GOLD_SUFFIX, companion

zero_division_option = click.option(
    "--zero-division", type=click.IntRange(0, 1), default=0, show_default=True, help="What 0/0 counts as."
)


@click.group()
def score() -> None:
    """Score anyone's senses, labels or coreference."""


@score.command()
@click.argument("gold")
@click.argument("predicted")
@click.option("--against", metavar="OTHER", help="Another system's key file, for a paired bootstrap.")
@click.option(
    "--data", metavar="XML", help="The errors' sentences.  [default: X.data.xml beside X.gold.key.txt]"
)
@results.report_option
@results.precision_option
@results.errors_option
@results.seed_option
@json_option
def senses(
    gold: str,
    predicted: str,
    against: str | None,
    data: str | None,
    report: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Score a key file by the standard rule, beside the most frequent sense."""
    scores = WSD().score_senses(
        gold,
        predicted,
        against,
        data=data or (companion(gold, GOLD_SUFFIX, DATA_SUFFIX) if report else None),
        **options,
    )
    results.show(scores, of_senses(scores, *_system_names(predicted, against or "")), as_json, report)


@score.command()
@click.argument("file")
@click.option("--positive", metavar="LABEL", help="Draw the precision-recall curve of this label alone.")
@results.report_option
@results.precision_option
@zero_division_option
@json_option
def labels(
    file: str, positive: str | None, report: Path | None, precision: float, zero_division: int, as_json: bool
) -> None:
    """Score a table with the columns gold, predicted and perhaps confidence."""
    scores = WSD().score_labels(file, precision=precision, positive=positive, zero_division=zero_division)
    results.show(scores, of_labels(scores), as_json, report)


@score.command()
@click.argument("key")
@click.argument("response")
@results.report_option
@zero_division_option
@json_option
def coref(key: str, response: str, report: Path | None, zero_division: int, as_json: bool) -> None:
    """Score coreference from CoNLL-2012 files or JSON clusters."""
    scores = WSD().score_coref(key, response, zero_division=zero_division)
    results.show(scores, of_coref(scores), as_json, report)


def _system_names(predicted: str, against: str) -> tuple[str, str]:
    """The shortest names that tell the two files, and the baseline, apart."""
    choices = ((Path(predicted).name, Path(against).name), (predicted, against))
    return next((names for names in choices if len({"mfs", *names}) == 3), ("predicted", "against"))
