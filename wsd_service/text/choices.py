"""The senses that a word may have, once its part of speech is settled."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wsd_service.lexicon import normalize
from wsd_service.text.passage import LONGEST_WORD
from wsd_service.text.vocabulary import CACHED_WORDS, Vocabulary
from wsd_service.types.documents import Reason
from wsd_service.types.lexical import Pos

# What a sense of each kind, from COMMON to PERSON, loses when the word is a common noun: "china", "the bush".
_NOT_A_NAME = (0.0, -1.0, -3.0, -4.0)
_LEAST_LEMMA_SHARE = 0.04


class Choice(NamedTuple):
    """Candidate senses, each with a bias for its logit; or none, with the reason."""

    lemma: str
    pos: Pos
    senses: tuple[int, ...] = ()
    bias: tuple[float, ...] = ()
    reason: Reason | None = None


class Mention(NamedTuple):
    """A target: tokens `first` to `stop` of its batch, and a split particle or -1."""

    first: int
    stop: int
    particle: int
    choice: Choice


class Chooser:
    def __init__(self, vocabulary: Vocabulary, lemma_counts: Mapping[str, float]) -> None:
        """`lemma_counts` says how often a form was a lemma, under keys such as "found find v"."""
        self._lexicon = vocabulary.lexicon
        self._vocabulary = vocabulary
        self._lemma_counts = lemma_counts
        self.common = lru_cache(CACHED_WORDS)(self._common)
        self.given = lru_cache(CACHED_WORDS)(self._given)

    def _given(self, lemma: str, pos: Pos) -> Choice:
        """Every sense of the caller's own lemma, and no preference among them."""
        entry = self._lexicon.entry(lemma, pos)
        if entry is None:
            entry = next(iter(self._lexicon.entries(lemma, pos)), None)
        if entry is None:
            return Choice(lemma, pos, reason="unknown_word")
        senses = tuple(self._lexicon.entry_senses(entry))
        return Choice(self._lexicon.entry_lemma(entry), pos, senses, (0.0,) * len(senses))

    def among(self, senses: Sequence[int], bias: Iterable[float]) -> Choice:
        entry = self._lexicon.sense_entry[senses[0]]
        return Choice(
            self._lexicon.entry_lemma(entry), self._lexicon.entry_pos(entry), tuple(senses), tuple(bias)
        )

    def _common(self, word: str, pos: Pos) -> Choice:
        """The senses of a word that is no name, from each lemma that it is likely to be a form of."""
        form = self._vocabulary.form(word)
        entries = form.entries.get(pos)
        if not entries:
            return Choice(normalize(word[:LONGEST_WORD]), pos, reason="unknown_word")
        kinds = self._vocabulary.kinds
        senses: list[int] = []
        bias: list[float] = []
        for entry, fit in self._lemma_fits(form.plain, pos, entries):
            own = self._lexicon.entry_senses(entry)
            senses += own
            by_kind = [fit + loss * (pos == "n") for loss in _NOT_A_NAME]
            bias += [by_kind[kinds[sense]] for sense in own]
        return self.among(senses, bias)

    def _lemma_fits(self, plain: str, pos: Pos, entries: Sequence[int]) -> list[tuple[int, float]]:
        """The log of each likely lemma's share of this form: "found" is mostly find, seldom found."""
        if len(entries) == 1:
            return [(entries[0], 0.0)]
        lexicon, weights = self._lexicon, []
        for entry in entries:
            lemma = lexicon.entry_lemma(entry)
            # A lemma's count covers all its forms, and an inflected one has only a part of that.
            guess = (lexicon.entry_count(entry) + 0.5) * (1 if lemma == plain else 0.25)
            weights.append((entry, guess, self._lemma_counts.get(f"{plain} {lemma} {pos}", 0)))
        guesses, counts = sum(guess for _, guess, _ in weights), sum(count for _, _, count in weights)
        shares = [((count + 2 * guess / guesses) / (counts + 2), entry) for entry, guess, count in weights]
        return [
            (e, math.log(share)) for share, e in sorted(shares, reverse=True) if share >= _LEAST_LEMMA_SHARE
        ]
