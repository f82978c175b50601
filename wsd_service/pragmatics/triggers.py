"""The trigger lexicon: the files in data/, typed."""

import functools
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.tree import Node

DataT = TypeVar("DataT")
Lemmas = frozenset[str]


class Implicative(Struct, frozen=True, eq=False):
    frames: dict[str, Lemmas]
    template: str
    predicates: tuple[str, ...] = ()
    yes: bool | None = None
    no: bool | None = None


class Aspectual(Struct, frozen=True):
    to: Lemmas
    ing: Lemmas
    noun: Lemmas


class Factive(Struct, frozen=True):
    verbs: Lemmas
    need_that: Lemmas
    gerund_verbs: Lemmas
    cognitive: Lemmas
    adjectives: Lemmas
    impersonal: Lemmas
    nouns: Lemmas


class Question(Struct, frozen=True):
    predicates: Lemmas
    take_when: Lemmas


class Repetition(Struct, frozen=True):
    lexicalised: Lemmas
    same_subject: Lemmas
    verbs: dict[str, list[str]]


class Triggers(Struct, frozen=True):
    implicative: list[Implicative]
    aspectual: dict[str, Aspectual]
    factive: Factive
    question: Question
    repetition: Repetition


class StateChange(Struct, frozen=True, eq=False):
    senses: list[str]
    before: list[str]
    alone: bool = False
    intransitive: bool = False
    living: bool = False


class StateChanges(Struct, frozen=True):
    none: list[str]
    classes: list[StateChange]


class Senses(Struct, frozen=True):
    ending: dict[str, list[str]]
    change_of_state: StateChanges


def _read(name: str, kind: type[DataT]) -> DataT:
    return msgspec.toml.decode(files(__package__).joinpath("data", name).read_bytes(), type=kind)


TRIGGERS = _read("triggers.toml", Triggers)
SENSES = _read("senses.toml", Senses)
WORDS = {name: frozenset(words.split()) for name, words in _read("words.toml", dict[str, str]).items()}


@functools.cache
def _implicative_frames() -> dict[str, dict[str, Implicative]]:
    frames: dict[str, dict[str, Implicative]] = {}
    for entry in TRIGGERS.implicative:
        for frame, lemmas in entry.frames.items():
            for lemma in lemmas:
                frames.setdefault(lemma, {})[frame] = entry
    return frames


def implicative_use(verb: Node) -> tuple[Implicative, Node] | None:
    """The entry and the complement, if `verb` is used as an implicative: not in "manage a shop"."""
    for frame, entry in _implicative_frames().get(verb.lemma, {}).items():
        if complement := syntax.verbal_complement(verb, frame):
            return entry, complement
    return None


def factive_use(predicate: Node) -> Node | None:
    """The clause that `predicate` presupposes, if it is used as a factive."""
    factive = TRIGGERS.factive
    if predicate.lemma in factive.nouns and predicate.is_noun:
        clause = syntax.that_clause(predicate)
        return clause if clause and syntax.marker_of(clause) == "that" else None
    copula = predicate.head if predicate.dep in ("acomp", "attr") else predicate
    is_listed = predicate.word in factive.adjectives and (
        copula is not predicate or syntax.is_passive(copula)
    )
    if predicate.is_verb and not is_listed:
        is_listed = not factive.verbs.isdisjoint((predicate.lemma, syntax.phrasal_lemma(predicate)))
        # "It is known that" is hearsay, and in "Tom let us know that" nobody knew.
        is_listed &= not syntax.is_passive(predicate) and not predicate.child("dobj")
    if is_listed:
        clause = syntax.that_clause(predicate) or syntax.that_clause(copula)
        needs_that = predicate.lemma in factive.need_that or predicate.word in factive.need_that
        return None if clause and needs_that and not syntax.marker_of(clause) else clause
    if predicate.lemma in factive.impersonal and (predicate.is_verb or copula is not predicate):
        subject = copula.child(*syntax.SUBJECTS)
        if subject and subject.dep == "csubj" and syntax.marker_of(subject) == "that":
            return subject
        if subject and subject.word == "it":
            return syntax.that_clause(copula) or syntax.that_clause(predicate)
    return None
