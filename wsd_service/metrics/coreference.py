"""Coreference metrics as the CoNLL reference scorer (v8.01) defines them, and LEA.

All come from the sizes of clusters and of their intersections, so links are counted and never listed.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from wsd_service.metrics.alignment import Ints, best_total
from wsd_service.metrics.ratios import average, harmonic_mean, ratio
from wsd_service.types.scoring import CorefMetrics, CountedScores

Partition = Sequence[Sequence[Hashable]]  # no cluster is empty and no mention repeats
Counts = tuple[float, float, float, float]  # recall's numerator and denominator, then precision's


class _Side(NamedTuple):
    """The key or the response, over all documents."""

    sizes: Ints  # of each cluster
    clusters: Ints  # for each intersection, its cluster on this side
    pairs: int  # of mentions within a document


def coref_metrics(documents: Iterable[tuple[Partition, Partition]], zero_division: float = 0) -> CorefMetrics:
    """Score (key, response) pairs. Counts are summed over documents before dividing."""
    documents = list(documents)
    key, response, shared, shared_pairs = _intersect(documents)

    def scored(counts: Counts) -> CountedScores:
        recall, precision = ratio(*counts[:2], zero_division), ratio(*counts[2:], zero_division)
        return CountedScores(precision, recall, harmonic_mean(precision, recall), list(map(float, counts)))

    def over_mentions(found: float, given: float) -> CountedScores:
        return scored((found, key.sizes.sum(), given, response.sizes.sum()))

    links, non_links = _link_counts(key, response, shared, shared_pairs)
    joined = (shared - 1).sum()
    key_sizes, response_sizes = key.sizes[key.clusters], response.sizes[response.clusters]
    mentions_aligned = best_total(key.clusters, response.clusters, shared.astype(np.float64))
    entities_aligned = best_total(key.clusters, response.clusters, 2 * shared / (key_sizes + response_sizes))
    metrics = {
        "pairwise": scored(links),
        "bcubed": over_mentions((shared**2 / key_sizes).sum(), (shared**2 / response_sizes).sum()),
        "muc": scored((joined, (key.sizes - 1).sum(), joined, (response.sizes - 1).sum())),
        "ceafm": over_mentions(mentions_aligned, mentions_aligned),
        "ceafe": scored((entities_aligned, len(key.sizes), entities_aligned, len(response.sizes))),
        "blanc": _blanc(scored(links), scored(non_links)),
        "lea": over_mentions(
            _lea(shared, key_sizes, response_sizes), _lea(shared, response_sizes, key_sizes)
        ),
    }
    conll = average(metrics[name] for name in ("muc", "bcubed", "ceafe")).f1
    return CorefMetrics(len(documents), over_mentions(shared.sum(), shared.sum()), metrics, conll)


def _intersect(documents: list[tuple[Partition, Partition]]) -> tuple[_Side, _Side, Ints, int]:
    """Both sides, the size of each intersection, and the pairs of mentions that both sides have."""
    key_sizes: list[int] = []
    response_sizes: list[int] = []
    intersections: list[tuple[int, int, int]] = []
    key_pairs = response_pairs = shared_pairs = 0
    for key, response in documents:
        home = {mention: at for at, cluster in enumerate(key, len(key_sizes)) for mention in cluster}
        counted = Counter(
            (home[mention], at)
            for at, cluster in enumerate(response, len(response_sizes))
            for mention in cluster
            if mention in home
        )
        intersections += [(*clusters, size) for clusters, size in counted.items()]
        key_sizes += map(len, key)
        response_sizes += map(len, response)
        key_pairs += comb(len(home), 2)
        response_pairs += comb(sum(map(len, response)), 2)
        shared_pairs += comb(counted.total(), 2)
    in_key, in_response, shared = np.array(intersections, np.int64).reshape(-1, 3).T
    return (
        _Side(np.array(key_sizes, np.int64), in_key, key_pairs),
        _Side(np.array(response_sizes, np.int64), in_response, response_pairs),
        shared,
        shared_pairs,
    )


def _links(sizes: Ints) -> int:
    return int((sizes * (sizes - 1) // 2).sum())


def _link_counts(key: _Side, response: _Side, shared: Ints, shared_pairs: int) -> tuple[Counts, Counts]:
    """Coreference links, and non-coreference links by inclusion and exclusion."""
    both = _links(shared)
    either = (
        sum(_links(np.bincount(side.clusters, shared).astype(np.int64)) for side in (key, response)) - both
    )
    neither = shared_pairs - either
    in_key, in_response = _links(key.sizes), _links(response.sizes)
    return (both, in_key, both, in_response), (
        neither,
        key.pairs - in_key,
        neither,
        response.pairs - in_response,
    )


def _blanc(links: CountedScores, non_links: CountedScores) -> CountedScores:
    # A kind of link that the key lacks is left out of the mean.
    mean = average([kind for kind in (links, non_links) if kind.counts[1]] or [links, non_links])
    return CountedScores(mean.precision, mean.recall, mean.f1, links.counts + non_links.counts)


def _lea(shared: Ints, sizes: Ints, other_sizes: Ints) -> float:
    # A singleton has one link, to itself, which is found only if the other side leaves it alone too.
    resolved = shared * (shared - 1) / np.maximum(sizes - 1, 1)
    return float(np.where(sizes == 1, other_sizes == 1, resolved).sum())
