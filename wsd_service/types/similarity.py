"""The results of comparing meanings."""

from msgspec import Struct

from wsd_service.types.lexical import Synset


class Similarity(Struct):
    """`a` and `b` are the synsets compared: for words, their best pair.

    `subsumer` is their lowest common hypernym, and `path` a shortest chain from `a` up and down to `b`.
    """

    measure: str
    score: float | None
    a: Synset | None
    b: Synset | None
    subsumer: Synset | None
    path: list[Synset]


class Scores(Struct):
    """One score for each pair, in order; null where there is no comparison."""

    scores: list[float | None]
