"""`wsd substitutes`, `wsd entailment` and `wsd link`, and the commands that measure the last two."""

from functools import partial
from pathlib import Path

import click
from msgspec.structs import astuple

from wsd_service import WSD, Settings
from wsd_service.cli.output import json_option, print_json, print_table
from wsd_service.display import printable
from wsd_service.files import read_text
from wsd_service.operations.semantics import LINK

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_method_option = click.option("--method", help="How to disambiguate.  [default: the setting WSD_METHOD]")
_linking_method_option = click.option("--method", help="neural, or lesk, which needs no download.")


def _text(argument: str) -> str:
    return read_text(argument).text if argument == "-" else argument


@click.command()
@click.argument("text")
@click.argument("word", required=False)
@click.option("--start", type=int, help="With --end, the target's characters, in place of WORD.")
@click.option("--end", type=int)
@click.option("--pos", help="The target's part of speech, if you know it.")
@click.option("--limit", default=100, show_default=True, help="The most words of each kind.")
@_method_option
@json_option
def substitutes(text: str, limit: int, method: str | None, as_json: bool, **target: object) -> None:
    """Words that can stand for WORD in TEXT, each put into the sentence. With - as TEXT, read stdin."""
    if (target["word"] is None) == (target["start"] is None):
        raise click.UsageError("give WORD, or --start and --end")
    result = WSD().substitutes(_text(text), target, method=method, limit=limit)
    if as_json:
        print_json(result)
    elif result.sense is None:
        click.echo(f"The word has no sense here: {result.reason}.", err=True)
    else:
        synset = result.sense.synset
        print_table(
            ("relation", "word", "sentence"),
            (
                (kind, each.word, each.sentence)
                for kind in ("synonym", "hypernym", "hyponym", "antonym")
                for each in getattr(result, f"{kind}s")
            ),
            title=f"{result.sense.lemma} ({synset.id}): {synset.definition}",
        )


@click.command()
@click.argument("premise")
@click.argument("hypothesis")
@_method_option
@json_option
def entailment(premise: str, hypothesis: str, method: str | None, as_json: bool) -> None:
    """Whether PREMISE entails HYPOTHESIS, which differs from it in words or phrases."""
    result = WSD().entailment(premise, hypothesis, method=method)
    if as_json:
        print_json(result)
        return
    click.echo(printable(f"{result.label}: {result.reason}"))
    for step in result.steps:
        if step.path:
            links = (f"–{link.relation}→ " * bool(link.relation) + link.synset.name for link in step.path)
            click.echo(f"  {' '.join(links)}")


@click.command()
@click.argument("text")
@click.option("--entries", metavar="FILE", help="JSON Lines or CSV.  [default: the setting WSD_ENTRIES]")
@_linking_method_option
@json_option
def link(text: str, entries: str | None, method: str | None, as_json: bool) -> None:
    """Link the mentions in TEXT to your own entries. With - the text is read from stdin."""
    request = LINK.parse({"text": _text(text), "method": method})
    result = WSD(Settings.load(entries=entries)).execute(LINK, request)
    if as_json:
        print_json(result)
    elif result.mentions:
        rows = (
            (m.start, m.end, m.text, "(none)" if m.id is None else m.id, m.confidence)
            for m in result.mentions
        )
        print_table(("start", "end", "mention", "entry", "confidence"), rows)
    else:
        click.echo("The text mentions no entry.", err=True)


@click.command("evaluate-entailment")
@click.argument("files", nargs=-1, type=_FILE)
@_method_option
@json_option
def evaluate_entailment(files: tuple[Path, ...], method: str | None, as_json: bool) -> None:
    """Score entailment on FILES in MoNLI's format; with none, on the package's own pairs."""
    from wsd_service.semantics.evaluation import PAIR_SAMPLES, score_entailment

    judge = partial(WSD().entailment, method=method)
    rows = [score_entailment(path, judge) for path in files or PAIR_SAMPLES]
    if as_json:
        print_json(rows)
    else:
        print_table(("file", "pairs", "accuracy", "entailed or not"), map(astuple, rows))


@click.command("evaluate-linking")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--entries", type=_FILE, help="Entries whose ids are the classes.  [default: ours, for six words]"
)
@click.option("--every", type=click.IntRange(1), default=1, help="Score only every Nth mention.")
@_linking_method_option
@json_option
def evaluate_linking(
    folder: Path, entries: Path | None, every: int, method: str | None, as_json: bool
) -> None:
    """Score linking on a FOLDER of CoarseWSD-20's words, beside the majority baseline."""
    from wsd_service.semantics.evaluation import COARSEWSD_ENTRIES, score_linking

    rows = score_linking(folder, entries or COARSEWSD_ENTRIES, partial(WSD().link, method=method), every)
    if as_json:
        print_json(rows)
    else:
        print_table(("word", "mentions", "accuracy", "majority", "null when removed"), map(astuple, rows))
