"""Word classes from a small convolutional network.

Weights and activations are whole numbers, held as floats for the sake of BLAS. Their sums are exact in
any order, so a sentence's classes never depend on its batch or on the processor.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints, log_softmax
from wsd_service.text.storage import load_weights, unpack_names
from wsd_service.text.vocabulary import CACHED_WORDS, Vocabulary

WEIGHTS = Path(__file__).with_name("tagger.npz")
WIDTHS = (5, 3, 1)
REACH = sum(width // 2 for width in WIDTHS)  # tokens seen on each side, and the gap between sentences
ACTIVATION_SCALE = 16
ACTIVATION_LIMIT = 255
LOWER, MIXED, HEADLINE = range(3)
_BLOCK = 512


def word_features(word: str, vocabulary: Vocabulary) -> list[str]:
    """What the network knows about a word; the same number of features for each."""
    form = vocabulary.form(word)
    plain = form.plain
    return [f"w{plain}", f"3{plain[-3:]}", f"2{plain[-2:]}", f"s{_shape(word)}", *vocabulary.describe(form)]


def _shape(word: str) -> str:
    if not word.isalpha():
        kinds = (
            "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c if c.isascii() else "*"
            for c in word[:12]
        )
        return "".join(dict.fromkeys(kinds))[:3] + "~"
    return ("x" if word.islower() else "X" if word.isupper() else "Xx") + str(min(len(word), 4))


def letter_cases(batch: Batch) -> Ints:
    """For each token, how its sentence uses capitals: LOWER, MIXED or HEADLINE."""
    cases = []
    for first, stop in zip(batch.sentences, batch.sentences[1:], strict=False):
        # Headlines leave their short words in lower case.
        words = batch.words[first:stop]
        capitals = sum([word[0].isupper() for word in words])
        headline = capitals > 2 and not any(len(word) > 3 and word[0].islower() for word in words)
        cases.append(HEADLINE if headline else MIXED if capitals else LOWER)
    return np.repeat(np.array(cases, np.intp), np.diff(batch.sentences))


def spaced_positions(sentences: Sequence[int]) -> Ints:
    """Where each token lies once REACH empty rows stand before, between and after the sentences."""
    gaps = np.repeat(np.arange(1, len(sentences)) * REACH, np.diff(sentences))
    return np.arange(sentences[-1]) + gaps


class Tagger:
    def __init__(self, vocabulary: Vocabulary, weights: Mapping[str, NDArray[Any]] | None = None) -> None:
        weights = weights or load_weights(WEIGHTS)
        self._vocabulary = vocabulary
        self._rows = {name: row for row, name in enumerate(unpack_names(weights["features"]))}
        self._embeddings = weights["embeddings"]
        self._cases = weights["cases"]
        self._layers = [
            (weights[f"kernel{n}"].astype(np.float32), weights[f"bias{n}"], weights[f"scale{n}"])
            for n in range(len(WIDTHS))
        ]
        self._word_rows = lru_cache(CACHED_WORDS)(self._find_rows)

    def _find_rows(self, word: str) -> list[int]:
        return [self._rows.get(feature, 0) for feature in word_features(word, self._vocabulary)]

    def classes(self, batch: Batch) -> Floats:
        """The log-probabilities of the six word classes, for each token."""
        distinct, numbers = batch.distinct
        rows = np.array([self._word_rows(word) for word in distinct])
        vectors = self._embeddings[rows].sum(axis=1, dtype=np.int16)
        positions = spaced_positions(batch.sentences)
        stream = np.zeros((positions[-1] + 1 + REACH, vectors.shape[1]), np.int16)
        stream[positions] = vectors[numbers] + self._cases[letter_cases(batch)]
        starts = range(0, len(stream) - 2 * REACH, _BLOCK)
        logits = np.concatenate([self._forward(stream[at : at + _BLOCK + 2 * REACH]) for at in starts])
        return log_softmax(logits[positions - REACH] / ACTIVATION_SCALE)

    def _forward(self, stream: Ints) -> Floats:
        values: Floats = stream.astype(np.float32)
        for width, (kernel, bias, scale) in zip(WIDTHS, self._layers, strict=True):
            length = len(values) - width + 1
            values = np.concatenate([values[at : at + length] for at in range(width)], axis=1) @ kernel
            values = values * scale + bias
            if width > 1:
                values = np.minimum(np.maximum(np.rint(values), 0), ACTIVATION_LIMIT)
        return values
