"""Texts cut into windows and packed into batches of one fixed shape, which keeps matrix kernels cached."""

import functools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from wsd_service.disambiguation.neural.layout import WINDOW, Vocabulary, letter_case, windows
from wsd_service.training.neural.encoder import DEVICE
from wsd_service.training.neural.texts import NAME, Mention, Sentence, Text

_ALONE = 0.25  # share of documents read a sentence at a time, as many users send them
_LOWER, _UPPER, _TITLE = 0.12, 0.03, 0.03  # shares of windows recased as chat, headlines and titles
_JOINTS = ("and", "and", "but", "while", "so", "as", "before", "after", "when", "and then", ";")


class Window(NamedTuple):
    sentences: list[Sentence]
    words: range  # within those sentences; all of them, unless one is too long
    pieces: list[list[int]]
    cases: list[int]
    joint: Sequence[int] = ()  # pieces of no word, after the first sentence

    def size(self) -> int:
        return 2 + sum(map(len, self.pieces)) + len(self.joint)

    def origins(self) -> list[tuple[Sentence, int]]:
        words = [(sentence, word) for sentence in self.sentences for word in range(len(sentence.words))]
        return words[self.words.start : self.words.stop]


Row = list[Window]


class Batch(NamedTuple):
    pieces: Tensor
    positions: Tensor
    cases: Tensor
    word_of_piece: Tensor  # markers and padding belong to one word past the last
    allowed: Tensor  # per word, the bit masks of its class, link and name
    mentions: list[Mention]  # their words count through the batch
    origins: list[tuple[Sentence, int]]  # per word


class Batcher:
    def __init__(self, vocabulary: Vocabulary, rows: int) -> None:
        self.vocabulary = vocabulary
        self.rows = rows
        self._pieces = functools.cache(vocabulary.pieces)

    def epoch(
        self, texts: Iterable[Text], seed: int, pairs: Iterable[tuple[Sentence, Sentence]] = ()
    ) -> list[list[Row]]:
        """A shuffled, recased sample: the same for the same seed, so that a run can resume."""
        rng = random.Random(seed)
        sample = [
            _recased(window, rng)
            for text in texts
            for window in self._windows(text, 1 if rng.random() < _ALONE else WINDOW - 2)
            if rng.random() < text.rate
        ]
        sample += [_recased(window, rng) for pair in pairs for window in self._spliced(*pair, rng)]
        rng.shuffle(sample)
        rows = list(_pack(sample))
        rng.shuffle(rows)
        return self._group(rows)

    def everything(
        self, texts: Iterable[Text], wanted: Callable[[Window], bool] | None = None
    ) -> list[list[Row]]:
        every = (window for text in texts for window in self._windows(text, WINDOW - 2))
        return self._group(list(_pack(filter(wanted, every))))

    def _spliced(self, first: Sentence, second: Sentence, rng: random.Random) -> Iterator[Window]:
        """Two sentences made to read as one, if they fit a window."""
        window = next(self._windows(Text([first, second], 1.0), WINDOW - 2))
        window = window._replace(joint=self._pieces(rng.choice(_JOINTS)))
        middle = len(first.words)
        if len(window.words) == middle + len(second.words) and window.size() <= WINDOW:
            if first.words[-1] == ".":
                window.pieces[middle - 1] = self._pieces(",")
            if second.names[0] != NAME:
                window.cases[middle] = 0
            yield window

    def _group(self, rows: list[Row]) -> list[list[Row]]:
        return [rows[start : start + self.rows] for start in range(0, len(rows), self.rows)]

    def _windows(self, text: Text, room: int) -> Iterator[Window]:
        words = [word for sentence in text.sentences for word in sentence.words]
        pieces = [self._pieces(word) for word in words]
        owners = [number for number, sentence in enumerate(text.sentences) for _ in sentence.words]
        starts = list(accumulate((len(sentence.words) for sentence in text.sentences[:-1]), initial=0))
        for run in windows([len(ids) for ids in pieces], starts, room):
            first, last = owners[run[0]], owners[run[-1]]
            yield Window(
                text.sentences[first : last + 1],
                range(run.start - starts[first], run.stop - starts[first]),
                pieces[run.start : run.stop],
                [letter_case(word) for word in words[run.start : run.stop]],
            )

    def tensors(self, rows: list[Row]) -> Batch:
        origins: list[tuple[Sentence, int]] = []
        mentions: list[Mention] = []
        # Padding is at position 0 throughout, so each of its pieces is a window of its own.
        grid = np.zeros((4, len(rows), WINDOW), np.int64)
        grid[3] = -1
        for number, row in enumerate(rows):
            at = 0
            for window in row:
                cells = [(self.vocabulary.opening, 0, -1)]
                for word, (ids, case) in enumerate(
                    zip(window.pieces, window.cases, strict=True), len(origins)
                ):
                    cells += [(piece, case, word) for piece in ids]
                    if word - len(origins) == len(window.sentences[0].words) - 1:
                        cells += [(piece, 0, -1) for piece in window.joint]
                cells.append((self.vocabulary.closing, 0, -1))
                grid[[0, 2, 3], number, at : at + len(cells)] = np.array(cells).T
                grid[1, number, at : at + len(cells)] = range(len(cells))
                at += len(cells)
                _collect(window, origins, mentions)
        grid[3][grid[3] < 0] = len(origins)
        pieces, positions, cases, owners = torch.tensor(grid, device=DEVICE)
        allowed = torch.tensor([(s.classes[n], s.links[n], s.names[n]) for s, n in origins], device=DEVICE)
        return Batch(pieces, positions, cases, owners.flatten(), allowed, mentions, origins)


def _collect(window: Window, origins: list[tuple[Sentence, int]], mentions: list[Mention]) -> None:
    shift = len(origins) - window.words.start
    origins += window.origins()
    start = 0
    for sentence in window.sentences:
        mentions += [
            mention._replace(words=tuple(shift + start + word for word in mention.words))
            for mention in sentence.mentions
            if all(start + word in window.words for word in mention.words)
        ]
        start += len(sentence.words)


def _recased(window: Window, rng: random.Random) -> Window:
    draw = rng.random()
    if draw >= _LOWER + _UPPER + _TITLE:
        return window
    words = [sentence.words[word] for sentence, word in window.origins()]
    if draw < _LOWER:
        words = [word.lower() for word in words]
    elif draw < _LOWER + _UPPER:
        words = [word.upper() for word in words]
    else:
        words = [word[0].upper() + word[1:] if len(word) > 3 else word for word in words]
    return window._replace(cases=[letter_case(word) for word in words])


def _pack(sample: Iterable[Window]) -> Iterator[Row]:
    """Best fit: each window, largest first, goes into the fullest row that has room for it."""
    by_room: list[list[Row]] = [[] for _ in range(WINDOW + 1)]
    for size, alike in groupby(sorted(sample, key=Window.size, reverse=True), Window.size):
        for window in alike:
            room = next((room for room in range(size, WINDOW) if by_room[room]), WINDOW)
            row = by_room[room].pop() if room < WINDOW else []
            by_room[room - size].append([*row, window])
    return (row for rows in by_room for row in rows)
