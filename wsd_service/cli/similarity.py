"""`wsd similarity`."""

import re

import click

from wsd_service import WSD, WSDError
from wsd_service.cli.lookups import pos_option
from wsd_service.cli.output import json_option, print_json, print_table
from wsd_service.errors import InvalidInputError
from wsd_service.types.lexical import Synset
from wsd_service.types.lookups import Synsets
from wsd_service.types.similarity import Scores, Similarity

_COLUMNS = {"word1": "a", "word2": "b", "word_1": "a", "word_2": "b"}


@click.command()
@click.argument("a", required=False)
@click.argument("b", required=False)
@click.option("--measure", default="path", show_default=True, help="path, wup, lch, res, lin or jcn.")
@pos_option
@click.option("--ic", default="brown", show_default=True, help="The corpus behind res, lin and jcn.")
@click.option(
    "--pairs", metavar="FILE", help="Score each row of a CSV or TSV file with columns a and b; - is stdin."
)
@click.option("--common", is_flag=True, help="List the lowest common hypernyms of two ids instead.")
@json_option
def similarity(
    a: str | None,
    b: str | None,
    measure: str,
    pos: str | None,
    ic: str,
    pairs: str | None,
    common: bool,
    as_json: bool,
) -> None:
    """Compare two synsets, or two words by their closest senses."""
    wsd = WSD()
    if pairs is not None and a is None and not common:
        _score_file(wsd, pairs, measure, pos, ic, as_json)
    elif a is None or b is None or pairs is not None:
        raise click.UsageError("give either A and B, or --pairs FILE")
    elif common:
        synsets = wsd.lowest_common_hypernyms(a, b)
        if as_json:
            print_json(Synsets(synsets))
        else:
            print_table(("id", "name", "definition"), ((s.id, s.name, s.definition) for s in synsets))
    else:
        (print_json if as_json else _show)(wsd.similarity(a, b, measure, pos=pos, ic=ic))


def _score_file(wsd: WSD, file: str, measure: str, pos: str | None, ic: str, as_json: bool) -> None:
    from wsd_service.files import read_table, source_name, strict

    rows = list(strict(read_table(file, ("a", "b"), aliases=_COLUMNS)))
    pairs = [(row.value["a"].strip(), row.value["b"].strip()) for row in rows]
    for row, pair in zip(rows, pairs, strict=True):
        if not all(pair):
            raise InvalidInputError(f"{source_name(file)}, line {row.line}: a pair needs both a and b")
    try:
        scores = wsd.similarity_many(pairs, measure, pos=pos, ic=ic)
    except WSDError as error:
        # The facade counts pairs; the user knows lines.
        if not (place := re.search(r"pairs\[(\d+)\]", str(error))):
            raise
        reason = str(error).removeprefix(f"{place[0]}: ")
        raise type(error)(
            f"{source_name(file)}, line {rows[int(place[1])].line}: {reason}", error.code
        ) from None
    if as_json:
        print_json(Scores(scores))
    else:
        print_table(
            ("a", "b", measure), ((*pair, _number(score)) for pair, score in zip(pairs, scores, strict=True))
        )


def _number(score: float | None) -> str:
    return "no comparison" if score is None else f"{score:.4g}"


def _show(result: Similarity) -> None:
    def described(synset: Synset | None) -> str | None:
        return f"{synset.name} {synset.id}: {synset.definition}" if synset else None

    rows = {
        "a": described(result.a),
        "b": described(result.b),
        "subsumer": described(result.subsumer),
        "path": " → ".join(synset.name for synset in result.path),
    }
    print_table((result.measure, _number(result.score)), (row for row in rows.items() if row[1]))
