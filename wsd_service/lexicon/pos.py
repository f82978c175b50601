"""Parts of speech, under the names that tag sets and people give them."""

from wsd_service.errors import InvalidInputError
from wsd_service.types.lexical import Pos

POS_ORDER: tuple[Pos, ...] = ("n", "v", "a", "r")
POS_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_SPELLINGS: dict[Pos, str] = {
    "n": "n noun propn nn nns nnp nnps",
    "v": "v verb aux vb vbd vbg vbn vbp vbz",
    "a": "a s j adj adjective satellite jj jjr jjs",
    "r": "r adv adverb rb rbr rbs",
}
POS_BY_SPELLING = {name: pos for pos, names in _SPELLINGS.items() for name in names.split()}


def find_pos(text: str) -> Pos | None:
    """WordNet's part of speech for a letter, a name, or a Universal or Penn tag, if it has one."""
    return POS_BY_SPELLING.get(text.strip().lower())


def parse_pos(text: str) -> Pos:
    if pos := find_pos(text):
        return pos
    raise InvalidInputError(
        f"pos: unknown part of speech {text[:40]!r}; use n, v, a or r, their names (noun), "
        "or their Universal or Penn tags (NOUN, NN)",
        "unknown_pos",
    )
