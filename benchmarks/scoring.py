"""Scoring senses, labels and coreference, with scikit-learn as the peer for labels."""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from sklearn.metrics import classification_report, confusion_matrix

from benchmarks.harness import WSD_COMMAND, Bench, Case, Figure, command_seconds, once

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
_PEER_COMMAND = """
import csv, sys
from sklearn.metrics import classification_report, confusion_matrix
_, *rows = csv.reader(open(sys.argv[1]))
gold, predicted = zip(*rows)
print(classification_report(gold, predicted), confusion_matrix(gold, predicted))
"""


def cases(bench: Bench) -> Iterator[Case]:
    yield _labels_case(bench, 100)
    yield _labels_case(bench, 100_000)
    yield _senses_case("4 instances", SAMPLES / "tiny.gold.key.txt", SAMPLES / "tiny.system.key")
    key, response = SAMPLES / "story.key.conll", SAMPLES / "story.response.conll"
    command = ["score", "coref", str(key), str(response)]
    yield Case("score coref", "5 mentions", lambda wsd: wsd.score_coref(key, response), command)
    if bench.data:
        gold = bench.data / "raganato/ALL/ALL.gold.key.txt"
        yield _senses_case("ALL", gold, bench.data / "system-outputs/bem.key")


def figures(bench: Bench) -> Iterator[Figure]:
    gold, predicted, path = _labels(bench, 1_000_000)
    yield Figure(
        "a million labels, from lists",
        once(lambda: bench.facade.score_labels(gold, predicted)),
        "s",
        peer=once(lambda: _scikit_learn(gold, predicted)),
        peer_name="scikit-learn",
        higher_is_better=False,
    )
    yield Figure(
        "a million labels, from a file in a cold process",
        command_seconds(*WSD_COMMAND, "score", "labels", str(path)),
        "s",
        peer=command_seconds(sys.executable, "-c", _PEER_COMMAND, str(path)),
        peer_name="scikit-learn",
        higher_is_better=False,
    )
    if bench.data:
        pair = (
            str(bench.data / f"coreference/litbank.{name}.conll.gz") for name in ("key", "synthetic-response")
        )
        took = command_seconds(*WSD_COMMAND, "score", "coref", *pair, budget=3)
        yield Figure(
            "every coreference metric on LitBank, in a cold process", took, "s", higher_is_better=False
        )


def _senses_case(size: str, gold: Path, system: Path) -> Case:
    command = ["score", "senses", str(gold), str(system)]
    return Case("score senses", size, lambda wsd: wsd.score_senses(gold, system), command)


def _labels_case(bench: Bench, size: int) -> Case:
    gold, predicted, path = _labels(bench, size)
    return Case(
        "score labels",
        f"{size:,} labels",
        lambda wsd: wsd.score_labels(gold, predicted),
        ["score", "labels", str(path)],
        peer=lambda: _scikit_learn(gold, predicted),
        peer_name="scikit-learn",
    )


def _labels(bench: Bench, size: int) -> tuple[list[str], list[str], Path]:
    """Ten classes, four fifths of them predicted right, as lists and as a file."""
    generator, classes = random.Random(0), [f"class{number}" for number in range(10)]
    gold = generator.choices(classes, k=size)
    predicted = [label if generator.random() < 0.8 else generator.choice(classes) for label in gold]
    path = bench.scratch / f"labels-{size}.csv"
    path.write_text("gold,predicted\n" + "".join(f"{a},{b}\n" for a, b in zip(gold, predicted, strict=True)))
    return gold, predicted, path


def _scikit_learn(gold: list[str], predicted: list[str]) -> object:
    return classification_report(gold, predicted, zero_division=0), confusion_matrix(gold, predicted)
