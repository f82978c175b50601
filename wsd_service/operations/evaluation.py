"""Methods scored against the most frequent sense."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from wsd_service.files import SOURCE_TYPES, Source, TextFile, read_text
from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.operations.scoring import DEFAULT_ERRORS, DEFAULT_PRECISION, SenseOptions, require_one
from wsd_service.types.evaluation import KnownDataset, KnownDatasets, LabelledSentence, Report

DATA_SUFFIX, GOLD_SUFFIX = ".data.xml", ".gold.key.txt"


class EvaluateRequest(SenseOptions):
    """A known `dataset` (by default `sample`), labelled `instances`, or a `data` file; XML needs `gold` too.

    `mfs` runs beside `methods`, or beside the default method. `raw` withholds everything but the text.
    """

    dataset: str | None = None
    instances: list[LabelledSentence] | None = None
    data: TextFile | None = None
    gold: TextFile | None = None
    methods: Annotated[list[str], Meta(max_length=20)] | None = None
    raw: bool = False
    predictions: bool = False

    def __post_init__(self) -> None:
        if self.instances is not None or self.data is not None:
            require_one(self, "dataset", "instances", "data")
        if self.gold is not None and self.data is None:
            raise ValueError("`gold` goes with an XML file in `data`")


class DatasetsRequest(Request):
    """Nothing is needed."""


EVALUATE = Operation(
    "evaluation",
    "POST",
    "/v1/evaluate",
    EvaluateRequest,
    Report,
    "Score methods against the most frequent sense",
)
DATASETS = Operation(
    "evaluation", "GET", "/v1/datasets", DatasetsRequest, KnownDatasets, "The known data sets"
)


class Evaluation(Caller):
    """Methods scored against the most frequent sense."""

    def evaluate(
        self,
        dataset: Source | Sequence[LabelledSentence | Mapping[str, object]] | None = None,
        methods: Sequence[str] | None = None,
        *,
        instances: Sequence[LabelledSentence | Mapping[str, object]] | None = None,
        gold: Source | None = None,
        raw: bool = False,
        predictions: bool = False,
        precision: float = DEFAULT_PRECISION,
        errors: int = DEFAULT_ERRORS,
        seed: int | None = None,
    ) -> Report:
        """Score methods on a known data set, a file (read here, on the caller's side) or labelled sentences.

        Beside `X.data.xml`, `gold` defaults to `X.gold.key.txt`.
        """
        fields: dict[str, object] = {"instances": instances}
        if dataset is None or (isinstance(dataset, str) and _is_name(dataset)):
            fields["dataset"] = dataset
        elif isinstance(dataset, SOURCE_TYPES):
            fields["data"] = read_text(dataset)
            gold = gold or companion(dataset, DATA_SUFFIX, GOLD_SUFFIX)
        else:
            fields["instances"] = dataset
        return self._call(
            EVALUATE,
            **fields,
            gold=None if gold is None else read_text(gold),
            methods=[methods] if isinstance(methods, str) else methods,
            raw=raw,
            predictions=predictions,
            precision=precision,
            errors=errors,
            seed=seed,
        )

    def datasets(self) -> list[KnownDataset]:
        """The names that `evaluate` knows, and whether each is already on the machine that would run it."""
        return self._call(DATASETS).datasets


def companion(source: Source, suffix: str, other_suffix: str) -> Path | None:
    """The other file of an XML and key pair, if it lies beside this one."""
    name = os.fspath(source).removesuffix(".gz") if isinstance(source, str | os.PathLike) else ""
    if not name.endswith(suffix):
        return None
    beside = (Path(name.removesuffix(suffix) + other_suffix + packed) for packed in ("", ".gz"))
    return next((path for path in beside if path.is_file()), None)


def _is_name(dataset: str) -> bool:
    """No known name has a dot or a slash, so a file called ALL is `./ALL`."""
    return dataset != "-" and not any(mark in dataset for mark in "./\\")
