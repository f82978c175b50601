"""Compiling the part of the index that similarity reads: each synset's ancestors and depths."""

import functools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence

from wsd_service.lexicon.store import Sections, pack_rows
from wsd_service.types.lexical import Synset


def ancestry_sections(synsets: Sequence[Synset], links: Iterable[tuple[int, int]]) -> Sections:
    """`links` are (child, parent). One extra row, the last, is the virtual root above all verbs."""
    parents = defaultdict(list)
    for child, parent in links:
        parents[child].append(parent)

    @functools.cache
    def distances(synset: int) -> dict[int, int]:
        found = {synset: 0}
        for parent in parents[synset]:
            for ancestor, distance in distances(parent).items():
                found[ancestor] = min(distance + 1, found.get(ancestor, distance + 1))
        return found

    @functools.cache
    def depths(synset: int) -> tuple[int, int]:
        above = [depths(parent) for parent in parents[synset]] or [(-1, -1)]
        return min(least for least, _ in above) + 1, max(most for _, most in above) + 1

    root = len(synsets)
    nodes = range(root + 1)
    rows = [sorted(distances(node).items()) for node in nodes]
    for row, synset in zip(rows, synsets, strict=False):
        if synset.pos == "v":
            row.append((root, max(distance for _, distance in row) + 1))
    by_name = [root, *sorted(range(root), key=lambda synset: synsets[synset].name)]
    return {
        **pack_rows("ancestors", ([ancestor for ancestor, _ in row] for row in rows), "i"),
        "ancestor_distance": array("B", (distance for row in rows for _, distance in row)),
        "min_depth": array("B", (depths(node)[0] for node in nodes)),
        "max_depth": array("B", (depths(node)[1] for node in nodes)),
        "name_rank": array("i", sorted(nodes, key=by_name.__getitem__)),
    }
