"""What a target is compared with its senses by: its own context, its other uses, and its document's topic."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from wsd_service.disambiguation.groups import owners, ranges
from wsd_service.disambiguation.neural.reader import sum_runs
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.text.passage import Batch
from wsd_service.text.reading import NOUN, OTHER, PROPER, Ints, Reading

VIEWS = ("context", "other uses", "topic")
Vectors = NDArray[np.float32]


def target_queries(batch: Batch, reading: Reading, candidates: Candidates) -> Vectors:
    """Targets by VIEWS by dimensions. None depends on which other targets were asked for."""
    sizes = candidates.stop - candidates.first
    own = sum_runs(reading.state[ranges(candidates.first, sizes)], np.cumsum([0, *sizes]))
    split = candidates.particle >= 0
    own[split] += reading.state[candidates.particle[split]]
    own = _unit(own)

    classes = reading.classes.argmax(1)
    words = _unit(reading.state)
    elsewhere = _other_uses(batch, words, classes, candidates.first)
    elsewhere[split | (sizes > 1)] = 0
    nouns = (classes == NOUN) | (classes == PROPER)
    # The added count keeps a topic of few nouns from weighing as much as a whole document's.
    topics = np.stack(
        [words[a:b][nouns[a:b]].sum(0) / np.float32(nouns[a:b].sum() + 10) for a, b in pairwise(batch.bounds)]
    )
    return np.stack([own, _unit(own + elsewhere), topics[candidates.passage]], 1)


def _other_uses(batch: Batch, words: Vectors, classes: Ints, tokens: Ints) -> Vectors:
    """For each of `tokens`, the sum over the same word in its document's other sentences."""
    stems = [word.lower().removesuffix("s") for word in batch.words]
    numbers: dict[tuple[int, int, str], int] = {}
    keys = zip(owners(np.diff(batch.bounds)).tolist(), classes.tolist(), stems, strict=True)
    word_ids = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    sentence_ids = word_ids * len(batch.sentences) + owners(np.diff(batch.sentences))
    sums: Vectors = _group_sums(words, word_ids, tokens) - _group_sums(words, sentence_ids, tokens)
    sums[classes[tokens] == OTHER] = 0
    return sums


def _group_sums(rows: Vectors, groups: Ints, wanted: Ints) -> Vectors:
    """For each wanted row, the sum of all rows of its group."""
    _, dense, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return sum_runs(rows[np.argsort(dense, kind="stable")], np.concatenate(([0], sizes.cumsum())))[
        dense[wanted]
    ]


def _unit(rows: Vectors) -> Vectors:
    unit: Vectors = rows / np.sqrt(np.einsum("rd,rd->r", rows, rows) + np.float32(1e-12))[:, None]
    return unit
