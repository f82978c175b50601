"""The sense vectors that both neural methods share, at four bits a number."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd_service.text.reading import Ints

_LEVELS = 16
_CHUNK = 256  # candidates unpacked at a time, which stay in the processor's cache
_STEP = 0.335  # in standard deviations: the even spacing that best fits a normal distribution
_PAIRS = (np.stack(np.divmod(np.arange(256), _LEVELS), 1) - (_LEVELS - 1) / 2).astype(np.float32)


def pack_vectors(vectors: NDArray[np.float32], kept: NDArray[np.bool_]) -> dict[str, NDArray[Any]]:
    """The `kept` rows, less their mean: it adds the same to every candidate's score."""
    centred = vectors[kept] - vectors[kept].mean(0)
    steps = _STEP * centred.std(0)
    codes = np.clip(np.floor(centred / steps) + _LEVELS // 2, 0, _LEVELS - 1).astype(np.uint8)
    return {"codes": codes[:, ::2] * _LEVELS + codes[:, 1::2], "steps": steps, "kept": kept}


class SenseVectors:
    def __init__(self, path: Path) -> None:
        with np.load(path) as tensors:
            self._codes, self._steps, self._kept = tensors["codes"], tensors["steps"], tensors["kept"]
        self._rows = np.cumsum(self._kept, dtype=np.int32) - 1

    def cosines(self, queries: NDArray[np.float32], owners: Ints, synsets: Ints) -> NDArray[np.float32]:
        """For each synset, its cosine with the unit query of its owner, up to a constant for each query.

        A synset without a vector scores as the average one.
        """
        cosines = np.empty(len(synsets), np.float32)
        for start in range(0, len(synsets), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            vectors = _PAIRS.take(self._codes[self._rows[synsets[chunk]]], axis=0).reshape(
                -1, len(self._steps)
            )
            cosines[chunk] = np.einsum("cd,cd->c", vectors, queries[owners[chunk]] * self._steps)
        cosines[~self._kept[synsets]] = 0
        return cosines
