"""Everything below a synset, a whole level at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd_service.lexicon.arrays import Integers, spans
from wsd_service.lexicon.index import Lexicon
from wsd_service.lexicon.relations import DOWN


class Descendants(NamedTuple):
    synsets: Integers
    depths: Integers
    instance: NDArray[np.bool_]  # whether the last link is an instance link


class Taxonomy:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        plain, instance = (lexicon.arrays.edges(relation) for relation in DOWN)
        parents, children = (np.concatenate(ends) for ends in zip(plain, instance, strict=True))
        order = np.argsort(parents, kind="stable")
        self._children = children[order]
        self._is_instance = order >= len(plain[0])
        self._start = np.searchsorted(parents[order], np.arange(lexicon.synset_total + 1))

    def below(self, synset: int, depth: int | None = None, *, instances: bool = True) -> Descendants:
        """The same synsets, in the same order, as `graph.walk` down the hyponym links."""
        seen = np.zeros(self._lexicon.synset_total, dtype=np.bool_)
        levels: list[NDArray[np.intp]] = []
        frontier = np.array([synset], dtype=np.int32)
        while len(frontier) and len(levels) != depth:
            _, links = spans(self._start[frontier], self._start[frontier + 1])
            links = links[~seen[self._children[links]] & (instances | ~self._is_instance[links])]
            links = links[np.sort(np.unique(self._children[links], return_index=True)[1])]
            frontier = self._children[links]
            seen[frontier] = True
            levels.append(links)
        links = np.concatenate(levels)
        depths = np.repeat(np.arange(1, len(levels) + 1, dtype=np.int32), [len(level) for level in levels])
        return Descendants(self._children[links], depths, self._is_instance[links])

    def words_below(self, synset: int, *, mfs_only: bool, instances: bool) -> Integers:
        """The numbers of the words below `synset`, in alphabetical order."""
        arrays = self._lexicon.arrays
        is_below = np.zeros(self._lexicon.synset_total, dtype=np.bool_)
        is_below[self.below(synset, instances=instances).synsets] = True
        sense_is_below = is_below[arrays.sense_synset]
        first_senses = arrays.entry_start[:-1]
        # A subtree has one part of speech, so each entry is a distinct word.
        if mfs_only:
            return arrays.entry_word[sense_is_below[first_senses]]
        return arrays.entry_word[np.unique(arrays.sense_entry[sense_is_below])]
