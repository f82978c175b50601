"""WordNet's own things. They are immutable, so one object can serve every result that mentions it."""

from typing import Literal

from msgspec import Struct

Pos = Literal["n", "v", "a", "r"]


class Synset(Struct, frozen=True, gc=False):
    """One meaning, shared by its lemmas."""

    id: str
    name: str
    pos: Pos
    lemmas: list[str]
    definition: str
    examples: list[str]
    supersense: str


class Sense(Struct, frozen=True, gc=False):
    """One lemma in one meaning. `rank` starts at 1; `count` is its frequency in WordNet's tagged texts."""

    key: str
    lemma: str
    pos: Pos
    rank: int
    count: int
    synset: Synset
