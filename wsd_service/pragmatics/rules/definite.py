"""Definite descriptions and possessives: "the man with two heads", "her thesis"."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.claims import Finding, existence
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import WORDS, factive_use
from wsd_service.pragmatics.wording import (
    Subject,
    Words,
    affirmative,
    as_subject,
    conjugate,
    is_plural,
    noun_phrase,
    sentence,
    spell,
)
from wsd_service.text.inflection import indefinite_article

_EVENTS = ("act", "event", "process")
_ABSTRACT = ("attribute", "state", "feeling", "relation", "process", "phenomenon", "quantity")
_LONGEST_MODIFIER = 16
_VACUOUS = frozenset(("same", "rest", "following", "whole", "entire", "kind", "sort", "latter", "former"))


def definite(noun: Node, knowledge: Knowledge) -> Finding | None:
    marker = noun.child("poss") or noun.child("det")
    if marker is None or (marker.dep == "det" and marker.word != "the") or marker.tag == "WP$":
        return None
    if (
        noun.dep in ("compound", "npadvmod")
        or _is_name(noun)
        or not _refers(noun, marker)
        or knowledge.is_idiom(noun)
    ):
        return None
    if len(noun.children) == 1 and marker.dep == "det" and knowledge.is_time(noun):
        return None
    # The numeric rule says more of "the five waiters".
    if marker.dep == "det" and noun.child("nummod") and is_plural(noun):
        return None
    phrase = noun_phrase(noun, *noun.dependents("conj", "cc", "preconj", "predet", "appos"), *_doubtful(noun))
    marking = marker.subtree()
    description = [node for node in phrase if node.index > marking[-1].index and node.word != "own"]
    if not description:
        return None
    described = _indefinite(noun, description, knowledge)
    is_event = knowledge.supersense(noun.lemma) in _EVENTS
    verb = syntax.governing_verb(noun)
    tense: syntax.Tense = "past" if is_event and verb and syntax.tense_of(verb) == "past" else "present"
    if _resists_article(noun, marker, knowledge):
        statement = sentence(["there is such a thing as"], [*marking, *affirmative(description)])
    elif marker.dep == "det":
        there = Subject(["there"], "VBP" if is_plural(noun) else "VBZ")
        statement = sentence(there.words, conjugate(there, "be", tense), described)
    else:
        owner = as_subject(marker)
        statement = sentence(owner.words, conjugate(owner, "have", tense), described)
    claim = existence(noun, marker if marker.dep == "poss" else None)
    return Finding("definite", [noun, marking[0], description[-1]], statement, [claim])


def _is_name(noun: Node) -> bool:
    """ "The White House" is a name; "the King of France" is a description with capitals."""
    of = syntax.object_of(noun, "of")
    is_title = of is not None and of.is_name and not noun.child("compound") and noun.word in WORDS["titles"]
    return noun.is_name and not is_title


def _refers(noun: Node, marker: Node) -> bool:
    before = marker.neighbour(-1)
    if before and f"{before.lemma}:{noun.lemma}" in WORDS["idioms"]:
        return False
    words = (noun.word, *(child.word for child in noun.dependents("amod")))
    return _VACUOUS.isdisjoint(words) and not factive_use(noun)


def _doubtful(noun: Node) -> list[Node]:
    """Long modifiers, and relative clauses with no gap for the noun, are mostly attached in error."""
    modifiers = [child for child in noun.children if child.index > noun.index]
    return [
        child
        for child in modifiers
        if (child.dep in ("advmod", "advcl", "amod", "npadvmod") and not child.children)
        or (len(child.subtree()) > _LONGEST_MODIFIER and child.word != "of")
        or (child.dep == "relcl" and _is_gapless(child))
    ]


def _is_gapless(verb: Node) -> bool:
    is_complete = verb.child("nsubj") and verb.child("dobj", "acomp", "attr")
    return bool(is_complete) and not any(node.tag in syntax.WH_TAGS for node in verb.subtree()[:2])


def _resists_article(noun: Node, marker: Node, knowledge: Knowledge) -> bool:
    """There is no "an accuracy of the report" nor "a most amazing day", and Tuesday has no meeting."""
    kind = knowledge.supersense(noun.lemma)
    if marker.dep == "poss":
        is_nominalised = noun.word.endswith("ing") and kind in _EVENTS
        return is_nominalised or (marker.is_noun and knowledge.is_time(marker))
    if any(node.tag in ("JJS", "RBS") for node in noun.sentence[marker.index : noun.index]):
        return True
    is_abstract = kind in _ABSTRACT or knowledge.is_mass(noun)
    return is_abstract and not is_plural(noun) and syntax.preposition(noun, "of") is not None


def _indefinite(noun: Node, description: list[Node], knowledge: Knowledge) -> Words:
    """The description with "a" in the place of its determiner, where the noun takes one."""
    words = affirmative(description)
    if description[0].word == "only":
        return ["only", "one" if not is_plural(noun) else "certain", *words[1:]]
    if is_plural(noun) or knowledge.is_mass(noun) or description[0].word == "one":
        return words
    if description[0].word == "other":
        return ["another", *words[1:]]
    return [indefinite_article(spell(words).lstrip('"“')), *words]
