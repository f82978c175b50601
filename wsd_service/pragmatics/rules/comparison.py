"""Comparisons and contrasts: "a better linguist than Barbara", "as tall as Billy", "unlike Bill"."""

from collections.abc import Sequence

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.claims import Claim, Finding
from wsd_service.pragmatics.clauses import VerbPhrase, subject_for, verb_phrase
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import WORDS
from wsd_service.pragmatics.wording import (
    Subject,
    Words,
    as_object,
    as_subject,
    conjugate,
    is_plural,
    noun_phrase,
    sentence,
    spell,
)
from wsd_service.text.inflection import indefinite_article, inflect

_QUANTITIES = frozenset(("more", "less", "fewer", "many", "much"))
_NO_STANDARD = frozenset(("ever", "usual", "before", "expected", "necessary", "possible", "anything", "that"))
_IDIOMS = frozenset(("well", "soon", "long", "far"))
_REACH = 20


def comparison(than: Node, knowledge: Knowledge) -> Finding | None:
    degree = _degree_word(than) if than.word in ("than", "as") else None
    if degree is None:
        return None
    between = than.sentence[degree.index + 1 : than.index]
    noun = next((above for above in degree.ancestors() if above in between and above.is_noun), None)
    if noun is None and than.word == "than":
        noun = next((node for node in between[:3] if node.is_noun and node.dep in ("attr", "dobj")), None)
    quality = between[0] if degree.word in ("more", "less") and between and not between[0].is_noun else degree
    standard = _standard(than) or (_clausal_standard(than) if noun else None)
    verb = syntax.governing_verb(degree)
    tense: syntax.Tense = "past" if verb and syntax.tense_of(verb) == "past" else "present"
    before = than.sentence[max(degree.index - 2, 0) : degree.index]
    trigger = [degree, than, *(word for word in before if word.word == than.word)]
    opening: Words = []
    if standard is None:
        return _elsewhere(than, noun, tense, trigger) if noun else None
    other = as_subject(standard)
    if standard.dep == "nsubj" and syntax.tense_of(standard.head) == "past":
        tense = "past"
    if noun:
        kind = [node for node in between if quality.index < node.index <= noun.index and node.head is noun]
        kind = [node for part in kind if part.dep == "compound" for node in part.subtree()] + [noun]
        is_doer = verb and noun.dep == "dobj" and _is_rival(standard, noun, verb, degree, knowledge)
        if noun.dep == "pobj" and noun.head.word != "as":
            return None
        if is_doer and verb:
            predicate = VerbPhrase(verb.lemma, _some(kind, is_plural(noun) or knowledge.is_mass(noun)))
        elif quality.word in _QUANTITIES:
            return _elsewhere(than, noun, tense, trigger)
        else:
            many = other.agreement == "VBP" and spell(other.words) not in ("I", "you")
            head = inflect(noun.lemma, "NNS") if many and not knowledge.is_mass(noun) else noun.lemma
            predicate = VerbPhrase("be", _some([*kind[:-1], head], many or knowledge.is_mass(noun)))
        claim = Claim(noun.lemma, "n" if is_doer else "a", standard)
    elif (
        (quality.tag.startswith("JJ") or quality.dep in ("acomp", "attr"))
        and quality.word not in _QUANTITIES
        and quality.word != "different"
    ):
        manner = [node for node in between if node.head is quality and node.dep == "prep"]
        adverbs = [node for node in quality.dependents("advmod") if node.word.endswith("ly")]
        rest: Words = [
            quality.lemma,
            *(node for phrase in manner for node in phrase.subtree() if node in between),
        ]
        predicate = VerbPhrase("be", [*adverbs, *rest])
        # Whoever is shorter than Bill does not make Bill short.
        opening = [] if than.word == "as" else ["there is a degree to which"]
        claim = Claim(quality.lemma, "a", standard, earlier=than.word != "as")
    elif verb and verb.lemma != "be" and knowledge.is_person(standard) and not verb.child("dobj"):
        predicate, claim = VerbPhrase(syntax.phrasal_lemma(verb), []), Claim(verb.lemma, "v", standard)
    else:
        return None
    return Finding("comparison", trigger, sentence(opening, predicate.said_of(other, tense)), [claim])


