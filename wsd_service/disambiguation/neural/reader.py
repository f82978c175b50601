"""One encoder pass over each window of a batch: a query vector and three decisions for every token."""

import functools
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, chain, pairwise
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from wsd_service.cores import usable_cores
from wsd_service.disambiguation.neural import layout
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Reading

CPU = "CPUExecutionProvider"
_CACHED_WORDS = 1 << 15


class Encoder:
    def __init__(self, graph: Path, tokenizer: Path, threads: int | None, provider: str = CPU) -> None:
        options = onnxruntime.SessionOptions()
        # One window a call and core: padded into one call, int8 answers would depend on the batch.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(
            graph,
            options,
            providers=[provider],
            disabled_optimizers=["SkipLayerNormFusion"],  # six times slower than the two operators it fuses
        )
        self._vocabulary = layout.Vocabulary(Tokenizer.from_file(str(tokenizer)))
        self._pieces = functools.lru_cache(_CACHED_WORDS)(self._vocabulary.pieces)
        self._pool = ThreadPoolExecutor(threads or usable_cores(), "encoder")

    def read(self, batch: Batch) -> Reading:
        """Its `state` holds each token's query: the sum of its pieces' vectors in sense space."""
        pieces = [self._pieces(word[: layout.MAX_WORD_CHARACTERS]) for word in batch.words]
        sizes = list(map(len, pieces))
        runs = [
            range(base + run.start, base + run.stop)
            for passage, (base, end) in zip(batch.passages, pairwise(batch.bounds), strict=True)
            if passage.words
            for run in layout.windows(sizes[base:end], passage.sentences[:-1])
        ]
        starts = np.fromiter(accumulate(sizes, initial=0), np.intp)
        ids = np.fromiter(chain.from_iterable(pieces), np.int64)
        cases = np.repeat(np.fromiter(map(layout.letter_case, batch.words), np.int64), sizes)
        output = np.empty((len(sizes), layout.OUTPUTS), np.float32)

        def encode(run: range) -> None:
            first, stop = starts[run.start], starts[run.stop]
            inputs = np.zeros((2, 1, stop - first + 2), np.int64)
            inputs[0, 0, 0], inputs[0, 0, -1] = self._vocabulary.opening, self._vocabulary.closing
            inputs[0, 0, 1:-1], inputs[1, 0, 1:-1] = ids[first:stop], cases[first:stop]
            states = self._session.run(None, {"pieces": inputs[0], "cases": inputs[1]})[0][0, 1:-1]
            output[run.start : run.stop] = sum_runs(states, starts[run.start : run.stop + 1] - first)

        # A short text stays in the caller's thread, so that it never queues behind a long one.
        list((map if len(runs) == 1 else self._pool.map)(encode, runs))
        output[:, layout.QUERY.stop :] /= np.array(sizes, np.float32)[:, None]
        return Reading(
            classes=_log_softmax(output[:, layout.CLASSES]),
            multiwords=_log_softmax(output[:, layout.LINKS]),
            names=np.exp(_log_softmax(output[:, layout.NAMES])[:, 1]),
            state=output[:, layout.QUERY],
        )


def sum_runs(rows: NDArray[np.float32], bounds: NDArray[np.intp]) -> NDArray[np.float32]:
    """The sum of rows `bounds[i]` to `bounds[i + 1]`. Most runs are one row, where `reduceat` is slow."""
    sums = rows[bounds[:-1]]
    for run in np.flatnonzero(np.diff(bounds) > 1).tolist():
        sums[run] = rows[bounds[run] : bounds[run + 1]].sum(0)
    return sums


def _log_softmax(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    normalised: NDArray[np.float32] = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return normalised
