"""The similarity measures, each over whole arrays of synset pairs. NaN means that there is no comparison."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from wsd_service.errors import InvalidInputError
from wsd_service.lexicon.arrays import spans
from wsd_service.lexicon.index import Lexicon
from wsd_service.lexicon.information import Information
from wsd_service.lexicon.pos import POS_ORDER

Synsets = NDArray[np.intp]
Scores = NDArray[np.float64]
Scorer = Callable[[Synsets, Synsets], Scores]

MEASURES = {
    "path": "path",
    "wup": "Wu-Palmer",
    "lch": "Leacock-Chodorow",
    "res": "Resnik",
    "lin": "Lin",
    "jcn": "Jiang-Conrath",
}
_BY_SPELLING = {spelling: name for name, title in MEASURES.items() for spelling in (name, title.lower())}
# Jiang-Conrath is one over a distance. This stands for a distance of zero, above any other score.
JCN_IDENTICAL = 1e9
_SYNSET_BITS = 17


def parse_measure(text: str) -> str:
    if name := _BY_SPELLING.get(text.strip().lower().replace("_", "-")):
        return name
    raise InvalidInputError(
        f"measure: unknown measure {text[:40]!r}; use one of {', '.join(MEASURES)}", "unknown_measure"
    )


class Measures:
    """As in NLTK, a virtual root joins the verbs' many hierarchies. Adjectives and adverbs have none."""

    def __init__(self, lexicon: Lexicon) -> None:
        store = lexicon.store
        self._start = np.asarray(store["ancestors.start"])
        self._ancestor = np.asarray(store["ancestors"])
        self._distance = np.asarray(store["ancestor_distance"])
        self._min_depth = np.asarray(store["min_depth"])
        self._max_depth = np.asarray(store["max_depth"])
        self._by_name = np.argsort(np.asarray(store["name_rank"]))
        self._name_rank = np.asarray(store["name_rank"])
        self._height = np.ones(len(self._max_depth))
        for pos in POS_ORDER:
            part = slice(lexicon.synsets_of(pos).start, lexicon.synsets_of(pos).stop)
            self._height[part] = self._max_depth[part].max() + (pos != "n")

    def scorer(self, measure: str, information: Callable[[], Information]) -> Scorer:
        """The function for a name in `MEASURES`. `information` is called only if the measure needs it."""
        structural = {"path": self._path, "wup": self._wu_palmer, "lch": self._leacock_chodorow}
        if measure in structural:
            return structural[measure]
        weighted = {"res": self._resnik, "lin": self._lin, "jcn": self._jiang_conrath}[measure]
        counted = information()
        return lambda a, b: weighted(a, b, counted)

    def _common(self, a: Synsets, b: Synsets) -> tuple[Synsets, Synsets, Synsets]:
        """Each common ancestor of each pair: the pair's number, and the ancestor's place in either row."""
        pair_a, in_a = spans(self._start[a], self._start[a + 1])
        pair_b, in_b = spans(self._start[b], self._start[b + 1])
        # Rows are sorted, so these keys are too, and one binary search joins them.
        keys_a = pair_a << _SYNSET_BITS | self._ancestor[in_a]
        keys_b = pair_b << _SYNSET_BITS | self._ancestor[in_b]
        match = np.minimum(keys_b.searchsorted(keys_a), len(keys_b) - 1)
        shared = keys_b[match] == keys_a
        return pair_a[shared], in_a[shared], in_b[match[shared]]

    def _links(self, a: Synsets, b: Synsets) -> Scores:
        pair, in_a, in_b = self._common(a, b)
        return _each_pair(np.fmin, len(a), pair, self._distance[in_a] + self._distance[in_b])

    def _path(self, a: Synsets, b: Synsets) -> Scores:
        return 1 / (self._links(a, b) + 1)

    def _leacock_chodorow(self, a: Synsets, b: Synsets) -> Scores:
        return np.log(2 * self._height[a] / (self._links(a, b) + 1))

    def _wu_palmer(self, a: Synsets, b: Synsets) -> Scores:
        pair, in_a, _ = self._common(a, b)
        ancestor = self._ancestor[in_a]
        # NLTK's choice of subsumer: the greatest shortest depth, then one of the pair, then the first name.
        is_of_pair = (ancestor == a[pair]) | (ancestor == b[pair])
        preference = (self._min_depth[ancestor].astype(np.intp) * 2 + is_of_pair) << _SYNSET_BITS
        best = _each_pair(np.fmax, len(a), pair, preference - self._name_rank[ancestor])
        subsumer = self._by_name[-np.nan_to_num(best).astype(np.intp) % (1 << _SYNSET_BITS)]
        depth = 2.0 * (self._max_depth[subsumer] + 1)
        scores = depth / (depth + self._links(a, subsumer) + self._links(b, subsumer))
        return np.where(a == b, 1.0, np.where(np.isnan(best), np.nan, scores))

    def _resnik(self, a: Synsets, b: Synsets, information: Information) -> Scores:
        pair, in_a, _ = self._common(a, b)
        return _each_pair(np.fmax, len(a), pair, information.content[self._ancestor[in_a]])

    def _lin(self, a: Synsets, b: Synsets, information: Information) -> Scores:
        shared = self._resnik(a, b, information)
        with np.errstate(invalid="ignore"):
            scores = 2 * shared / (information.content[a] + information.content[b])
        return _settle(scores, 1.0, a, b, shared, information)

    def _jiang_conrath(self, a: Synsets, b: Synsets, information: Information) -> Scores:
        shared = self._resnik(a, b, information)
        of_a, of_b = information.content[a], information.content[b]
        scores = 1 / np.maximum(of_a + of_b - 2 * shared, 1 / JCN_IDENTICAL)
        scores[(of_a == 0) | (of_b == 0)] = 0
        return _settle(np.minimum(scores, JCN_IDENTICAL), JCN_IDENTICAL, a, b, shared, information)


def _each_pair(reduce: np.ufunc, size: int, pair: Synsets, values: NDArray[np.number]) -> Scores:
    """Reduce the values of each pair, given in order of pair; NaN for a pair that has none."""
    result = np.full(size, np.nan)
    first = np.flatnonzero(pair != np.concatenate(((-1,), pair[:-1])))
    result[pair[first]] = reduce.reduceat(values, first)
    return result


def _settle(
    scores: Scores, identical: float, a: Synsets, b: Synsets, shared: Scores, information: Information
) -> Scores:
    """The cases in which Lin's and Jiang and Conrath's formulas have no finite terms."""
    content, unseen = information
    # A synset that never occurs has infinite information, so both formulas tend to zero.
    scores[unseen[a] | unseen[b]] = 0
    # If the subsumer never occurs either, the corpus says nothing about the pair.
    scores[unseen[a] & (shared == content[a])] = np.nan
    scores[a == b] = identical
    scores[np.isnan(shared)] = np.nan
    return scores
