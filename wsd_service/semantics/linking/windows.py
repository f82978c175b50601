"""The pieces of text that linking compares: a sentence around a mention, or an entry's description."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wsd_service.disambiguation.analysis import Judgement
from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.lexicon import Lexicon
from wsd_service.text.reading import Floats, Ints
from wsd_service.text.tokenizer import tokenize

_LONGEST_WINDOW = 80  # tokens
_LONGEST_TEXT = 2_000


@dataclass(eq=False)
class Window:
    """A short text, with the senses of its content words."""

    text: str
    words: list[Judgement]

    @classmethod
    def read(cls, text: str, pipeline: Pipeline) -> "Window":
        return cls(text, pipeline.analyse([tokenize(text)])[0].judgements)


class Focus(NamedTuple):
    """A form, and where it stands in a window's text. It may stand before or after that text."""

    form: str
    start: int
    end: int

    def nearness(self, starts: Ints, ends: Ints, reach: float) -> Floats:
        """For each span: 1 at the focus, a half at `reach` characters from it, and falling slowly after."""
        weights: Floats = 1 / (1 + np.maximum(np.maximum(self.start - ends, starts - self.end), 0) / reach)
        return weights


def form_synsets(form: str, lexicon: Lexicon) -> list[int]:
    """What WordNet says that a form can mean, as a noun if it is one."""
    entries = lexicon.entries(form, "n") or lexicon.entries(form)
    return [lexicon.sense_synset[sense] for entry in entries for sense in lexicon.entry_senses(entry)]


def window_spans(text: str) -> Iterator[tuple[int, int]]:
    """The characters of each sentence; a long one comes in even parts."""
    passage = tokenize(text)
    for first, stop in pairwise(passage.sentences):
        parts = -(-(stop - first) // _LONGEST_WINDOW)
        for begin, end in pairwise(first + (stop - first) * part // parts for part in range(parts + 1)):
            start = passage.starts[begin]
            yield start, min(passage.ends[end - 1], start + _LONGEST_TEXT)