def contrast(word: Node, knowledge: Knowledge) -> Finding | None:
    """ "Unlike Bill, Sue smokes"; "she insulted him back"."""
    if word.word == "unlike" and word.head.is_verb and word.index < word.head.index:
        verb, other = word.head, word.child("pobj")
        if other is None or syntax.modal_of(verb) or verb.child("expl"):
            return None
        action, negated = verb_phrase(verb), not syntax.is_negated(verb)
        statement = sentence(action.said_of(as_subject(other), syntax.tense_of(verb), negated=negated))
        return Finding("comparison", [word], statement)
    is_in_return = word.word == "in" and word.word_at(1) == "return" and word.word_at(2) != "for"
    if not is_in_return and not (word.word == "back" and word.head.lemma in WORDS["reciprocal"]):
        return None
    verb, subject = word.head, subject_for(word.head).node
    partner = verb.child("dobj")
    if not verb.is_verb or subject is None or partner is None or not knowledge.is_person(partner):
        return None
    words = VerbPhrase(verb.lemma, as_object(subject)).said_of(as_subject(partner), "past")
    return Finding("comparison", [word, *word.children], sentence(words))


def _degree_word(than: Node) -> Node | None:
    """The comparative that "than" answers, or the word between "as" and "as"."""
    for node in reversed(than.sentence[max(than.index - _REACH, 0) : than.index]):
        if node.word in ("than", "rather", "other") and node.index == than.index - 1:
            return None
        if than.word == "as":
            if node.word_at(-1) == "as" and node.tag in ("JJ", "RB"):
                graded = node.head if node.head.index == node.index + 1 and node.tag == "RB" else node
                return None if node.word in _IDIOMS or than.index - node.index > 3 else graded
        elif node.tag in ("JJR", "RBR") or node.word in ("more", "less", "different"):
            return node
    return None


def _standard(than: Node) -> Node | None:
    """What something is compared with: "Barbara" in "than Barbara" and in "than Barbara is"."""
    standard = than.child("pobj")
    if standard is None and than.head.is_verb and than.head.index > than.index:
        standard = than.head.child("nsubj") if syntax.is_elliptical(than.head) else None
    if standard is None or standard.word in _NO_STANDARD:
        return None
    if standard.tag == "CD" or standard.child("nummod"):
        # "Than the other two" names things; "than two miles" is a measure.
        return standard if any(word.word not in ("a", "an") for word in standard.dependents("det")) else None
    return standard if standard.is_noun or standard.tag in ("PRP", "DT") else None


def _clausal_standard(than: Node) -> Node | None:
    """ "Than fishing with Dad", "than what we had"."""
    verb = than.child("pcomp")
    return verb if verb and (syntax.is_gerund(verb) or than.word_at(1) == "what") else None


def _is_rival(standard: Node, noun: Node, verb: Node, degree: Node, knowledge: Knowledge) -> bool:
    """Whether the standard is set against the subject: "Sue has a bigger house than Tom"."""
    if standard.tag == "PRP" or standard.dep == "nsubj":
        return not knowledge.is_person(noun) or degree.word in _QUANTITIES or verb.lemma == "have"
    kinds = [knowledge.supersense(word.lemma) for word in (standard, noun)]
    return verb.lemma == "have" or (
        kinds[0] != kinds[1] and (knowledge.is_person(standard) or standard.is_name)
    )


def _elsewhere(than: Node, noun: Node, tense: syntax.Tense, trigger: list[Node]) -> Finding | None:
    """ "More asteroids here than in the belt": there are some in the belt."""
    place = than.neighbour(1)
    if place is None or place.tag != "IN" or not place.child("pobj"):
        return None
    there = Subject(["there"], "VBP" if is_plural(noun) else "VBZ")
    kind = _some([*noun.dependents("compound"), noun], is_plural(noun) or not noun.child("det"))
    return Finding(
        "comparison", trigger, sentence(there.words, conjugate(there, "be", tense), kind, noun_phrase(place))
    )


def _some(kind: Sequence[Node | str], is_bare: bool) -> Words:
    return [*kind] if is_bare else [indefinite_article(spell(kind)), *kind]
