"""A small sentence encoder, on ONNX Runtime."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from wsd_service.semantics.linking.model import GRAPH, TOKENIZER
from wsd_service.text.reading import Ints

Vectors = NDArray[np.float32]
_MOST_PIECES = 128


class Encoding(NamedTuple):
    """A state for each word piece, and the characters of that piece."""

    states: Vectors
    starts: Ints
    ends: Ints


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)

    def encode(self, text: str) -> Encoding:
        """One text a call: padded into a batch, its int8 result would depend on the others."""
        pieces = self._tokenizer.encode(text)
        ids = np.array([pieces.ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        starts, ends = np.array(pieces.offsets).T
        starts[-1] = ends[-1] = ends.max()  # The closing marker has no characters.
        return Encoding(self._session.run(None, inputs)[0][0], starts, ends)

    def embed(self, text: str) -> Vectors:
        return unit(self.encode(text).states.mean(0))


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    return scaled
