"""Seeded bootstrap of F1 over instances."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wsd_service.metrics.senses import Credit, tally
from wsd_service.types.scoring import Difference

RESAMPLES = 10_000


def interval(credits: Sequence[Credit], seed: int) -> tuple[float, float]:
    """The 95% percentile interval of one system's F1."""
    return _middle(_resampled_f1([credits], seed)[:, 0])


def difference(credits: Sequence[Credit], others: Sequence[Credit], seed: int) -> Difference:
    """Two systems on the same resamples. The p-value is how often chance moves the gap by its own size."""
    delta = tally(credits).f1 - tally(others).f1
    f1 = _resampled_f1([credits, others], seed)
    deltas = f1[:, 0] - f1[:, 1]
    as_extreme = int(np.count_nonzero(np.abs(deltas - delta) >= abs(delta) - 1e-12))
    return Difference(delta, _middle(deltas), (as_extreme + 1) / (RESAMPLES + 1))


def _resampled_f1(systems: Sequence[Sequence[Credit]], seed: int) -> NDArray[np.float64]:
    # Instances with the same outcome are interchangeable, so one multinomial draw is a whole resample.
    size = len(systems[0])
    counted = Counter(zip(*([-1 if c is None else c for c in system] for system in systems), strict=True))
    outcomes, counts = (np.array(column) for column in zip(*sorted(counted.items()), strict=True))
    generator = np.random.default_rng(seed)
    batches = (generator.multinomial(size, counts / size, 500) for _ in range(RESAMPLES // 500))
    return np.vstack([2 * (draws @ outcomes.clip(0)) / (draws @ (outcomes >= 0) + size) for draws in batches])


def _middle(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975]).tolist()
    return low, high
