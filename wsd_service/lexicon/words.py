"""Words and their entries. An entry is one lemma in one part of speech."""

import functools
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise

import msgspec

from wsd_service.lexicon.morphology import Exceptions, Morphology
from wsd_service.lexicon.pos import POS_ORDER
from wsd_service.lexicon.spelling import normalize, skeleton
from wsd_service.lexicon.store import Store, probe
from wsd_service.types.lexical import Pos

# No lemma comes near this length, however it is inflected.
_LONGEST = 100


class WordIndex:
    """Words are numbered in alphabetical order, and entries by word and then as n, v, a, r."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._words = store.rows("words")
        self._slots = store["word_slots"]
        self._word_start = store["word_start"]
        self._entry_word = store["entry_word"]
        self._entry_pos = store["entry_pos"]
        self._entry_count = store["entry_count"]
        self._entry_start = store["entry_start"]
        self.entry_total = len(self._entry_word)
        # One lookup asks for the same spelling in each part of speech.
        self._spelled = functools.lru_cache(8)(self._read_spelled)

    @functools.cached_property
    def morphology(self) -> Morphology:
        exceptions = msgspec.msgpack.decode(self.store["exceptions"], type=Exceptions)
        return Morphology(exceptions, lambda lemma, pos: self._entry(lemma, pos) is not None)

    def entry(self, lemma: str, pos: Pos) -> int | None:
        """The entry of exactly this lemma, in any case, with underscores or spaces."""
        return self._entry(lemma.lower().replace("_", " "), pos)

    def base_forms(self, word: str, pos: Pos) -> list[int]:
        """The entries of a normalized word and of its base forms, likeliest first."""
        if len(word) > _LONGEST:
            return []
        forms = self.morphology.candidates(word, pos)
        return self._likeliest_first(e for form in forms if (e := self._entry(form, pos)) is not None)

    def entries(self, word: str, pos: Pos | None = None, *, exact: bool = False) -> list[int]:
        """The entries of a word as people type it, likeliest first; with `exact`, no base forms."""
        word = normalize(word)
        if len(word) > _LONGEST:
            return []
        forms = [
            (form, each)
            for each in ((pos,) if pos else POS_ORDER)
            for form in ((word,) if exact else self.morphology.candidates(word, each))
        ]
        as_typed = [entry for form, each in forms if (entry := self._entry(form, each)) is not None]
        # Other separators count only when nothing is spelled as typed: "set up" is not "setup".
        return self._likeliest_first(as_typed or self._respelled(word, forms))

    def entry_lemma(self, entry: int) -> str:
        """In lower case, with spaces."""
        return self._words.text(self._entry_word[entry])

    def entry_pos(self, entry: int) -> Pos:
        return POS_ORDER[self._entry_pos[entry]]

    def entry_count(self, entry: int) -> int:
        """How often its senses occur in WordNet's tagged texts."""
        return self._entry_count[entry]

    def entry_senses(self, entry: int) -> range:
        return range(self._entry_start[entry], self._entry_start[entry + 1])

    def word(self, number: int) -> str:
        return self._words.text(number)

    def word_entries(self, number: int) -> range:
        return range(self._word_start[number], self._word_start[number + 1])

    def words(self) -> list[str]:
        """Every distinct lemma, in order. Decoded afresh on each call."""
        text, start = str(self._words.values, "ascii"), self._words.start.tolist()
        return [text[first:stop] for first, stop in pairwise(start)]

    def words_starting(self, prefix: str) -> range:
        """The numbers of the words that begin with a normalized prefix."""
        numbers = range(len(self._words))
        first = bisect_left(numbers, prefix, key=self._words.text)
        return range(first, bisect_left(numbers, f"{prefix}\x7f", first, key=self._words.text))

    def _entry(self, lemma: str, pos: Pos) -> int | None:
        for entry in self._spelled(lemma):
            if POS_ORDER[self._entry_pos[entry]] == pos:
                return entry
        return None

    def _read_spelled(self, lemma: str) -> range:
        """The entries with exactly this spelling."""
        if lemma.isascii():
            for number in probe(self._slots, skeleton(lemma).encode()):
                if self._words.text(number) == lemma:
                    return self.word_entries(number)
        return range(0)

    def _respelled(self, word: str, forms: Iterable[tuple[str, Pos]]) -> list[int]:
        """Entries with hyphens for spaces or the reverse; failing that, with separators added or dropped."""
        hyphenated, joined = [], []
        for form, pos in forms:
            for spelling in map(self.word, probe(self._slots, skeleton(form).encode(errors="replace"))):
                if skeleton(spelling) != skeleton(form) or (entry := self._entry(spelling, pos)) is None:
                    continue
                if spelling.replace("-", " ") == form.replace("-", " "):
                    hyphenated.append(entry)
                elif _may_respell(word, form, spelling):
                    joined.append(entry)
        return hyphenated or joined

    def _likeliest_first(self, entries: Iterable[int]) -> list[int]:
        return sorted(dict.fromkeys(entries), key=self._entry_count.__getitem__, reverse=True)


def _may_respell(word: str, form: str, spelling: str) -> bool:
    """Whether `spelling` may stand for `form`, a base of the typed `word` with other separators."""
    if form.startswith(".") != spelling.startswith("."):
        return False  # .22 is not 22
    if any(c.isdigit() for c in form):
        return False  # nor is 2.2, or 2-2
    # A guessed base that is also respelled is too loose for a short word: "ams" is not "a.m.".
    return form == word or len(form) > 4
