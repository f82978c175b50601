"""The trade-off between precision and recall over confidence thresholds, and calibration."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wsd_service.metrics.ratios import ratio
from wsd_service.types.scoring import CalibrationBin, Confidence, CurvePoint

BINS = 10
CURVE_POINTS = 101
CONFIDENT_SHARE = 0.6


def assess(
    confidences: ArrayLike, credits: ArrayLike, instances: int, precision: float, wanted: int | None = None
) -> Confidence:
    """Judge at least one answer, each with its credit, out of `instances`.

    Recall is over `wanted`, by default all instances. Answers of equal confidence are kept or withheld
    together, so their order never matters.
    """
    confidence, credit = np.asarray(confidences, np.float64), np.asarray(credits, np.float64)
    order = np.argsort(-confidence)
    ranked = confidence[order]
    last = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    kept, correct = last + 1, np.cumsum(credit[order])[last]

    def point(at: int) -> CurvePoint:
        recall = ratio(correct[at], instances if wanted is None else wanted)
        return CurvePoint(
            float(ranked[last[at]]), ratio(correct[at], kept[at]), recall, ratio(kept[at], instances)
        )

    reaching = np.flatnonzero(correct / kept >= precision - 1e-12)
    top = CONFIDENT_SHARE * instances
    correct_in_top = float(np.interp(top, np.append(0, kept), np.append(0, correct)))
    shown = np.arange(len(kept))
    if len(kept) > CURVE_POINTS:
        shown = np.unique(np.searchsorted(kept, np.linspace(0, kept[-1], CURVE_POINTS + 1)[1:]))
    bins = _calibration(confidence, credit)
    return Confidence(
        ece=sum(bin.count * abs(bin.accuracy - bin.confidence) for bin in bins) / len(credit),
        precision_at_60=ratio(correct_in_top, top) if top <= kept[-1] else None,
        requested_precision=precision,
        at_precision=point(int(reaching[-1])) if len(reaching) else None,
        curve=[point(at) for at in shown.tolist()],
        calibration=bins,
    )


def _calibration(confidence: NDArray[np.float64], credit: NDArray[np.float64]) -> list[CalibrationBin]:
    bins = np.minimum((confidence * BINS).astype(np.intp), BINS - 1)
    sums = zip(np.bincount(bins), np.bincount(bins, confidence), np.bincount(bins, credit), strict=True)
    return [CalibrationBin(int(n), ratio(claimed, n), ratio(right, n)) for n, claimed, right in sums if n]
