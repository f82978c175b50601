"""`wsd presuppositions`, and the command that measures it."""

from pathlib import Path

import click

from wsd_service import WSD
from wsd_service.cli.output import json_option, print_json, print_table, printable
from wsd_service.files import read_text
from wsd_service.types.pragmatics import Presuppositions

_method_option = click.option("--method", help="How to disambiguate the triggers whose sense matters.")


@click.command()
@click.argument("text")
@click.option("--context", "facts", multiple=True, metavar="FACT", help="A background fact. Repeat for more.")
@_method_option
@json_option
def presuppositions(text: str, facts: tuple[str, ...], method: str | None, as_json: bool) -> None:
    """What TEXT takes for granted, and what cancels that. With - the text is read from stdin."""
    found = WSD().presuppositions(read_text(text).text if text == "-" else text, facts, method=method)
    if as_json:
        print_json(Presuppositions(found))
        return
    if not found:
        click.echo("No presuppositions found.", err=True)
    for item in found:
        click.echo(printable(f"{item.status:<9}  {item.type:<15}  {item.trigger.text} → {item.statement}"))
        if item.entails:
            click.echo(printable(f"{'':28}Entails: {item.entails}"))
        if item.status == "cancelled":
            click.echo(printable(f"{'':28}{item.reason}"))


@click.command("evaluate-presuppositions")
@click.option("--nope", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A NOPE file.")
@click.option(
    "--imppres",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of IMPPRES's presupposition files.",
)
@_method_option
@json_option
def evaluate_presuppositions(
    nope: Path | None, imppres: Path | None, method: str | None, as_json: bool
) -> None:
    """Score triggers and statements on NOPE or IMPPRES, beside copying the sentence."""
    from wsd_service.pragmatics import evaluation
    from wsd_service.service.lookups import lexicon

    datasets = {"NOPE": evaluation.read_nope(nope)} if nope else {}
    if imppres:
        datasets["IMPPRES"] = evaluation.read_imppres(imppres)
    if not datasets:
        raise click.UsageError("give --nope FILE, --imppres FOLDER or both")
    wsd = WSD()
    tables = {
        name: evaluation.evaluate(
            items, lambda text: wsd.presuppositions(text, method=method), lexicon(wsd.parts)
        )
        for name, items in datasets.items()
    }
    if as_json:
        print_json(tables)
        return
    for name, rows in tables.items():
        forms = sorted({form for row in rows for form in row.found})
        print_table(
            ["trigger", "sentences", *forms, "F1", "F1 of copying"],
            ([row.name, row.sentences, *map(row.found.get, forms), row.f1, row.copy_f1] for row in rows),
            title=f"{name}: share of sentences with a trigger of the right type, and content-word F1",
        )
