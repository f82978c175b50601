"""Cutting a text of any length into pieces that cover it exactly, each with some context on both sides."""

import re
from collections.abc import Iterable, Iterator

from wsd_service.batch.work import Cut

PIECE_CHARACTERS = 50_000
CONTEXT_CHARACTERS = 1_000

# No word spans a cut, so the best place is one that no multiword would. Each pattern finds the last.
_PLACES = [
    re.compile(f".*(?:{place})", re.DOTALL)
    for place in (
        r"""[a-z]{5}[.!?]["'’”)]?\s+(?=["“]?[A-Z])|\n\r?\n""",  # a sentence's end, and not that of "St."
        r"[.!?;:,]\s+(?=\S)",
        r"\s(?=(?:that|which|but|because|was|they|she|he)\s)",
        r"\s",
        r"[^\w\u0300-\u036f'’\u200d\ufe0f](?=[^\W\d])",
    )
]


def pieces(
    fragments: Iterable[str], size: int = PIECE_CHARACTERS, context: int = CONTEXT_CHARACTERS
) -> Iterator[tuple[str, Cut | None]]:
    """The text that `fragments` add up to: whole if it is short, and otherwise never held whole."""
    held: list[str] = []
    length = offset = 0
    before = ""
    for fragment in fragments:
        held.append(fragment)
        length += len(fragment)
        if length <= size + context:
            continue
        text, start = "".join(held), 0
        while len(text) - start > size + context:
            stop = _best_cut(text, start + size // 2, start + size)
            own = text[start:stop]
            yield own, Cut(offset, before, text[stop : stop + context])
            before, offset, start = own[-context:], offset + len(own), stop
        held, length = [text[start:]], len(text) - start
    yield "".join(held), Cut(offset, before, "") if offset else None


def _best_cut(text: str, earliest: int, latest: int) -> int:
    for place in _PLACES:
        if match := place.match(text, earliest, latest):
            return match.end()
    return latest
