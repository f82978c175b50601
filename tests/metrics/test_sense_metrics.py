import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_service.metrics import bootstrap
from wsd_service.metrics.confidence import assess
from wsd_service.metrics.senses import credit, macro_by_sense, tally


@pytest.mark.parametrize(
    ("gold", "answers", "expected"),
    [("ab", "b", 1), ("a", "ab", 0.5), ("ab", "abc", 2 / 3), ("a", "b", 0), ("a", "", None)],
)
def test_credit(gold, answers, expected):
    assert credit(gold, answers) == expected


def test_unanswered_instances_cost_recall():
    scores = tally([1, 0.5, 0, None])
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((1 / 2, 3 / 8, 3 / 7))


def test_macro_weighs_a_rare_sense_like_a_common_one():
    scores = macro_by_sense("aaab", "aaaa")
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx((3 / 8, 1 / 2, 3 / 7))


def test_bootstrap_agrees_with_resampling_instance_by_instance():
    generator = np.random.default_rng(1)
    first = (generator.random(600) < 0.7).astype(float)
    second = np.where(generator.random(600) < 0.8, first, generator.random(600) < 0.5)
    deltas = (first - second)[generator.integers(600, size=(4000, 600))].mean(1)
    result = bootstrap.difference(first.tolist(), second.tolist(), seed=0)
    assert result.ci95 == pytest.approx(np.quantile(deltas, [0.025, 0.975]), abs=0.004)
    assert result == bootstrap.difference(first.tolist(), second.tolist(), seed=0)
    assert result.p_value != bootstrap.difference(first.tolist(), second.tolist(), seed=1).p_value


def test_bootstrap_tells_noise_from_a_real_gap():
    assert bootstrap.difference([1, 0, None], [1, 0, None], 0).p_value == 1
    assert bootstrap.difference([1] * 11 + [0] * 10, [0] * 11 + [1] * 10, 0).p_value > 0.5
    assert bootstrap.difference([1] * 100, [0] * 20 + [1] * 80, 0).p_value < 0.001


def test_threshold_calibration_and_surest_share():
    result = assess([0.95, 0.95, 0.75, 0.55, 0.25], [1, 1, 0, 1, 0], 5, precision=0.75)
    assert (result.at_precision.threshold, result.at_precision.recall) == (0.55, 0.6)
    assert result.precision_at_60 == pytest.approx(2 / 3)
    assert result.ece == pytest.approx((2 * 0.05 + 0.75 + 0.45 + 0.25) / 5)
    assert assess([0.5], [0], 5, precision=0.75).at_precision is None


@given(st.lists(st.tuples(st.sampled_from([0, 0.3, 0.5, 1]), st.booleans()), min_size=1))
def test_each_point_of_the_curve_is_what_its_threshold_gives(answers):
    result = assess(*zip(*answers, strict=True), len(answers), 0.9)
    assert (
        result.precision_at_60 == assess(*zip(*answers[::-1], strict=True), len(answers), 0.9).precision_at_60
    )
    for point in result.curve:
        kept = [right for confidence, right in answers if confidence >= point.threshold]
        assert (point.precision, point.recall) == (sum(kept) / len(kept), sum(kept) / len(answers))
    assert result.curve[-1].coverage == 1
