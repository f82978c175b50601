"""Training texts: words, with whatever their source knows about them."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd_service.text.reading import FIRST, LATER


class Mention(NamedTuple):
    words: tuple[int, ...]
    candidates: range  # senses of the lexicon
    gold: tuple[int, ...]
    prior: NDArray[np.float32] | None  # None where a text was picked for its sense, however rare that is


@dataclass(slots=True)
class Sentence:
    """Each word has a bit mask of the labels that it may have for each decision; 0 says nothing is known."""

    words: list[str]
    classes: list[int] = field(init=False)
    links: list[int] = field(init=False)
    names: list[int] = field(init=False)
    mentions: list[Mention] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.classes, self.links, self.names = ([0] * len(self.words) for _ in range(3))

    def join(self, words: tuple[int, ...]) -> None:
        """Label `words` as one multiword."""
        for word in words:
            self.links[word] = 1 << (FIRST if word == words[0] else LATER)


class Text(NamedTuple):
    """Consecutive sentences. Each epoch has a share `rate` of them."""

    sentences: list[Sentence]
    rate: float


NO_NAME, NAME = 1 << 0, 1 << 1
