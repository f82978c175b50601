"""`wsd evaluate`."""

from pathlib import Path
from typing import Any

import click

from wsd_service import WSD, Settings
from wsd_service.cli import results
from wsd_service.cli.output import json_option
from wsd_service.evaluation.summary import of_report


@click.command(short_help="Score methods against the most frequent sense.")
@click.argument("dataset", default="sample")
@click.option(
    "--gold", metavar="KEY_FILE", help="The keys of an XML file.  [default: X.gold.key.txt beside X.data.xml]"
)
@click.option(
    "--method", "methods", multiple=True, help="May be repeated; mfs always runs.  [default: WSD_METHOD]"
)
@click.option(
    "--raw", is_flag=True, help="Give the methods plain text only: no spans, lemmas or parts of speech."
)
@click.option(
    "--predictions",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write DIR/METHOD.key.",
)
@results.report_option
@results.precision_option
@results.errors_option
@results.seed_option
@json_option
def evaluate(
    dataset: str,
    gold: str | None,
    methods: tuple[str, ...],
    raw: bool,
    predictions: Path | None,
    report: Path | None,
    seed: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Score methods on DATASET, beside the most frequent sense.

    DATASET is a known name (sample, semcor-heldout, ALL, semeval2007, ...) or a file: X.data.xml, labelled
    sentences as CSV, TSV or JSON Lines, or STREUSLE's .conllulex.
    """
    from wsd_service.evaluation.keys import format_keys

    settings = Settings.load(seed=seed)
    if predictions:
        predictions.mkdir(parents=True, exist_ok=True)
    results.tell(
        f"evaluating {', '.join(dict.fromkeys(('mfs', *(methods or [settings.method]))))} on {dataset}"
    )
    result = WSD(settings).evaluate(
        dataset,
        methods,
        gold=gold,
        raw=raw,
        predictions=predictions is not None,
        **options,
    )
    if predictions and result.predictions:
        for method, keys in result.predictions.items():
            (predictions / f"{method}.key").write_text(format_keys(keys), encoding="utf-8")
    results.show(result, of_report(result), as_json, report)
