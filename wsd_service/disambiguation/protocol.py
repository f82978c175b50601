"""What a method is. It reads a batch; shared code finds targets; it scores their candidates."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints, Reading
from wsd_service.types.documents import Evidence


@dataclass(slots=True)
class Candidates:
    """The senses that compete for each target of a batch. Every target here has at least one."""

    # One item for each target, in the order of their passages:
    passage: Ints
    first: Ints  # its tokens in the batch are first to stop, exclusive ...
    stop: Ints
    particle: Ints  # ... and this one, "up" in "looked it up", or -1
    bounds: Ints  # its candidates are bounds[target] to bounds[target + 1]; one item longer
    # One item for each candidate:
    target: Ints
    senses: Ints  # likeliest lemma first, each lemma's senses by rank
    bias: Floats  # add to the logits: how well the sense fits the word as written, or the name


@runtime_checkable
class Reader(Protocol):
    """A method that reads a batch itself. A document's answer must not depend on the rest of its batch."""

    def read(self, batch: Batch) -> Reading:
        """Word classes for every token; optionally multiwords, names and a state for `score`."""

    def score(self, batch: Batch, reading: Reading, candidates: Candidates) -> Floats:
        """One probability for each candidate; each target's sum to 1. There is at least one target."""


class Scorer(Protocol):
    """A method that leaves the reading to the shared tagger."""

    def score(self, batch: Batch, reading: None, candidates: Candidates) -> Floats:
        """As for a Reader."""


Method = Reader | Scorer


@runtime_checkable
class Explaining(Protocol):
    """A method that can name the words behind its choices."""

    def explain(self, batch: Batch, candidates: Candidates, chosen: Ints) -> list[list[Evidence]]:
        """For each target, the evidence for its `chosen` candidate, weightiest first."""
