"""Precision, recall and F1 from counts."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from wsd_service.types.scoring import Scores


def ratio(numerator: float, denominator: float, zero_division: float = 0) -> float:
    return float(numerator / denominator if denominator else zero_division)


def harmonic_mean(precision: float, recall: float) -> float:
    return ratio(2 * precision * recall, precision + recall)


def scores(
    correct: float, answered: float, wanted: float, zero_division: float = 0
) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    return (
        ratio(correct, answered, zero_division),
        ratio(correct, wanted, zero_division),
        ratio(2 * correct, answered + wanted, zero_division),
    )


def average(parts: Iterable[Scores], weights: Sequence[float] | None = None) -> Scores:
    """The mean of each figure. Its F1 is the mean of F1s, not the harmonic mean of the other two."""
    figures = zip(*((part.precision, part.recall, part.f1) for part in parts), strict=True)
    return Scores(*(fmean(values, weights) for values in figures))
