"""A classifier's labels, from lists or from a table, to their scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from operator import eq
from typing import NamedTuple
from unicodedata import normalize

import msgspec
import numpy as np
from numpy.typing import NDArray

from wsd_service.errors import InvalidInputError
from wsd_service.evaluation.problems import Problems
from wsd_service.evaluation.signature import digest, signature
from wsd_service.files import (
    BadRecord,
    TextFile,
    parse_fraction,
    read_columns,
    read_json_lines,
    strict,
    suffix,
)
from wsd_service.metrics.confidence import assess
from wsd_service.metrics.labels import NO_ANSWER, label_metrics
from wsd_service.types.scoring import Confidence, Fraction, Label, LabelScores

_ALIASES = {
    **dict.fromkeys(("true", "truth", "actual", "expected", "gold_label", "y_true"), "gold"),
    **dict.fromkeys(("pred", "prediction", "predicted_label", "y_pred"), "predicted"),
    **dict.fromkeys(("conf", "probability"), "confidence"),
}


class Labels(NamedTuple):
    source: str
    lines: Sequence[int] | None
    gold: list[str]
    predicted: list[str]
    confidence: NDArray[np.float64] | None

    def line(self, row: int) -> int | None:
        return None if self.lines is None else self.lines[row]


class _Row(msgspec.Struct, gc=False):
    gold: Label
    predicted: Label | None
    confidence: Fraction | None = None


def labels_from_lists(
    gold: Sequence[Label], predicted: Sequence[Label | None], confidence: Sequence[float | None] | None
) -> Labels:
    for name, values in (("predicted", predicted), ("confidence", confidence)):
        if values is not None and len(values) != len(gold):
            raise InvalidInputError(f"`{name}` has {len(values):,} items but `gold` has {len(gold):,}")
    answers = [NO_ANSWER if label is None else label for label in predicted]
    numbers = None if confidence is None else np.array(confidence, np.float64)
    return Labels("labels", None, _tidy(map(str, gold)), _tidy(map(str, answers)), numbers)


def read_labels(file: TextFile) -> Labels:
    """A table, or JSON Lines, with `gold`, `predicted` and perhaps `confidence`."""
    if suffix(file) in (".jsonl", ".ndjson"):
        lines, rows = [], []
        for line, row in strict(read_json_lines(file, _Row)):
            lines.append(line)
            rows.append(row)
        columns = (
            [row.gold for row in rows],
            [row.predicted for row in rows],
            [row.confidence for row in rows],
        )
        return labels_from_lists(*columns)._replace(source=file.name, lines=lines)
    table = read_columns(file, ["gold", "predicted"], ["confidence"], aliases=_ALIASES)
    gold, predicted = (_tidy(table.cells[name]) for name in ("gold", "predicted"))
    cells = table.cells.get("confidence")
    confidence = _fractions(file.name, table.lines, cells) if cells else None
    return Labels(file.name, table.lines, gold, predicted, confidence)


def score_labels(labels: Labels, precision: float, positive: str | None, zero_division: float) -> LabelScores:
    if not labels.gold:
        raise InvalidInputError(f"{labels.source}: there are no labels to score")
    pairs = Counter(zip(labels.gold, labels.predicted, strict=True))
    if any(not gold for gold, _ in pairs):
        raise _error(labels, labels.gold.index(""), "the gold label is empty")
    metrics = label_metrics(pairs, zero_division)
    if positive is not None and positive not in metrics.classes:
        raise InvalidInputError(f"`positive` is {positive!r}, which is none of the labels")
    return LabelScores(
        **msgspec.structs.asdict(metrics),
        confidence=_confidence(labels, precision, positive),
        signature=signature(
            data=digest(labels.gold), system=digest(labels.predicted), zero_division=zero_division
        ),
        problems=_problems(labels, list(metrics.classes)).found(),
    )


def _tidy(labels: Iterable[str]) -> list[str]:
    """Without the differences that nobody can see: outer spaces, and how an accent is encoded."""
    return list(map(cache(lambda label: normalize("NFC", label).strip()), labels))


def _error(labels: Labels, row: int, reason: str) -> InvalidInputError:
    line = labels.line(row)
    return (
        BadRecord(labels.source, line, reason).error() if line else InvalidInputError(f"item {row}: {reason}")
    )


def _fractions(name: str, lines: Sequence[int], cells: list[str]) -> NDArray[np.float64]:
    """NaN stands for an empty cell."""
    with suppress(ValueError):
        plain = np.fromiter(map(float, cells), np.float64, len(cells))
        if ((plain >= 0) & (plain <= 1)).all():
            return plain
    values = []
    for line, cell in zip(lines, cells, strict=True):
        try:
            values.append(parse_fraction(cell) if cell.strip() else np.nan)
        except ValueError as error:
            raise BadRecord(name, line, f"confidence {error}").error() from None
    return np.array(values)


def _confidence(labels: Labels, precision: float, positive: str | None) -> Confidence | None:
    if labels.confidence is None or np.isnan(labels.confidence).all():
        return None
    size = len(labels.gold)
    counted = np.fromiter(map(bool if positive is None else positive.__eq__, labels.predicted), bool, size)
    if len(lacking := np.flatnonzero(counted & np.isnan(labels.confidence))):
        raise _error(labels, lacking[0], "this answer has no confidence, but others have")
    if not counted.any():
        return None
    right = np.fromiter(map(eq, labels.gold, labels.predicted), bool, size)
    wanted = None if positive is None else labels.gold.count(positive)
    return assess(labels.confidence[counted], right[counted], size, precision, wanted)


def _problems(labels: Labels, classes: list[str]) -> Problems:
    problems = Problems()
    if NO_ANSWER in labels.predicted:
        for row, label in enumerate(labels.predicted):
            if label == NO_ANSWER:
                problems.add("no_answer", labels.source, labels.line(row), labels.gold[row])
    spellings = Counter(map(_plainest, classes))
    similar = {label for label in classes if spellings[_plainest(label)] > 1}
    for row, pair in enumerate(zip(labels.gold, labels.predicted, strict=True) if similar else ()):
        for label in pair:
            if label in similar:
                similar.remove(label)
                problems.add("similar_labels", labels.source, labels.line(row), label)
    return problems


def _plainest(label: str) -> str:
    return normalize("NFKC", label).casefold().removesuffix(".0").removesuffix(".")
