"""Instances with their right answers, whatever they were read from."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from wsd_service.evaluation.signature import digest
from wsd_service.text.passage import Passage, Span

_CONTEXT_CHARACTERS = 400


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
        start, end = self.offsets()
        left = max(passage.starts[passage.sentences[sentence - 1]], start - _CONTEXT_CHARACTERS)
        right = min(passage.ends[passage.sentences[sentence] - 1], end + _CONTEXT_CHARACTERS)
        return passage.text[left : max(right, end)], start - left, end - left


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
