"""Fit a linear model that chooses one row from each group of rows."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from wsd_service.disambiguation.groups import group_softmax, owners
from wsd_service.text.reading import Floats, Ints


def fit(
    features: csr_array | Floats,
    bounds: Ints,
    right: NDArray[np.bool_],
    penalty: float | Floats,
    *,
    offset: float | Floats = 0.0,
    importance: float | Floats = 1.0,
    iterations: int = 100,
) -> Floats:
    """The weights that make each group's `right` rows likeliest, under an L2 `penalty`.

    `offset` is added to each row's score; `importance` weighs each group.
    """
    group = owners(np.diff(bounds))
    importances = np.broadcast_to(importance, len(bounds) - 1)
    # Weights of common features move in smaller steps, which takes far fewer iterations.
    step = 1 / np.sqrt(0.1 * (features * features).sum(axis=0) + penalty)

    def loss_and_gradient(scaled: Floats) -> tuple[float, Floats]:
        weights = scaled * step
        scores = features @ weights.astype(features.dtype) + offset
        probabilities = group_softmax(scores.astype(np.float64), group, bounds)
        mass = np.bincount(group, probabilities * right) + 1e-30
        errors = (probabilities * (1 - right / mass[group]) * importances[group]).astype(features.dtype)
        loss = -importances @ np.log(mass) + 0.5 * (penalty * weights) @ weights
        return loss, (errors @ features + penalty * weights) * step

    options = {"maxiter": iterations, "maxcor": 5}
    best = minimize(loss_and_gradient, np.zeros(len(step)), jac=True, method="L-BFGS-B", options=options)
    fitted: Floats = best.x * step
    return fitted
