"""Scores of senses, labels and coreference. Every figure is a fraction from 0 to 1."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Fraction = Annotated[float, Meta(ge=0, le=1)]
Label = str | int | bool
Keys = dict[str, str | list[str]]  # by instance id
Mention = str | int | tuple[int | str, ...]  # any name, or a span such as [start, end]
Clusters = list[list[Mention]]

ProblemKind = Literal[
    "skipped_line",
    "duplicate_id",
    "unknown_id",
    "unknown_key",
    "no_answer",
    "duplicate_sentence",
    "no_gold",
    "no_text",
    "similar_labels",
    "unbalanced_bracket",
    "repeated_mention",
    "duplicate_document",
    "unknown_document",
    "missing_document",
    "different_length",
]


class Occurrence(Struct):
    """Where a problem is. Data that came from no file has no line."""

    line: int | None
    value: str


class Problem(Struct):
    """One kind of fault in one input, what scoring did about it, and its first occurrences."""

    kind: ProblemKind
    file: str
    message: str
    count: int
    occurrences: list[Occurrence]


class Scores(Struct):
    """Precision, recall and their harmonic mean."""

    precision: float
    recall: float
    f1: float


class CurvePoint(Struct):
    """What remains when answers less confident than `threshold` are withheld."""

    threshold: float
    precision: float
    recall: float
    coverage: float


class CalibrationBin(Struct):
    """Answers of similar confidence: their number, mean confidence and share that is right."""

    count: int
    confidence: float
    accuracy: float


class Confidence(Struct):
    """How far confidences can be trusted.

    `ece` is the expected calibration error over ten equal bins. `precision_at_60` is for the most confident
    60% of instances. `at_precision` is the point of most recall that reaches `requested_precision`, if any.
    """

    ece: float
    precision_at_60: float | None
    requested_precision: float
    at_precision: CurvePoint | None
    curve: list[CurvePoint]
    calibration: list[CalibrationBin]


class Difference(Struct):
    """One system's F1 minus another's, with a paired bootstrap interval and a two-sided p-value."""

    delta: float
    ci95: tuple[float, float]
    p_value: float


class Slice(Scores):
    """Scores on some instances. `correct` is fractional where several answers share the credit."""

    instances: int
    answered: int
    correct: float


class LemmaCost(Struct):
    """How much of the credit for one lemma's instances a system lost."""

    lemma: str
    pos: str | None
    instances: int
    lost: float


class Meaning(Struct):
    """A key, with its definition if WordNet 3.0 has it."""

    key: str
    definition: str | None


class Mistake(Struct):
    """A wrong or missing answer. `sentence[start:end]` is the word, where the text is known."""

    id: str
    lemma: str
    gold: list[Meaning]
    chosen: list[Meaning]
    confidence: float | None
    sentence: str | None
    start: int | None
    end: int | None


class SystemScore(Slice):
    """One system's senses, by the standard rule.

    `macro` weighs every lemma alike, `macro_by_sense` every gold sense. `by_rank` has `first` for instances
    where WordNet's first sense is right and `not_first` for the rest. `errors` is a seeded sample.
    """

    ci95: tuple[float, float]
    vs_mfs: Difference
    macro: Scores
    macro_by_sense: Scores
    by_pos: dict[str, Slice]
    by_dataset: dict[str, Slice]
    by_senses: dict[str, Slice]
    by_rank: dict[str, Slice]
    costly_lemmas: list[LemmaCost]
    confidence: Confidence | None
    errors: list[Mistake]


class SenseScores(SystemScore):
    """A key file's scores, beside those of the most frequent sense and of the system it is held against."""

    mfs: SystemScore
    against: SystemScore | None
    vs_against: Difference | None
    signature: str
    problems: list[Problem]


class ClassScores(Scores):
    """One label against all others."""

    support: int
    tp: int
    fp: int
    fn: int
    tn: int


class Baselines(Struct):
    """Accuracy of always giving the commonest label, and as expected of guessing.

    `random` guesses evenly among the gold labels, and `stratified` by their frequency.
    """

    majority: float
    random: float
    stratified: float
    majority_label: str
    majority_macro_f1: float


class LabelMetrics(Struct):
    """`confusion[gold][predicted]` leaves out zeros; an empty prediction is no answer."""

    instances: int
    accuracy: float
    error_rate: float
    classes: dict[str, ClassScores]
    micro: Scores
    macro: Scores
    weighted: Scores
    confusion: dict[str, dict[str, int]]
    baselines: Baselines


class LabelScores(LabelMetrics):
    """A classifier's scores beside the baselines."""

    confidence: Confidence | None
    signature: str
    problems: list[Problem]


class CountedScores(Scores):
    """Scores with the sums behind them: recall's numerator and denominator, then precision's.

    BLANC has those of coreference links, then those of non-coreference links.
    """

    counts: list[float]


class CorefMetrics(Struct):
    """`mentions` scores finding the mentions at all; `conll` is the mean F1 of MUC, B³ and CEAFe."""

    documents: int
    mentions: CountedScores
    metrics: dict[str, CountedScores]
    conll: float


class CorefScores(CorefMetrics):
    """Coreference scores, summed over documents as the reference scorer sums them."""

    signature: str
    problems: list[Problem]
