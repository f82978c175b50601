"""Labelled sentences going in, and a report coming out."""

from typing import Annotated

from msgspec import Meta, Struct

from wsd_service.types.documents import Filled, Offset, require_unicode
from wsd_service.types.scoring import Problem, SystemScore


class LabelledSentence(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A word in its text, given as `word` or as `start` and `end`, with its right senses.

    `gold` holds sense keys or synset ids; any of them counts as right. `dataset` groups the breakdown.
    """

    text: Filled
    gold: Filled | Annotated[list[Filled], Meta(min_length=1)]
    word: Filled | None = None
    start: Offset | None = None
    end: Offset | None = None
    lemma: Filled | None = None
    pos: str | None = None
    id: str | int | None = None
    dataset: str | None = None

    def __post_init__(self) -> None:
        if (self.start is None) != (self.end is None) or (self.start is None and self.word is None):
            raise ValueError("give `word`, or `start` and `end`")
        require_unicode(text=self.text, word=self.word, lemma=self.lemma, id=self.id, dataset=self.dataset)


class Report(Struct):
    """Methods on one data set. `systems` always includes `mfs`; `notes` say how to read the figures.

    `predictions`, if asked for, has each method's key for each instance that it answered.
    """

    dataset: str
    instances: int
    raw: bool
    signature: str
    notes: list[str]
    problems: list[Problem]
    systems: dict[str, SystemScore]
    predictions: dict[str, dict[str, str]] | None


class KnownDataset(Struct):
    """A name that `dataset` takes. One that is not `ready` needs fetching, which a server never does."""

    name: str
    description: str
    licence: str
    ready: bool


class KnownDatasets(Struct):
    """Every known name."""

    datasets: list[KnownDataset]
