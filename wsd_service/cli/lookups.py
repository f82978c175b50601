"""`wsd lookup`, `wsd search` and `wsd words`."""

from collections.abc import Iterator

import click

from wsd_service import WSD
from wsd_service.cli.output import json_option, print_json, print_table
from wsd_service.errors import NotFoundError
from wsd_service.lexicon.ids import parse_id
from wsd_service.lexicon.relations import parse_relation
from wsd_service.operations.lookups import EVERYTHING, Depth
from wsd_service.types.lexical import Sense, Synset
from wsd_service.types.lookups import Paths, Senses, SynsetDetail, SynsetPage, Words

pos_option = click.option("--pos", help="n, v, a or r; also noun, NOUN, NN and so on.")
instances_option = click.option(
    "--instances/--no-instances", default=True, help="Follow instance links, as from Einstein to physicist."
)
_SHOWN_PER_RELATION = 12

_Tree = dict[str, "_Tree"]


def _depth(text: str) -> Depth:
    if text != "all" and not (text.isascii() and text.isdigit() and int(text)):
        raise ValueError(f"{text!r} is neither a number from 1 up nor 'all'")
    return "all" if text == "all" else int(text)


@click.command()
@click.argument("word_or_id", nargs=-1, required=True)
@pos_option
@click.option("--exact", is_flag=True, help="This lemma only, no base forms.")
@click.option("--mfs", is_flag=True, help="Only the most frequent sense.")
@click.option("--tree", is_flag=True, help="Draw the hierarchy above each sense; for an id, also below it.")
@click.option("--relation", help="List the synsets related by hypernym, hyponym, antonym, part_meronym, ...")
@click.option("--depth", type=_depth, default="1", metavar="N|all", help="Links to follow.  [default: 1]")
@instances_option
@json_option
def lookup(
    word_or_id: tuple[str, ...],
    pos: str | None,
    exact: bool,
    mfs: bool,
    tree: bool,
    relation: str | None,
    depth: Depth,
    instances: bool,
    as_json: bool,
) -> None:
    """Show the senses of a word, or a synset and its relations.

    With --relation, a word stands for its most frequent sense.
    """
    if tree and relation:
        raise click.UsageError("--tree and --relation cannot be combined")
    wsd, text = WSD(), " ".join(word_or_id)
    senses = wsd.senses(text, pos, exact=exact)
    is_id = not senses and parse_id(text) is not None
    if as_json and not (is_id or mfs or tree or relation):
        print_json(Senses(senses))
        return
    if not is_id and (mfs or relation or not senses):
        senses = [wsd.mfs(text, pos, exact=exact)]  # For an unknown word, its error says what was meant.
    ids = [text] if is_id else [sense.key for sense in senses]

    if relation:
        _show_related(_related(wsd, ids[0], relation, depth, instances), as_json)
    elif tree:
        paths = [path for id in ids for path in wsd.paths(id)]
        if as_json:
            print_json(Paths(paths))
        else:
            _show_tree(wsd, paths, (depth, instances) if is_id else None)
    elif as_json:
        print_json(wsd.synset(text) if is_id else senses[0])
    elif is_id:
        _show_synset(wsd, wsd.synset(text))
    else:
        _show_senses(senses)


@click.command()
@click.argument("prefix")
@click.option("--limit", type=int, default=10, show_default=True)
@click.option("--fuzzy", is_flag=True, help="Find words spelled nearly like PREFIX instead.")
@json_option
def search(prefix: str, limit: int, fuzzy: bool, as_json: bool) -> None:
    """List the words that begin with PREFIX, commonest first."""
    wsd = WSD()
    found = wsd.suggest(prefix, limit) if fuzzy else wsd.search(prefix, limit)
    if as_json:
        print_json(Words(found))
    elif found:
        click.echo("\n".join(found))
    else:
        near = [] if fuzzy else wsd.suggest(prefix)
        raise NotFoundError(
            f"no word matches {prefix!r}" + (f"; did you mean {', '.join(near)}?" if near else "")
        )


