"""Substitutes, entailment and linking."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wsd_service.types.documents import Reason, require_unicode
from wsd_service.types.lexical import Sense, Synset

Label = Literal["entailment", "contradiction", "neutral", "unknown"]
Direction = Literal["upward", "downward", "neither"]
StepRelation = Literal["synonym", "hypernym", "hyponym", "antonym", "unrelated"]


class Substitute(Struct, gc=False):
    """A lemma, and the target's sentence with that lemma in the target's place."""

    word: str
    sentence: str


class Substitutes(Struct, omit_defaults=True):
    """Words for the text from `start` to `end`, most usual first. Without a `sense`, `reason` says why."""

    start: int
    end: int
    sense: Sense | None
    confidence: float
    synonyms: list[Substitute]
    hypernyms: list[Substitute]
    hyponyms: list[Substitute]
    antonyms: list[Substitute]
    reason: Reason | None = None


class Link(Struct, gc=False):
    """A synset, and the WordNet relation that leads to it from the one before; null for the first."""

    relation: str | None
    synset: Synset


class Step(Struct):
    """One difference. `relation` is what the hypothesis's words are to the premise's.

    A more general word keeps a sentence true in an `upward` context, and a more specific one in a `downward`.
    `path` leads from the premise's sense to the hypothesis's. `confidence` is the probability that the two
    have senses so related.
    """

    premise: str
    hypothesis: str
    relation: StepRelation
    context: Direction
    confidence: float
    path: list[Link]


class Entailment(Struct):
    """Whether the premise entails the hypothesis, and why."""

    label: Label
    reason: str
    steps: list[Step]


class Entry(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A concept of the caller's own. `prior` is how common it is, beside the entries that share a form."""

    id: str | int
    forms: Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=1_000)]
    description: Annotated[str, Meta(max_length=10_000)]
    examples: Annotated[list[Annotated[str, Meta(max_length=10_000)]], Meta(max_length=100)] = []
    prior: Annotated[float, Meta(ge=0, le=1e15)] | None = None

    def __post_init__(self) -> None:
        if isinstance(self.id, str) and not self.id.strip():
            raise ValueError("`id` is empty")
        if not self.forms or not all(map(str.strip, self.forms)):
            raise ValueError("`forms` needs one word or phrase at least, and no empty one")
        if not self.description.strip():
            raise ValueError("`description` is empty")
        require_unicode(
            id=self.id,
            forms=" ".join(self.forms),
            description=self.description,
            examples=" ".join(self.examples),
        )


class Candidate(Struct, gc=False):
    """An entry with the probability that a mention means it."""

    id: str | int
    confidence: float


class Mention(Struct, gc=False):
    """A form found in the text. `id` is null when no entry fits; `confidence` is that of the answer given."""

    text: str
    start: int
    end: int
    id: str | int | None
    confidence: float
    candidates: list[Candidate]


class Mentions(Struct):
    """The mentions of one text, in order."""

    method: str
    mentions: list[Mention]
