"""Whether two noun phrases may be the same person or thing."""

from typing import NamedTuple

from wsd_service.pragmatics.claims import details_of
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import WORDS
from wsd_service.pragmatics.wording import is_plural, nominative


class Referent(NamedTuple):
    noun: Node
    description: frozenset[str]


def is_pronoun(noun: Node) -> bool:
    return noun.tag in ("PRP", "PRP$")


def fits(pronoun: Node, noun: Node, knowledge: Knowledge) -> bool:
    """Whether the pronoun agrees with the noun in person, number and sex."""
    word = nominative(pronoun)
    if is_pronoun(noun):
        return word == nominative(noun)
    if is_plural(noun) or noun.child("conj"):
        return word == "they"
    if word in ("he", "she"):
        names = {noun.word, *(part.word for part in noun.dependents("compound"))}
        is_animate = noun.is_name or knowledge.is_person(noun) or knowledge.supersense(noun.lemma) == "animal"
        return is_animate and names.isdisjoint(WORDS["female" if word == "he" else "male"])
    return word == "it" and not knowledge.is_person(noun)


def referent(noun: Node, knowledge: Knowledge) -> Referent:
    """A pronoun goes with the first subject or owner before it in its sentence that it fits."""
    if is_pronoun(noun):
        above = set(noun.ancestors())
        for earlier in noun.sentence[: noun.index]:
            is_prominent = earlier.dep in ("nsubj", "nsubjpass", "poss") and earlier.is_noun
            if is_prominent and earlier not in above and fits(noun, earlier, knowledge):
                return Referent(earlier, _description(earlier))
    return Referent(noun, _description(noun))


def corefer(one: Referent, other: Referent, knowledge: Knowledge, *, near: bool) -> bool:
    """A pronoun with no antecedent of its own goes with whatever fits it, if the two are `near`."""
    if is_pronoun(one.noun):
        return near and fits(one.noun, other.noun, knowledge)
    if is_pronoun(other.noun):
        return near and fits(other.noun, one.noun, knowledge)
    is_compatible = one.description <= other.description or other.description <= one.description
    return is_compatible and (one.noun.is_name or one.noun.lemma == other.noun.lemma)


def _description(noun: Node) -> frozenset[str]:
    return details_of(noun) | {
        noun.lemma,
        *(owner.lemma for owner in noun.dependents("poss") if owner.is_noun),
    }
