"""Propositions reduced to what is needed to tell whether one denies another."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import WORDS
from wsd_service.types.lexical import Pos
from wsd_service.types.pragmatics import TriggerType

_ANYONE = frozenset(
    f"{quantifier}{noun}" for quantifier in ("some", "any", "no") for noun in ("one", "body", "thing")
) | {"one", "none", "who", "what"}
_EMPTY = _ANYONE | {"not", "never", "ever", "before", "previously", "really", "actually", "indeed", "even"}
_EMPTY |= {"always", "all", "be", "have", "do", "maybe", "perhaps", "possibly", "such", "fact", "also"}
_CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "CD", "RP")
_NOT_DETAILS = frozenset(("conj", "advcl", "parataxis", "aux", "auxpass", "intj", "poss", *syntax.SUBJECTS))
_NUMBERS = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight"}
_NUMBERS |= {"1": "one", "9": "nine", "10": "ten", "11": "eleven", "12": "twelve"}


class Claim(NamedTuple):
    """That `subject` does or is `predicate`; or, for a noun, has one. No subject means anyone."""

    predicate: str
    pos: Pos
    subject: Node | None
    details: frozenset[str] = frozenset()
    positive: bool = True
    earlier: bool = False  # about the time before the trigger's event
    number: str | None = None


@dataclass(slots=True)
class Finding:
    """A presupposition as a rule finds it. `defeat` is why its own sentence cancels it."""

    type: TriggerType
    trigger: Collection[Node]
    statement: str
    claims: Collection[Claim] = ()
    entails: str | None = None
    defeat: str | None = None


def details_of(head: Node, without: Iterable[Node | None] = ()) -> frozenset[str]:
    """The content words that narrow `head` down."""
    skipped = [*without, *(child for child in head.children if child.dep in _NOT_DETAILS)]
    return frozenset(
        node.lemma
        for node in head.subtree(*skipped)
        if node is not head and node.lemma not in _EMPTY
        if node.tag.startswith(_CONTENT_TAGS) or node.tag == "PRP"
    )


def existence(noun: Node, owner: Node | None = None, also: frozenset[str] = frozenset()) -> Claim:
    """ "There is a king of France", "France has a king" and "France's king" all come to one claim."""
    of = syntax.preposition(noun, "of") if owner is None else None
    if of and (named := of.child("pobj")) and named.is_name:
        owner = named
    numeral = noun.child("nummod")
    number = _NUMBERS.get(numeral.word, numeral.word) if numeral else None
    details = details_of(noun, (of if owner else None, numeral)) | also
    return Claim(noun.lemma, "n", _someone(owner), details, number=number)


def claim_of(verb: Node, without: Collection[Node | None] = (), subject: Node | None = None) -> Claim:
    """What a clause says, its own negation included."""
    subject = subject or syntax.subject_of(verb)
    subject = None if subject in without else subject
    positive = not syntax.is_negated(verb)
    thing = verb.child("attr") if verb.child("expl") else subject if verb.lemma == "exist" else None
    if thing and thing.is_noun:
        place = syntax.object_of(verb, "in", "of")
        owner = thing.child("poss") or (place if place and place.is_name else None)
        rest = details_of(verb, (thing, place if owner else None))
        return existence(thing, owner, rest)._replace(positive=positive)
    thing = verb.child("dobj")
    if verb.lemma in WORDS["having"] and thing and _someone(thing) and is_indefinite(thing):
        return existence(thing, subject, details_of(verb, (thing, *without)))._replace(positive=positive)
    quality = verb.child("acomp", "attr") if verb.lemma == "be" else None
    if quality and quality not in without:
        details = details_of(verb, without) - {quality.lemma}
        return Claim(quality.lemma, "a", _someone(subject), details, positive)
    return Claim(verb.lemma, "v", _someone(subject), details_of(verb, without), positive)


def is_indefinite(noun: Node) -> bool:
    determiner = noun.child("det", "poss")
    return noun.tag in ("NN", "NNS") and (
        determiner is None or determiner.word in ("a", "an", "any", "no", "some")
    )


def _someone(noun: Node | None) -> Node | None:
    return None if noun is None or noun.word in _ANYONE else noun
