"""Overlap between candidates' signatures and their context: the whole passage, and the nearest words."""

import numpy as np

from wsd_service.disambiguation.groups import owners, ranges
from wsd_service.disambiguation.lesk.context import Context
from wsd_service.disambiguation.lesk.signatures import Signatures
from wsd_service.text.reading import Floats, Ints

_BLOCK = 1024  # pairs at a time
_END = np.iinfo(np.int64).max


class Overlap:
    """Works on pairs of a passage and a synset, and on their hits: the stems that the two share."""

    def __init__(self, signatures: Signatures, context: Context) -> None:
        self._context = context
        self._width = width = len(signatures.idf) + 1  # leaves a key for NO_STEM
        candidates, total = context.candidates, signatures.lexicon.synset_total
        pairs, self.pair = np.unique(
            candidates.passage[candidates.target] * total + context.synsets, return_inverse=True
        )
        pair_passages, synsets = np.divmod(pairs, total)
        columns, vectors = self._passage_vectors(signatures.idf)

        keys, weights, products = [], [], []
        self._cosines = np.empty(len(pairs))
        for base in range(0, len(pairs), _BLOCK):
            block = synsets[base : base + _BLOCK]
            sizes = signatures.start[block + 1] - signatures.start[block]
            places = ranges(signatures.start[block], sizes)
            stems = signatures.stems.take(places)
            shared = np.flatnonzero(columns.take(stems))
            hit_pairs, stems = owners(sizes)[shared].astype(np.int64) + base, stems[shared]
            keys.append(hit_pairs * width + stems)
            weights.append(signatures.weights[places[shared]])
            products.append(weights[-1] * vectors[pair_passages[hit_pairs], columns[stems]] / 255)
            self._cosines[base : base + _BLOCK] = np.bincount(hit_pairs - base, products[-1], len(block))
        # Ascending, and closed by a hit that matches nothing.
        self._keys = np.concatenate((*keys, [_END]))
        self._weights = np.concatenate((*weights, np.zeros(1, np.uint8)))
        self._products = np.concatenate((*products, np.zeros(1, np.float32)))

    def _passage_vectors(self, idf: Floats) -> tuple[Ints, Floats]:
        """Each stem's column, or 0; and a unit row for each passage, by log frequency and IDF."""
        context = self._context
        keys = (
            context.passages[context.content].astype(np.int64) * self._width + context.stems[context.content]
        )
        keys, counts = np.unique(keys, return_counts=True)
        passages, stems = np.divmod(keys, self._width)
        weights = np.log1p(counts) * idf[stems]
        columns = np.zeros(self._width, np.int32)
        columns[stems] = np.arange(1, len(stems) + 1)
        vectors = np.zeros((context.passage_count, len(stems) + 1), np.float32)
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

    def with_neighbours(self, chosen: Ints) -> Floats:
        """For each `chosen` candidate and each neighbour of its target, their weighted overlap."""
        context = self._context
        targets = context.candidates.target[chosen]
        hits = self._find(self.pair[chosen, None], context.stems[context.neighbours[targets]])
        overlaps: Floats = self._weights[hits] * context.nearness[targets] / 255
        return overlaps
