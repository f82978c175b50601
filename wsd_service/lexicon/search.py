"""Finding words by how they begin, or by a misspelling."""

import functools
import heapq
from collections import defaultdict

from wsd_service.errors import NotFoundError
from wsd_service.lexicon.index import WORDNET_VERSION, Lexicon
from wsd_service.lexicon.pos import POS_NAMES
from wsd_service.lexicon.spelling import normalize
from wsd_service.types.lexical import Pos

_SHORT = 4  # Two edits turn a word this short into almost any other.


class WordSearch:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._rank = lexicon.store["word_rank"]

    def starting_with(self, prefix: str, limit: int) -> list[str]:
        """Commonest first. A final space asks for multiwords: "ice " finds "ice cream", not "iced"."""
        start = normalize(prefix)
        if start and prefix[-1] in " _":
            start += " "
        numbers = heapq.nsmallest(limit, self._lexicon.words_starting(start), key=self._rank.__getitem__)
        return [self._lexicon.word(number) for number in numbers]

    def near(self, word: str, limit: int) -> list[str]:
        """Words within two edits of `word`, or else of a base form: the closest, then the commonest."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        word = normalize(word)
        if not word:
            return []
        morphology = self._lexicon.morphology
        bases = [] if " " in word or "-" in word else morphology.candidates(word, "v")[1:]
        found: dict[str, tuple[float, int]] = {}
        for form, penalty in ((word, 0.0), *((base, 0.5) for base in bases)):
            edits = 1 if penalty or len(form) <= _SHORT else 2
            for length in range(len(form) - edits, len(form) + edits + 1):
                words = self._by_length.get(length, ())
                for match, distance, _ in extract(
                    form, words, scorer=OSA.distance, score_cutoff=edits, limit=None
                ):
                    cost = distance + penalty + _unlikeliness(form, match)
                    closeness = (cost, self._rank[self._lexicon.words_starting(match).start])
                    found[match] = min(closeness, found.get(match, closeness))
        return heapq.nsmallest(limit, found, key=found.__getitem__)

    def not_found(self, word: str, pos: Pos | None) -> NotFoundError:
        """The error for a word without senses, with what the user may have meant."""
        lexicon = self._lexicon
        message = f"WordNet {WORDNET_VERSION} has no {POS_NAMES[pos] if pos else 'word'} {word[:80]!r}"
        if entries := lexicon.entries(word):
            known = (f"the {POS_NAMES[lexicon.entry_pos(e)]} {lexicon.entry_lemma(e)!r}" for e in entries)
            message += f"; it has {', '.join(known)}"
        elif near := self.near(word, 5):
            message += f"; did you mean {', '.join(near)}?"
        return NotFoundError(message, "unknown_word")

    @functools.cached_property
    def _by_length(self) -> dict[int, list[str]]:
        words = defaultdict(list)
        for word in self._lexicon.words():
            words[len(word)].append(word)
        return words


def _unlikeliness(typed: str, meant: str) -> float:
    """People often swap or double letters, and seldom miss the first."""
    return 0.2 * (set(typed) != set(meant)) + 0.2 * (typed[0] != meant[0])
