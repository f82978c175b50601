"""Sums and choices within consecutive groups of a flat array, such as each target's candidates."""

import numpy as np

from wsd_service.text.reading import Floats, Ints


def owners(sizes: Ints) -> Ints:
    """Each item's group."""
    return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The ranges of these starts and sizes, end to end."""
    items: Ints = np.repeat((starts - (np.cumsum(sizes) - sizes)).astype(np.int32), sizes)
    items += np.arange(len(items), dtype=np.int32)
    return items


def group_softmax(logits: Floats, group: Ints, bounds: Ints) -> Floats:
    """Probabilities that sum to 1 in each group. No group is empty."""
    powers = np.exp(logits - np.maximum.reduceat(logits, bounds[:-1])[group])
    probabilities: Floats = powers / np.bincount(group, powers)[group]
    return probabilities
