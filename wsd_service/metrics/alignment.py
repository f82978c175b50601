"""The best one-to-one alignment of two sets, given the few pairs that have anything in common."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

from wsd_service.errors import TooLargeError

Ints = NDArray[np.int64]
# The solver can loop for ever on rounding errors; whole numbers have none.
_SCALE = 2**32
MOST_TANGLED_PAIRS = 100_000


def best_total(rows: Ints, columns: Ints, weights: NDArray[np.float64]) -> float:
    """The greatest sum of weights over pairs that share no row and no column."""
    if not len(rows):
        return 0.0
    size = rows.max() + columns.max() + 2
    graph = csr_array((weights, (rows, columns + rows.max() + 1)), shape=(size, size))
    component = connected_components(graph, directed=False)[1][rows]
    sizes = np.bincount(component)
    if sizes.max() > MOST_TANGLED_PAIRS:
        raise TooLargeError(
            f"{sizes.max():,} overlapping pairs of clusters form one tangle in a document; "
            f"CEAF aligns at most {MOST_TANGLED_PAIRS:,}"
        )
    # The solver slows down faster than its input grows, so it gets whole components in small batches.
    batch = (np.cumsum(sizes) // 500)[component]
    order = np.argsort(batch, kind="stable")
    batches = np.split(order, np.flatnonzero(np.diff(batch[order])) + 1)
    return sum(_solve(rows[pairs], columns[pairs], weights[pairs]) for pairs in batches)


def _solve(rows: Ints, columns: Ints, weights: NDArray[np.float64]) -> float:
    rows, columns = (np.unique(ids, return_inverse=True)[1] for ids in (rows, columns))
    # Each row also has a column of its own, worth nothing, so that a full matching exists.
    spare = np.arange(rows.max() + 1)
    places = np.append(rows, spare), np.append(columns, columns.max() + 1 + spare)
    worth = np.append(weights, np.zeros(len(spare)))
    costs = csr_array((1 + np.round((worth.max() - worth) * _SCALE), places))
    chosen = min_weight_full_bipartite_matching(costs)[1]
    return float(weights[chosen[rows] == columns].sum())
