"""Instances with their right answers, whatever they were read from."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from wsd_service.evaluation.signature import digest
from wsd_service.text.passage import Passage, Span

_CONTEXT_TOKENS = 60


class Instance(NamedTuple):
    id: str
    keys: tuple[str, ...]
    part: str | None = None  # the data set that it comes from, where several are joined
    passage: Passage | None = None
    span: Span = Span(0, 0)

    def offsets(self) -> tuple[int, int]:
        assert self.passage is not None
        return self.passage.starts[self.span.first], self.passage.ends[self.span.stop - 1]

    def context(self) -> tuple[str, int, int] | tuple[None, None, None]:
        """Its sentence, and its place in that."""
        if (passage := self.passage) is None:
            return None, None, None
        sentence = bisect_right(passage.sentences, self.span.first)
        first = max(passage.sentences[sentence - 1], self.span.first - _CONTEXT_TOKENS)
        stop = max(min(passage.sentences[sentence], self.span.stop + _CONTEXT_TOKENS), self.span.stop)
        base, (start, end) = passage.starts[first], self.offsets()
        return passage.text[base : passage.ends[stop - 1]], start - base, end - base


class Answer(NamedTuple):
    keys: tuple[str, ...] = ()
    confidence: float | None = None


@dataclass
class Dataset:
    name: str
    instances: list[Instance]
    notes: list[str] = field(default_factory=list)
    supersenses: bool = False  # its keys are supersenses, such as noun.food

    def by_passage(self) -> list[tuple[Passage, list[Instance]]]:
        groups: dict[int, tuple[Passage, list[Instance]]] = {}
        for instance in self.instances:
            if instance.passage is not None:
                groups.setdefault(id(instance.passage), (instance.passage, []))[1].append(instance)
        return list(groups.values())

    def digest(self) -> str:
        texts = [passage.text for passage, _ in self.by_passage()]
        return digest([texts, [(each.keys, each.span) for each in self.instances]])
