"""One encoder pass over each window of a batch: a query vector and three decisions for every token."""

import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, chain, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from wsd_service.cores import usable_cores
from wsd_service.disambiguation.neural import layout
from wsd_service.disambiguation.neural.session import CPU, open_session
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Ints, Reading, log_softmax

_CACHED_WORDS = 1 << 15


class Encoder:
    def __init__(self, graph: Path, tokenizer: Path, threads: int | None, provider: str = CPU) -> None:
        self._session = open_session(graph, provider)
        self._vocabulary = layout.Vocabulary(Tokenizer.from_file(str(tokenizer)))
        self._pieces = functools.lru_cache(_CACHED_WORDS)(self._vocabulary.pieces)
        self._threads = threads or usable_cores()
        self._pool = ThreadPoolExecutor(self._threads, "encoder")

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
            bounds = starts[run.start : run.stop + 1] - first
            output[run.start : run.stop] = sum_runs(states, bounds[:-1], bounds[1:])

        self._share(encode, runs)
        output[:, layout.QUERY.stop :] /= np.array(sizes, np.float32)[:, None]
        return Reading(
            classes=log_softmax(output[:, layout.CLASSES]),
            multiwords=log_softmax(output[:, layout.LINKS]),
            names=np.exp(log_softmax(output[:, layout.NAMES])[:, 1]),
            state=output[:, layout.QUERY],
        )

    def _share(self, encode: Callable[[range], None], runs: list[range]) -> None:
        """The caller works too, and waits for no helper that is still busy with another text."""
        waiting = iter(runs)

        def work() -> None:
            for run in waiting:
                encode(run)

        helpers = [self._pool.submit(work) for _ in range(min(self._threads, len(runs)) - 1)]
        try:
            work()
        finally:
            runs.clear()  # after an interrupt, the helpers stop too
        for helper in helpers:
            if not helper.cancel():
                helper.result()


def sum_runs(rows: NDArray[np.float32], firsts: Ints, stops: Ints) -> NDArray[np.float32]:
    """The sum of each run of rows. Most are one row, where `reduceat` is slow."""
    sums = rows[firsts]
    for run in np.flatnonzero(stops - firsts > 1).tolist():
        sums[run] = rows[firsts[run] : stops[run]].sum(0)
    return sums
