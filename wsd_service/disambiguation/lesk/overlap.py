"""Overlap between candidates' signatures and their context: the whole passage, and the nearest words."""

import numpy as np

from wsd_service.disambiguation.groups import owners, ranges
from wsd_service.disambiguation.lesk.context import SIDE, Context
from wsd_service.disambiguation.lesk.signatures import NO_STEM, Signatures
from wsd_service.text.reading import Floats, Ints

_NEARNESS = 0.85 ** np.abs(np.arange(2 * SIDE) - (SIDE - 0.5))
_OTHER_SENTENCE = 0.5
_END = np.iinfo(np.int64).max


class Overlap:
    """Works on pairs of a passage and a synset, and on their hits: the stems that the two share."""

    def __init__(self, signatures: Signatures, context: Context) -> None:
        self._context = context
        self._idf = signatures.idf
        self._width = width = len(signatures.idf) + 1  # leaves a key for NO_STEM
        candidates, total = context.candidates, signatures.lexicon.synset_total
        pairs, self.pair = np.unique(
            candidates.passage[candidates.target] * total + context.synsets, return_inverse=True
        )
        pair_passages, synsets = np.divmod(pairs, total)
        columns, vectors = self._passage_vectors()

        starts = signatures.start[synsets]
        sizes = signatures.start[synsets + 1] - starts
        places = ranges(starts, sizes)
        stems = signatures.stems.take(places)
        shared = np.flatnonzero(columns.take(stems))
        hit_pairs, stems = owners(sizes)[shared], stems[shared]
        weights = signatures.weights[places[shared]] / 255
        products = weights * vectors[pair_passages[hit_pairs], columns[stems]]
        self._cosines = np.bincount(hit_pairs, products, len(pairs))
        # Ascending, and closed by a hit that matches nothing.
        self._keys = np.append(hit_pairs.astype(np.int64) * width + stems, _END)
        self._weights, self._products = np.append(weights, 0), np.append(products, 0)

    def _passage_vectors(self) -> tuple[Ints, Floats]:
        """Each stem's column, or 0; and a unit row for each passage, by log frequency and IDF."""
        context = self._context
        keys = (
            context.passages[context.content].astype(np.int64) * self._width + context.stems[context.content]
        )
        keys, counts = np.unique(keys, return_counts=True)
        passages, stems = np.divmod(keys, self._width)
        weights = np.log1p(counts) * self._idf[stems]
        columns = np.zeros(self._width, np.int32)
        columns[stems] = np.arange(1, len(stems) + 1)
        vectors = np.zeros((context.passages[-2] + 1, len(stems) + 1), np.float32)
        vectors[passages, columns[stems]] = weights / np.sqrt(np.bincount(passages, weights**2))[passages]
        return columns, vectors

    def _find(self, pairs: Ints, stems: Ints) -> Ints:
        keys = pairs * self._width + stems
        hits = np.searchsorted(self._keys, keys)
        return np.where(self._keys[hits] == keys, hits, -1)

    def with_document(self) -> Floats:
        """For each candidate, the cosine of its signature and its passage, less the target's own stem."""
        candidates = self._context.candidates
        own = self._context.stems[candidates.first][candidates.target]
        cosines: Floats = self._cosines[self.pair] - self._products[self._find(self.pair, own)]
        return cosines

    def shared_stems(self, candidate: int) -> dict[int, float]:
        """What each stem adds to a candidate's cosine with its passage, its own stem included."""
        base = int(self.pair[candidate]) * self._width
        start, stop = np.searchsorted(self._keys, (base, base + self._width))
        return dict(
            zip((self._keys[start:stop] - base).tolist(), self._products[start:stop].tolist(), strict=True)
        )

    def with_neighbours(self, neighbours: Ints, chosen: Ints) -> Floats:
        """For each `chosen` candidate and each neighbour of its target, their weighted overlap."""
        context = self._context
        stems = context.stems[neighbours]
        nearness = np.where(
            context.within_sentence(neighbours) == neighbours, _NEARNESS, _OTHER_SENTENCE * _NEARNESS
        )
        weights = np.where(stems == NO_STEM, 0, self._idf[stems] * nearness)
        targets = context.candidates.target[chosen]
        overlaps: Floats = (
            self._weights[self._find(self.pair[chosen, None], stems[targets])] * weights[targets]
        )
        return overlaps
