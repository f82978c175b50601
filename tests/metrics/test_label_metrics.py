from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as peer

from wsd_service.metrics.labels import label_metrics


def figures(scores):
    return scores.precision, scores.recall, scores.f1


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("bcde")), min_size=1), st.sampled_from([0, 1])
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_matches_scikit_learn(pairs, zero_division):
    gold, predicted = zip(*pairs, strict=True)
    ours = label_metrics(Counter(pairs), zero_division)
    assert ours.accuracy == pytest.approx(peer.accuracy_score(gold, predicted))
    for average in ("micro", "macro", "weighted"):
        theirs = peer.precision_recall_fscore_support(
            gold, predicted, average=average, zero_division=zero_division
        )
        assert figures(getattr(ours, average)) == pytest.approx(theirs[:3])
    by_class = zip(
        *peer.precision_recall_fscore_support(gold, predicted, zero_division=zero_division), strict=True
    )
    tables = peer.multilabel_confusion_matrix(gold, predicted)
    for each, theirs, table in zip(ours.classes.values(), by_class, tables, strict=True):
        assert (*figures(each), each.support) == pytest.approx(theirs)
        assert [[each.tn, each.fp], [each.fn, each.tp]] == table.tolist()
    matrix = [[ours.confusion.get(row, {}).get(column, 0) for column in ours.classes] for row in ours.classes]
    assert matrix == peer.confusion_matrix(gold, predicted).tolist()


def test_two_adjectives_in_eight_words():
    scores = label_metrics({("adj", "adj"): 2, ("other", "adj"): 1, ("other", "other"): 5})
    assert figures(scores.classes["adj"]) == pytest.approx((2 / 3, 1, 0.8))
    assert (scores.accuracy, scores.error_rate) == (7 / 8, 1 / 8)


@pytest.mark.parametrize(("some", "total", "majority"), [(8_585, 25_705, 66.6), (29_793, 48_841, 61.0)])
def test_majority_baseline(some, total, majority):
    baselines = label_metrics({("x", "x"): some, ("y", "x"): total - some}).baselines
    assert round(100 * baselines.majority, 1) == majority
    assert baselines.random == 0.5
    assert baselines.stratified == pytest.approx((some / total) ** 2 + (1 - some / total) ** 2)


def test_no_answer_costs_recall_only():
    scores = label_metrics({("a", "a"): 3, ("a", ""): 1})
    assert list(scores.classes) == ["a"]
    assert figures(scores.micro) == pytest.approx((1, 0.75, 6 / 7))
