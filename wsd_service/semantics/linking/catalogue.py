"""A user's entries by their forms, and the mentions of those forms in a text."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import regex

from wsd_service.disambiguation.lesk.signatures import STOP_WORDS, Signatures
from wsd_service.errors import InvalidInputError, TooLargeError
from wsd_service.lexicon import Lexicon, normalize
from wsd_service.operations.semantics import MAX_ENTRIES
from wsd_service.semantics.linking.shortlist import Shortlist
from wsd_service.types.semantics import Entry

_LONGEST_FORM = 24
_CACHED_SHORTLISTS = 256
_WORD = r"[\p{L}\p{N}\p{M}]++"
# Words, and symbols one by one ("C++"). Hyphens count as spaces, and a possessive is a piece of its own.
_PIECE = regex.compile(rf"{_WORD}(?:['’](?![sS]\b){_WORD})*+|['’][sS]\b|[^\s\p{{Pd}}\p{{Cc}}\p{{Cf}}_]")


class Occurrence(NamedTuple):
    """The characters from `start` to `end` are `form`, which `entries` have."""

    start: int
    end: int
    form: str
    entries: list[Entry]


class Catalogue:
    def __init__(self, numbered: Iterable[tuple[int, Entry]], place: Callable[[int], str]) -> None:
        """`place` names an entry in a message, by its number."""
        self._entries: dict[str, list[Entry]] = {}
        self._longest: dict[str, int] = {}  # by a form's first piece, so that most words cost one look-up
        self.shortlist = lru_cache(_CACHED_SHORTLISTS)(self._shortlist)
        numbers: dict[str, int] = {}
        for number, entry in numbered:
            earlier = numbers.setdefault(str(entry.id), number)
            if earlier != number:
                problem = f"the id {str(entry.id)[:80]!r} is already that of {place(earlier)}"
                raise InvalidInputError(f"{place(number)}: {problem}", "duplicate_entry")
            if len(numbers) > MAX_ENTRIES:
                raise TooLargeError(f"{place(number)}: the limit is {MAX_ENTRIES:,} entries")
            for form in entry.forms:
                if not 0 < len(pieces := _pieces(form)) <= _LONGEST_FORM:
                    raise InvalidInputError(
                        f"{place(number)}: the form {form[:80]!r} must have from 1 to {_LONGEST_FORM} words"
                    )
                self._add(pieces, entry)

    def find(self, text: str, lexicon: Lexicon) -> Iterator[Occurrence]:
        """The longest forms, left to right, in any case and in the plural too."""
        found = list(_PIECE.finditer(text))
        plain = [normalize(piece[0]) for piece in found]
        first = 0
        while first < len(plain):
            size = 1
            for count in range(min(self._longest.get(plain[first], 1), len(plain) - first), 0, -1):
                start, end = found[first].start(), found[first + count - 1].end()
                if match := self._match(plain[first : first + count], text[start:end], lexicon):
                    yield Occurrence(start, end, *match)
                    size = count
                    break
            first += size

    def _shortlist(self, form: str, signatures: Signatures) -> Shortlist:
        return Shortlist(self._entries[form], signatures)

    def _add(self, pieces: list[str], entry: Entry) -> None:
        sharing = self._entries.setdefault(" ".join(pieces), [])
        if not sharing or sharing[-1] is not entry:
            sharing.append(entry)
        if len(pieces) > self._longest.get(pieces[0], 1):
            self._longest[pieces[0]] = len(pieces)

    def _match(self, pieces: list[str], written: str, lexicon: Lexicon) -> tuple[str, list[Entry]] | None:
        if pieces[-1] in STOP_WORDS and len(pieces) == 1:
            # "IT" and "WHO" are not found in every "it" and "who".
            entries = [entry for entry in self._entries.get(pieces[0], ()) if written in entry.forms]
            return (pieces[0], entries) if entries else None
        for last in lexicon.morphology.candidates(pieces[-1], "n"):
            form = " ".join([*pieces[:-1], last])
            if form in self._entries:
                return form, self._entries[form]
        return None


def _pieces(form: str) -> list[str]:
    words = form.lower().split()
    is_simple = form.isascii() and "".join(words).isalnum()
    return words if is_simple else [normalize(piece) for piece in _PIECE.findall(form)]
