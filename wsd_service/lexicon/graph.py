"""Walks from one synset. None needs numpy; `taxonomy` has the walks that can cover most of WordNet."""

from collections.abc import Sequence
from typing import NamedTuple

from wsd_service.lexicon.index import Lexicon
from wsd_service.lexicon.relations import GROUPS, INDIRECT_ANTONYM, UP


class Step(NamedTuple):
    """How a walk first reached `synset`: after `depth` links, the last by `relation` from `source`."""

    synset: int
    depth: int
    relation: str
    source: int


def walk(lexicon: Lexicon, start: int, relations: Sequence[str], depth: int | None = None) -> list[Step]:
    """Each synset within `depth` links of `start`, once: nearest first, then in WordNet's order."""
    steps = [Step(start, 0, "", start)]
    seen = {start}
    for source, distance, _, _ in steps:
        if distance == depth:
            break
        for relation in relations:
            for synset in lexicon.related(source, relation):
                if synset not in seen:
                    seen.add(synset)
                    steps.append(Step(synset, distance + 1, relation, source))
    return steps[1:]


def follow(
    lexicon: Lexicon, start: int, name: str, depth: int | None, sense: int | None = None
) -> list[Step]:
    """`walk` for a name in `RELATION_NAMES`. Given a `sense` of `start`, other senses' links are left out."""
    if name == INDIRECT_ANTONYM:
        return indirect_antonyms(lexicon, start)
    relations = GROUPS.get(name, (name,))
    # A word can derive from a synonym, so a synset can be related to itself.
    steps = [Step(start, 1, each, start) for each in relations if start in lexicon.related(start, each)]
    steps += walk(lexicon, start, relations, depth)
    if sense is not None:
        steps = _from_sense(lexicon, steps, sense)
    return steps + indirect_antonyms(lexicon, start) if name == "antonym" else steps


def _from_sense(lexicon: Lexicon, steps: list[Step], sense: int) -> list[Step]:
    kept: dict[int, Step] = {}
    for step in steps:
        if step.depth == 1:
            sources = [source for source, _ in sense_links(lexicon, step)]
            if not sources or sense in sources:
                kept[step.synset] = step
        elif step.source in kept:
            kept[step.synset] = step
    return list(kept.values())


def indirect_antonyms(lexicon: Lexicon, synset: int) -> list[Step]:
    """A satellite adjective is opposed to whatever its head is: "damp" is like "wet", and so unlike "dry"."""
    if not lexicon.is_satellite(synset):
        return []
    direct = lexicon.related(synset, "antonym")
    return [
        Step(antonym, 2, "antonym", head)
        for head in lexicon.related(synset, "similar_to")
        for antonym in lexicon.related(head, "antonym")
        if antonym not in direct
    ]


def sense_links(lexicon: Lexicon, step: Step) -> list[tuple[int, int]]:
    """The pairs of senses behind the last link of a step; none if it joins whole synsets."""
    if step.relation not in lexicon.sense_relations:
        return []
    return [
        (source, target)
        for source in lexicon.synset_senses(step.source)
        for target in lexicon.related_senses(source, step.relation)
        if lexicon.sense_synset[target] == step.synset
    ]


def paths(lexicon: Lexicon, synset: int) -> list[list[int]]:
    """Every chain from a root down to `synset`, instance links included."""
    parents = [parent for relation in UP for parent in lexicon.related(synset, relation)]
    return [[*path, synset] for parent in parents for path in paths(lexicon, parent)] or [[synset]]


def lowest_common_hypernyms(lexicon: Lexicon, a: int, b: int) -> list[int]:
    """Of the synsets at or above both, those with the longest path to a root."""
    common = sorted(set(lexicon.ancestors(a)).intersection(lexicon.ancestors(b)))
    depth = lexicon.max_depth
    deepest = max((depth[synset] for synset in common), default=0)
    return [synset for synset in common if depth[synset] == deepest]


def connecting_path(lexicon: Lexicon, a: int, b: int) -> list[int]:
    """A shortest chain from `a` up to a common hypernym and down to `b`; empty if they have none."""
    from_a, from_b = _routes_up(lexicon, a), _routes_up(lexicon, b)
    chains = (from_a[top] + from_b[top][-2::-1] for top in sorted(from_a.keys() & from_b.keys()))
    return min(chains, key=len, default=[])


def _routes_up(lexicon: Lexicon, synset: int) -> dict[int, list[int]]:
    routes = {synset: [synset]}
    for step in walk(lexicon, synset, UP):
        routes[step.synset] = [*routes[step.source], step.synset]
    return routes
