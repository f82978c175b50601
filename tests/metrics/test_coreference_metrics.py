from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from wsd_service.errors import TooLargeError
from wsd_service.metrics.alignment import MOST_TANGLED_PAIRS, best_total
from wsd_service.metrics.coreference import coref_metrics


@pytest.mark.parametrize(
    ("response", "pairwise", "bcubed"),
    [
        (["abcde"], (4 / 10, 1), (13 / 25, 1)),
        (list("abcde"), (0, 0), (1, 2 / 5)),
        (["ab", "cde"], (1 / 2, 1 / 2), (11 / 15, 11 / 15)),
    ],
)
def test_worked_examples(response, pairwise, bcubed):
    metrics = coref_metrics([(["abc", "de"], response)]).metrics
    assert (metrics["pairwise"].precision, metrics["pairwise"].recall) == pytest.approx(pairwise)
    assert (metrics["bcubed"].precision, metrics["bcubed"].recall) == pytest.approx(bcubed)


def test_zero_division():
    assert coref_metrics([(["abc", "de"], list("abcde"))], 1).metrics["pairwise"].precision == 1


partitions = st.dictionaries(st.integers(0, 14), st.integers(0, 5)).map(
    lambda homes: [[mention for mention in homes if homes[mention] == home] for home in set(homes.values())]
)


def listed_links(partition):
    links = {frozenset(pair) for cluster in partition for pair in combinations(cluster, 2)}
    mentions = [mention for cluster in partition for mention in cluster]
    return links, set(map(frozenset, combinations(mentions, 2))) - links


@given(st.lists(st.tuples(partitions, partitions), min_size=1, max_size=3))
def test_counted_links_equal_listed_links_and_alignment_is_best(documents):
    counts, aligned = np.zeros(8), 0
    for key, response in documents:
        kinds = zip(listed_links(key), listed_links(response), strict=True)
        counts += [len(each) for a, b in kinds for each in (a & b, a, a & b, b)]
        similarity = np.array([2 * len({*a} & {*b}) / (len(a) + len(b)) for a in key for b in response])
        similarity = similarity.reshape(len(key), len(response))
        aligned += similarity[linear_sum_assignment(similarity, maximize=True)].sum()
    metrics = coref_metrics(documents).metrics
    assert metrics["blanc"].counts == counts.tolist()
    assert metrics["ceafe"].counts[0] == pytest.approx(aligned)


def test_a_huge_cluster_is_counted():
    everyone = range(100_000)
    assert coref_metrics([([everyone], [everyone])]).metrics["pairwise"].counts[0] == 4_999_950_000


def test_a_huge_tangle_is_refused():
    pairs = np.arange(MOST_TANGLED_PAIRS + 1)
    with pytest.raises(TooLargeError, match="CEAF"):
        best_total(pairs // 2, (pairs + 1) // 2, np.ones(len(pairs)))
