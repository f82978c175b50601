"""`wsd tag` from start to exit, as workers and corpus grow. WSD_METHOD picks the method."""

import os
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.harness import WSD_COMMAND, Bench, Figure
from wsd_service import resources
from wsd_service.corpora.semcor import read_semcor

# Some twenty seconds for one worker, so that starting counts for little, as it does in real use.
WORDS = {"neural": 150_000, "large": 20_000}
WORDS_OTHERWISE = 1_000_000
SENTENCES_EACH = 5


class Run(NamedTuple):
    seconds: float
    megabytes: float


def _paragraphs(bench: Bench) -> Iterator[str]:
    for document in read_semcor(resources.corpus("semcor", bench.facade.parts.settings), "train"):
        for first in range(0, len(document.sentences), SENTENCES_EACH):
            sentences = document.sentences[first : first + SENTENCES_EACH]
            yield " ".join(word for sentence in sentences for token in sentence for word in token.words)


def _corpus(bench: Bench, words: int) -> Path:
    """SemCor's text, up to that many words; punctuation does not count."""
    path = bench.scratch / f"corpus-{words}.txt"
    with path.open("w", encoding="utf-8") as file:
        for paragraph in cycle(_paragraphs(bench)):
            kept = []
            for token in paragraph.split():
                words -= any(map(str.isalnum, token))
                kept.append(token)
                if not words:
                    break
            file.write(" ".join(kept) + "\n\n")
            if not words:
                break
    return path


def _tag(corpus: Path, workers: int) -> Run:
    """Memory is the driver's peak, sampled: with one worker it is the only process."""
    output = corpus.with_suffix(".jsonl")
    command = [*WSD_COMMAND, "tag", corpus, "--output", output, "--workers", str(workers)]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stderr=subprocess.PIPE, env=os.environ | {"WSD_THREADS": "1"}) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        if process.returncode:
            raise RuntimeError(process.stderr.read().decode())
    output.unlink()
    return Run(seconds, peak / 1e6)


def figures(bench: Bench) -> Iterable[Figure]:
    method = bench.facade.parts.settings.method
    words = WORDS.get(method, WORDS_OTHERWISE)
    bench.facade.disambiguate("This builds whatever the cache lacks.")
    small, large = _corpus(bench, words // 10), _corpus(bench, words)
    tenth, one, two = _tag(small, 1), _tag(large, 1), _tag(large, 2)
    name = f"wsd tag, {method}, {words:,} words"
    yield Figure(f"{name}, one worker", words / one.seconds, "words/s")
    yield Figure(f"{name}, two workers", words / two.seconds, "words/s", words / one.seconds, "one worker")
    yield Figure(f"{name}, peak memory of one worker", one.megabytes, "MB", higher_is_better=False)
    for what, ratio in (("time", one.seconds / tenth.seconds), ("memory", one.megabytes / tenth.megabytes)):
        yield Figure(f"{name}, {what} against a tenth of them", ratio, "times", higher_is_better=False)
