"""The base forms that an inflected word may have. Whether WordNet lists them is for the caller to check."""

import re
from collections.abc import Callable

from wsd_service.types.lexical import Pos

Exceptions = dict[Pos, dict[str, list[str]]]

_PLURALS = (
    ("s", ""),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("oes", "o"),
    ("ies", "y"),
)
_ENDINGS: dict[Pos, tuple[tuple[str, str], ...]] = {
    "n": (*_PLURALS, ("men", "man")),
    "v": (*_PLURALS, ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")),
    "a": (("er", "e"), ("er", ""), ("ier", "y"), ("est", "e"), ("est", ""), ("iest", "y")),
    "r": (),
}
_SUFFIXES = {pos: tuple(suffix for suffix, _ in endings) for pos, endings in _ENDINGS.items()}
# Words that only look inflected, and that WordNet's exception lists overlook.
_UNINFLECTED = frozenset({"his", "its", "hers", "ours", "news", "omen", "amen"})
_SEPARATOR = re.compile(r"([ -])")


class Morphology:
    def __init__(self, exceptions: Exceptions, is_lemma: Callable[[str, Pos], bool]) -> None:
        self._exceptions = exceptions
        self._is_lemma = is_lemma

    def candidates(self, word: str, pos: Pos) -> list[str]:
        """The normalized `word` itself, then its possible base forms. In a multiword one part may inflect."""
        forms = [word, *self._exceptions[pos].get(word, ())]
        if " " not in word and "-" not in word:
            return forms + self._regular(word, pos)
        parts = _SEPARATOR.split(word)
        for at in range(0, len(parts), 2):
            for base in (*self._exceptions[pos].get(parts[at], ()), *self._regular(parts[at], pos)):
                forms.append("".join((*parts[:at], base, *parts[at + 1 :])))
        return forms

    def _regular(self, word: str, pos: Pos) -> list[str]:
        if pos == "n" and word.endswith("sful"):
            return [f"{base}ful" for base in self._regular(word.removesuffix("ful"), pos)]
        if not word.endswith(_SUFFIXES[pos]) or word.endswith("ss") or word in _UNINFLECTED:
            return []
        # The lists mark "bed" and "gas" as uninflected by giving each as its own base.
        if word in self._exceptions[pos].get(word, ()):
            return []
        return [
            base
            for suffix, ending in _ENDINGS[pos]
            if word.endswith(suffix)
            and self._inflects(base := word.removesuffix(suffix) + ending, suffix, word, pos)
        ]

    def _inflects(self, base: str, suffix: str, word: str, pos: Pos) -> bool:
        """Whether taking `suffix` off `word` to get `base` follows English spelling."""
        if len(base) < 2:
            return False
        if pos == "n":
            # "ads" and "TVs" are plurals; "was", "has" and "yes" are words of their own.
            return len(base) > 2 or not (word in self._exceptions["v"] or self._is_lemma(word, pos))
        # "hoping" is not from hop, which doubles its consonant.
        doubles = base + suffix == word and base in self._exceptions[pos].get(base + base[-1] + suffix, ())
        return not (doubles and self._is_lemma(f"{base}e", pos))