@click.command()
@click.argument("id")
@click.option("--mfs-only", is_flag=True, help="Keep a word only if its first sense lies below ID.")
@instances_option
@click.option("--limit", type=int, default=EVERYTHING, help="[default: all]")
@click.option("--offset", type=int, default=0)
@json_option
def words(id: str, mfs_only: bool, instances: bool, limit: int, offset: int, as_json: bool) -> None:
    """List every word below the synset ID, one a line."""
    page = WSD().words(id, mfs_only=mfs_only, instances=instances, limit=limit, offset=offset)
    if as_json:
        print_json(page)
        return
    click.echo("".join(f"{word}\n" for word in page), nl=False)
    click.echo(f"{len(page):,} of {page.total:,} words", err=True)


def _related(wsd: WSD, id: str, relation: str, depth: Depth, instances: bool) -> SynsetPage:
    closure = {"hypernym": wsd.hypernyms, "hyponym": wsd.hyponyms}.get(parse_relation(relation))
    return closure(id, depth, instances=instances) if closure else wsd.related(id, relation, depth)


def _show_senses(senses: list[Sense]) -> None:
    def meaning(sense: Sense) -> str:
        synonyms = [lemma for lemma in sense.synset.lemmas if lemma.lower() != sense.lemma]
        return f"{', '.join(synonyms)}: {sense.synset.definition}" if synonyms else sense.synset.definition

    rows = ((s.lemma, s.pos, s.rank, s.count, s.synset.id, meaning(s)) for s in senses)
    print_table(("lemma", "pos", "rank", "count", "id", "meaning"), rows)


def _show_synset(wsd: WSD, synset: SynsetDetail) -> None:
    rows = [
        ("lemmas", ", ".join(synset.lemmas)),
        ("definition", synset.definition),
        *(("example", example) for example in synset.examples),
        ("supersense", synset.supersense),
        ("keys", " ".join(synset.keys)),
        *(("frames", f"{lemma}: {'; '.join(frames)}") for lemma, frames in synset.frames.items()),
    ]
    for relation, ids in synset.relations.items():
        names = [wsd.synset(id).name for id in ids[:_SHOWN_PER_RELATION]]
        more = f" and {len(ids) - len(names)} more (--relation {relation})" if len(ids) > len(names) else ""
        rows.append((relation, ", ".join(names) + more))
    print_table((synset.id, synset.name), rows)


def _show_related(page: SynsetPage, as_json: bool) -> None:
    if as_json:
        print_json(page)
        return
    rows = []
    for synset in page:
        link = "instance" if synset.instance else ", ".join(f"{k.source} → {k.target}" for k in synset.links)
        rows.append((synset.depth, synset.id, synset.name, link, synset.definition))
    print_table(("depth", "id", "name", "link", "definition"), rows)


def _show_tree(wsd: WSD, paths: list[list[Synset]], below: tuple[Depth, bool] | None) -> None:
    """Merge the paths into one tree. The hyponyms go under the last path only, so they appear once."""
    asked = {path[-1].id for path in paths}
    tree: _Tree = {}
    for path in paths:
        node = tree
        for synset in path:
            label = (
                click.style(f"{_label(synset)}: {synset.definition}", bold=True)
                if synset.id in asked
                else _label(synset)
            )
            node = node.setdefault(label, {})
    if below:
        node.update(_hyponym_tree(wsd, paths[-1][-1].id, *below))
    for root, children in tree.items():
        click.echo("\n".join((root, *_branches(children))))


def _hyponym_tree(wsd: WSD, id: str, depth: Depth, instances: bool) -> _Tree:
    if not depth:
        return {}
    rest: Depth = "all" if depth == "all" else depth - 1
    return {
        _label(child) + (" (instance)" if child.instance else ""): _hyponym_tree(
            wsd, child.id, rest, instances
        )
        for child in wsd.hyponyms(id, instances=instances)
    }


def _label(synset: Synset) -> str:
    return f"{synset.name} {synset.id}"


def _branches(tree: _Tree) -> Iterator[str]:
    for number, (label, children) in enumerate(tree.items(), 1):
        last = number == len(tree)
        yield ("└─ " if last else "├─ ") + label
        yield from (("   " if last else "│  ") + line for line in _branches(children))
