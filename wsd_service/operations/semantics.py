"""Substitutes, entailment and linking."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec

from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.types.documents import Filled, Target, require_unicode
from wsd_service.types.semantics import Entailment, Entry, Mention, Mentions, Substitutes

MAX_SENTENCE_CHARACTERS = 2_000
MAX_ENTRIES = 100_000


class SubstitutesRequest(Request):
    text: str
    target: Filled | Target
    method: str | None = None
    limit: Annotated[int, msgspec.Meta(ge=1, le=2_000)] = 100

    def __post_init__(self) -> None:
        require_unicode(text=self.text, target=self.target)


class EntailmentRequest(Request):
    premise: Filled
    hypothesis: Filled
    method: str | None = None

    def __post_init__(self) -> None:
        require_unicode(premise=self.premise, hypothesis=self.hypothesis)


class LinkRequest(Request):
    text: str
    entries: list[Entry] | None = None
    method: str | None = None

    def __post_init__(self) -> None:
        require_unicode(text=self.text)


SUBSTITUTES = Operation(
    "semantics",
    "POST",
    "/v1/substitutes",
    SubstitutesRequest,
    Substitutes,
    "Words that can stand for a word in its sentence",
)
ENTAILMENT = Operation(
    "semantics",
    "POST",
    "/v1/entailment",
    EntailmentRequest,
    Entailment,
    "Whether a sentence entails one that differs from it in words or phrases",
)
LINK = Operation("semantics", "POST", "/v1/link", LinkRequest, Mentions, "Link a text to your own entries")


class Semantics(Caller):
    """Substitutes, entailment and linking."""

    def substitutes(
        self,
        text: str,
        target: str | Target | Mapping[str, object],
        *,
        method: str | None = None,
        limit: int = 100,
    ) -> Substitutes:
        """The synonyms, hypernyms, hyponyms and antonyms of a word's sense, each put back into its sentence.

        `target` is a word (its first occurrence) or `{start, end}`. Each list holds at most `limit` words.
        """
        return self._call(SUBSTITUTES, text=text, target=target, method=method, limit=limit)

    def entailment(self, premise: str, hypothesis: str, *, method: str | None = None) -> Entailment:
        """Whether `premise` entails `hypothesis`, with the WordNet steps between the words that differ."""
        return self._call(ENTAILMENT, premise=premise, hypothesis=hypothesis, method=method)

    def link(
        self,
        text: str,
        entries: Sequence[Entry | Mapping[str, object]] | None = None,
        *,
        method: str | None = None,
    ) -> list[Mention]:
        """Each form of an entry that `text` holds, with the entry that fits its context, or none.

        Without `entries`, those of the file in the setting `entries` are used. `method` is neural or lesk.
        """
        return self._call(LINK, text=text, entries=entries, method=method).mentions
