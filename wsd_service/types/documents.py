"""Text going in and senses coming out. Offsets count code points, end exclusive."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wsd_service.types.lexical import Pos, Sense

Offset = Annotated[int, Meta(ge=0)]
Filled = Annotated[str, Meta(min_length=1)]
Lemma = Annotated[str, Meta(min_length=1, max_length=200)]
Reason = Literal["unknown_name", "unknown_word", "function_word", "low_confidence"]


def require_unicode(**fields: object) -> None:
    """Refuse half of a surrogate pair, which no JSON answer or file could carry."""
    for name, value in fields.items():
        if isinstance(value, str) and not value.isascii():
            try:
                value.encode()
            except UnicodeEncodeError as error:
                raise ValueError(f"`{name}` has a lone surrogate at offset {error.start}") from None


class Token(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A token of the caller's own. Its lemma and part of speech, if given, are trusted."""

    text: Filled
    lemma: Lemma | None = None
    pos: str | None = None

    def __post_init__(self) -> None:
        require_unicode(text=self.text, lemma=self.lemma, pos=self.pos)


class Target(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """What to disambiguate: a span, every occurrence of a word, or the token at an index."""

    start: Offset | None = None
    end: Offset | None = None
    word: Filled | None = None
    token: Offset | None = None
    pos: str | None = None
    lemma: Lemma | None = None

    def __post_init__(self) -> None:
        kinds = (self.start is not None) + (self.word is not None) + (self.token is not None)
        if kinds != 1 or (self.start is None) != (self.end is None):
            raise ValueError("a target needs `start` and `end`, or `word`, or `token`")
        require_unicode(word=self.word, lemma=self.lemma, pos=self.pos)


class Source(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One document to disambiguate. With `tokens`, offsets count in the tokens joined by single spaces."""

    id: str | int | None = None
    text: str | None = None
    tokens: list[Filled | Token] | None = None
    targets: list[Target] | None = None

    def __post_init__(self) -> None:
        check_content(self.text, self.tokens)
        require_unicode(id=self.id)

    @property
    def characters(self) -> int:
        """The length of the text that offsets refer to."""
        if not self.tokens:
            return len(self.text or "")
        return sum(len(token if isinstance(token, str) else token.text) + 1 for token in self.tokens) - 1


def check_content(text: str | None, tokens: list[str | Token] | None) -> None:
    if (text is None) == (tokens is None):
        raise ValueError("give either `text` or `tokens`")
    require_unicode(text=text, tokens=tokens and " ".join(t for t in tokens if isinstance(t, str)))


class Alternative(Struct, gc=False):
    """A sense with the probability that the method gives it."""

    sense: Sense
    confidence: float


class Evidence(Struct, gc=False):
    """A word of the context that speaks for the chosen sense, and what it added to that sense's score."""

    word: str
    weight: float


class Word(Struct, omit_defaults=True, gc=False):
    """A word, multiword or name. Without a `sense`, `reason` says why.

    `alternatives` are the `top_k` likeliest senses, best first, the chosen one among them.
    `particle` is the span of the rest of a split phrasal verb: "up" in "looked it up".
    """

    text: str
    start: int
    end: int
    lemma: str
    pos: Pos
    sense: Sense | None
    confidence: float
    alternatives: list[Alternative]
    reason: Reason | None = None
    evidence: list[Evidence] | None = None
    particle: tuple[int, int] | None = None


class Document(Struct, omit_defaults=True, kw_only=True):
    """The words of one text, in order."""

    id: str | int | None = None
    method: str
    wordnet: str
    words: list[Word]


class Documents(Struct):
    """One result for each document sent, in order."""

    documents: list[Document]
