"""Results as people read them: the same tables for a terminal and for the HTML report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wsd_service.lexicon import POS_NAMES
from wsd_service.types.evaluation import Report
from wsd_service.types.scoring import (
    Confidence,
    CorefScores,
    Difference,
    LabelScores,
    Problem,
    Scores,
    SenseScores,
    Slice,
    SystemScore,
)

_PRF = ("Precision", "Recall", "F1")
_MOST_CONFUSED_LABELS = 20
_METRIC_NAMES = {"pairwise": "Pairwise", "bcubed": "B³", "ceafm": "CEAFm", "ceafe": "CEAFe"}
_GROUP_NAMES = dict([*POS_NAMES.items(), ("first", "first sense"), ("not_first", "another sense")])


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass
class Summary:
    title: str
    signature: str
    problems: list[Problem]
    tables: list[Table]  # the first is the headline
    notes: list[str] = field(default_factory=list)
    systems: Mapping[str, SystemScore] = field(default_factory=dict)
    confidences: Mapping[str, Confidence] = field(default_factory=dict)
    bars: Mapping[str, float] = field(
        default_factory=dict
    )  # the headline figures, where there are no systems


def of_report(report: Report) -> Summary:
    title = f"{report.dataset}: {report.instances:,} instances{', from raw text' if report.raw else ''}"
    return _of_systems(title, report.systems, report.signature, report.problems, report.notes)


def of_senses(scores: SenseScores, name: str, other_name: str) -> Summary:
    systems = {"mfs": scores.mfs, name: scores} | ({other_name: scores.against} if scores.against else {})
    summary = _of_systems(
        f"{name}: {scores.instances:,} instances", systems, scores.signature, scores.problems, []
    )
    if scores.vs_against:
        row = [f"{name} minus {other_name}", *_difference(scores.vs_against)]
        summary.tables.insert(1, Table("Paired bootstrap", ["Systems", "F1", "95% interval", "p"], [row]))
    return summary


def of_labels(scores: LabelScores) -> Summary:
    baselines = scores.baselines
    bars = {
        "system": scores.accuracy,
        f"majority ({baselines.majority_label})": baselines.majority,
        "random": baselines.random,
        "random, by frequency": baselines.stratified,
    }
    accuracies = [[name, _percent(value), _percent(1 - value)] for name, value in bars.items()]
    classes = [
        [label, *_prf(each), *(f"{count:,}" for count in (each.support, each.tp, each.fp, each.fn, each.tn))]
        for label, each in scores.classes.items()
    ]
    averages = [[name, *_prf(getattr(scores, name))] for name in ("micro", "macro", "weighted")]
    confidences = {"system": scores.confidence} if scores.confidence else {}
    tables = [
        Table("Accuracy", ["System", "Accuracy", "Error rate"], accuracies),
        Table("Classes", ["Label", *_PRF, "Support", "TP", "FP", "FN", "TN"], classes),
        Table("Averages", ["Average", *_PRF], averages),
        _confusion(scores.confusion),
        *_confidence_table(confidences),
    ]
    title = f"{scores.instances:,} labels"
    return Summary(title, scores.signature, scores.problems, tables, confidences=confidences, bars=bars)


def of_coref(scores: CorefScores) -> Summary:
    named = {_METRIC_NAMES.get(name, name.upper()): each for name, each in scores.metrics.items()}
    rows = [[name, *_prf(each)] for name, each in {"Mentions": scores.mentions, **named}.items()]
    table = Table(
        "Coreference", ["Metric", *_PRF], [*rows, ["CoNLL average", "", "", _percent(scores.conll)]]
    )
    bars = {name: each.f1 for name, each in named.items()} | {"CoNLL average": scores.conll}
    title = f"{scores.documents:,} document{'s' * (scores.documents != 1)}"
    return Summary(title, scores.signature, scores.problems, [table], bars=bars)


def _of_systems(
    title: str, systems: Mapping[str, SystemScore], signature: str, problems: list[Problem], notes: list[str]
) -> Summary:
    rows = [
        [
            name,
            *_prf(each),
            _percent(each.macro.f1),
            *(("", "", "") if name == "mfs" else _difference(each.vs_mfs)),
        ]
        for name, each in systems.items()
    ]
    confidences = {name: each.confidence for name, each in systems.items() if each.confidence}
    breakdowns = (
        ("by_pos", "Part of speech"),
        ("by_dataset", "Data set"),
        ("by_senses", "Number of senses"),
        ("by_rank", "Gold sense"),
    )
    tables = [
        Table(
            "Against the most frequent sense",
            ["System", *_PRF, "Macro F1", "vs mfs", "95% interval", "p"],
            rows,
        ),
        *_confidence_table(confidences),
        *(
            _breakdown(heading, {name: getattr(each, by) for name, each in systems.items()})
            for by, heading in breakdowns
        ),
    ]
    return Summary(
        title, signature, problems, [table for table in tables if table.rows], notes, systems, confidences
    )


def costly_lemmas(name: str, system: SystemScore) -> Table:
    rows = [
        [each.lemma, each.pos or "", f"{each.instances:,}", f"{round(each.lost, 1):g}"]
        for each in system.costly_lemmas
    ]
    return Table(f"Lemmas that cost {name} most", ["Lemma", "Part of speech", "Instances", "Lost"], rows)


def _breakdown(heading: str, systems: Mapping[str, Mapping[str, Slice]]) -> Table:
    rows = [
        [
            group if heading == "Data set" else _GROUP_NAMES.get(group, group),
            f"{part.instances:,}",
            *(_percent(parts[group].f1) for parts in systems.values()),
        ]
        for group, part in systems["mfs"].items()
    ]
    return Table(f"F1 by {heading.lower()}", [heading, "Instances", *systems], rows)


def _confidence_table(confidences: Mapping[str, Confidence]) -> list[Table]:
    if not confidences:
        return []
    wanted = next(iter(confidences.values())).requested_precision
    rows = [
        [
            name,
            f"{each.ece:.3f}",
            "" if each.precision_at_60 is None else _percent(each.precision_at_60),
            *(
                (f"{point.threshold:.4g}", _percent(point.recall))
                if (point := each.at_precision)
                else ("none", "")
            ),
        ]
        for name, each in confidences.items()
    ]
    headings = [
        "System",
        "Calibration error",
        "Precision, surest 60%",
        f"Threshold for P {100 * wanted:g}",
        "Its recall",
    ]
    return [Table("Confidence", headings, rows)]


def _confusion(confusion: dict[str, dict[str, int]]) -> Table:
    columns = sorted(confusion.keys() | {label for row in confusion.values() for label in row})
    if len(columns) <= _MOST_CONFUSED_LABELS:
        rows = [[gold, *(f"{row.get(label, 0):,}" for label in columns)] for gold, row in confusion.items()]
        return Table(
            "Confusion matrix", ["Gold \\ predicted", *(label or "(none)" for label in columns)], rows
        )
    errors = [
        (count, gold, label)
        for gold, row in confusion.items()
        for label, count in row.items()
        if label != gold
    ]
    worst = sorted(errors, key=lambda error: -error[0])[:_MOST_CONFUSED_LABELS]
    rows = [[gold, label or "(none)", f"{count:,}"] for count, gold, label in worst]
    return Table("Commonest confusions", ["Gold", "Predicted", "Count"], rows)


def _percent(value: float) -> str:
    return f"{100 * value:.1f}"


def _prf(scores: Scores) -> list[str]:
    return [_percent(value) for value in (scores.precision, scores.recall, scores.f1)]


def _difference(difference: Difference) -> tuple[str, str, str]:
    delta, low, high = (f"{100 * value:+.1f}" for value in (difference.delta, *difference.ci95))
    return delta, f"{low} to {high}", "<0.001" if difference.p_value < 0.001 else f"{difference.p_value:.3f}"
