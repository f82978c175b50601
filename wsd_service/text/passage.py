"""Tokenised documents, alone and in batches."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from wsd_service.text.reading import Ints
from wsd_service.types.lexical import Pos

LONGEST_WORD = 100  # WordNet has none as long


class Span(NamedTuple):
    """Tokens `first` to `stop` (exclusive) of a passage, with what the caller knows about them."""

    first: int
    stop: int
    lemma: str | None = None
    pos: Pos | None = None


class Hint(NamedTuple):
    """The caller's own lemma and word class for a token."""

    lemma: str | None
    word_class: int | None


@dataclass(slots=True)
class Passage:
    """One document. `text[starts[i]:ends[i]]` is `words[i]`."""

    text: str
    words: list[str]
    starts: list[int]
    ends: list[int]
    sentences: list[int]  # each sentence's first token, then the number of tokens
    targets: list[Span] | None = None  # None asks for every content word
    hints: dict[int, Hint] = field(default_factory=dict)

    @classmethod
    def from_sentences(
        cls, sentences: Sequence[Sequence[str]], targets: list[Span] | None = None
    ) -> "Passage":
        """Tokens joined by single spaces, keeping the given sentence boundaries."""
        words = list(chain.from_iterable(sentences))
        starts = list(accumulate((len(word) + 1 for word in words), initial=0))
        ends = [start - 1 for start in starts[1:]]
        bounds = list(accumulate((len(sentence) for sentence in sentences if sentence), initial=0))
        return cls(" ".join(words), words, starts[:-1], ends, bounds, targets)


class Batch:
    """Passages end to end. Every per-token array, and every token index, counts through the whole batch."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.words = list(chain.from_iterable(passage.words for passage in passages))
        # Like `Passage.sentences`: first tokens, then the number of tokens.
        self.bounds = list(accumulate((len(passage.words) for passage in passages), initial=0))
        self.sentences = [
            base + first
            for base, passage in zip(self.bounds, passages, strict=False)
            for first in passage.sentences[:-1]
        ] + [len(self.words)]

    @cached_property
    def distinct(self) -> tuple[list[str], Ints]:
        """The distinct words, cut to a length that is safe to cache, and each token's place among them."""
        places = {word: place for place, word in enumerate(dict.fromkeys(self.words))}
        numbers = np.fromiter(map(places.__getitem__, self.words), np.intp, len(self.words))
        return [word[:LONGEST_WORD] for word in places], numbers
