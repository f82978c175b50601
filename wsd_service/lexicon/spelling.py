"""From a word as typed to the spelling of WordNet's index."""

import unicodedata

_PLAIN = str.maketrans(
    dict.fromkeys("‘’‛ʼ′`´", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "⁄": "/"}
)


def normalize(word: str) -> str:
    """Lower case, single spaces, straight quotes and hyphens; no accents or invisible characters."""
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN))
        word = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).translate(_PLAIN)
    return " ".join(word.lower().replace("_", " ").replace("`", "'").split())


def skeleton(word: str) -> str:
    """A normalized word without the separators on which writers disagree."""
    return word.replace(" ", "").replace("-", "").replace(".", "")
