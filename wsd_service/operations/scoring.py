"""Anyone's senses, labels or coreference, scored."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from wsd_service.files import SOURCE_TYPES, Source, TextFile, read_text
from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.types.scoring import Clusters, CorefScores, Fraction, Keys, Label, LabelScores, SenseScores

if TYPE_CHECKING:
    KeysInput = Source | Mapping[str, str | Sequence[str]]
    ClustersInput = Source | Sequence[Sequence[Any]] | Mapping[str, Sequence[Sequence[Any]]]

ZeroDivision = Literal[0, 1]
DEFAULT_PRECISION = 0.9
DEFAULT_ERRORS = 20


def require_one(request: Request, *names: str) -> None:
    """For `__post_init__`: exactly one of these fields must be given."""
    if sum(getattr(request, name) is not None for name in names) != 1:
        raise ValueError(f"give exactly one of {', '.join(f'`{name}`' for name in names)}")


class SenseOptions(Request, kw_only=True):
    """`precision` is the one to find a threshold for; `errors` is how many to show for each system."""

    precision: Fraction = DEFAULT_PRECISION
    errors: Annotated[int, Meta(ge=0, le=10_000)] = DEFAULT_ERRORS
    seed: Annotated[int, Meta(ge=0)] | None = None


class ScoreSensesRequest(SenseOptions):
    """Each side as keys by instance id, or as a key file. The XML in `data` gives errors their sentences."""

    gold: Keys | None = None
    predicted: Keys | None = None
    against: Keys | None = None
    gold_file: TextFile | None = None
    predicted_file: TextFile | None = None
    against_file: TextFile | None = None
    data: TextFile | None = None

    def __post_init__(self) -> None:
        require_one(self, "gold", "gold_file")
        require_one(self, "predicted", "predicted_file")
        if self.against is not None:
            require_one(self, "against", "against_file")


class ScoreLabelsRequest(Request):
    """Lists of equal length, or a `file` with those columns. A null prediction is no answer."""

    gold: list[Label] | None = None
    predicted: list[Label | None] | None = None
    confidence: list[Fraction | None] | None = None
    file: TextFile | None = None
    precision: Fraction = DEFAULT_PRECISION
    positive: Label | None = None
    zero_division: ZeroDivision = 0

    def __post_init__(self) -> None:
        require_one(self, "gold", "file")
        require_one(self, "predicted", "file")
        if self.confidence is not None:
            require_one(self, "confidence", "file")


class ScoreCorefRequest(Request):
    """Each side as one document's clusters, as clusters by document name, or as a file."""

    key: Clusters | dict[str, Clusters] | None = None
    response: Clusters | dict[str, Clusters] | None = None
    key_file: TextFile | None = None
    response_file: TextFile | None = None
    zero_division: ZeroDivision = 0

    def __post_init__(self) -> None:
        require_one(self, "key", "key_file")
        require_one(self, "response", "response_file")


SCORE_SENSES = Operation(
    "scoring", "POST", "/v1/score/senses", ScoreSensesRequest, SenseScores, "Score a system's sense keys"
)
SCORE_LABELS = Operation(
    "scoring", "POST", "/v1/score/labels", ScoreLabelsRequest, LabelScores, "Score a classifier's labels"
)
SCORE_COREF = Operation(
    "scoring", "POST", "/v1/score/coref", ScoreCorefRequest, CorefScores, "Score coreference clusters"
)


class Scoring(Caller):
    """Anyone's senses, labels or coreference, scored. Files are read here, on the caller's side."""

    def score_senses(
        self,
        gold: "KeysInput",
        predicted: "KeysInput",
        against: "KeysInput | None" = None,
        *,
        data: Source | None = None,
        precision: float = DEFAULT_PRECISION,
        errors: int = DEFAULT_ERRORS,
        seed: int | None = None,
    ) -> SenseScores:
        """Score a key file, or keys by instance id, beside the first sense and perhaps another system."""
        return self._call(
            SCORE_SENSES,
            **_data_or_files(gold=gold, predicted=predicted, against=against),
            data=None if data is None else read_text(data),
            precision=precision,
            errors=errors,
            seed=seed,
        )

    def score_labels(
        self,
        gold: Source | Iterable[Label],
        predicted: Iterable[Label | None] | None = None,
        confidence: Iterable[float | None] | None = None,
        *,
        precision: float = DEFAULT_PRECISION,
        positive: Label | None = None,
        zero_division: int = 0,
    ) -> LabelScores:
        """Score sequences of labels, or one file with those columns, beside the baselines.

        The curve covers every answer, or with `positive` only the answers that give that label.
        """
        given = {"file": read_text(gold)} if isinstance(gold, SOURCE_TYPES) else {"gold": _listed(gold)}
        return self._call(
            SCORE_LABELS,
            **given,
            predicted=_listed(predicted),
            confidence=_listed(confidence),
            precision=precision,
            positive=positive,
            zero_division=zero_division,
        )

    def score_coref(
        self, key: "ClustersInput", response: "ClustersInput", *, zero_division: int = 0
    ) -> CorefScores:
        """Score CoNLL-2012 or JSON files, one document's clusters, or clusters by document name."""
        return self._call(
            SCORE_COREF, **_data_or_files(key=key, response=response), zero_division=zero_division
        )


def _data_or_files(**given: object) -> dict[str, object]:
    return dict(
        (f"{name}_file", read_text(value)) if isinstance(value, SOURCE_TYPES) else (name, value)
        for name, value in given.items()
    )


def _listed(values: Iterable[object] | None) -> object:
    """NumPy arrays and pandas columns hold scalars of their own, which `tolist` turns into Python's."""
    if values is None:
        return None
    return values.tolist() if hasattr(values, "tolist") else list(values)
