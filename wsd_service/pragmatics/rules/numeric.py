"""Numeric determiners: "both sides", "neither of them", "all three", "the five waiters"."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.claims import Finding, existence
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.wording import Words, as_object, is_plural, noun_phrase, sentence
from wsd_service.text.inflection import inflect

_COORDINATORS = {"both": "and", "neither": "nor"}


def numeric(word: Node, knowledge: Knowledge) -> Finding | None:
    if word.word in _COORDINATORS:
        trigger, number = [word], "two"
    elif word.tag == "CD" and (determiner := word.neighbour(-1)) and determiner.word in ("all", "the"):
        trigger, number = [determiner, word], word.word
        if not _counts(word):
            return None
    else:
        return None
    noun = _counted(word)
    if noun is None or _coordinates(word, noun):
        return None
    if not noun.is_noun:
        is_bare = noun is word or noun.tag != "PRP"
        statement = sentence(["there are exactly", number, "of"], ["them"] if is_bare else as_object(noun))
        return Finding("numeric", trigger, statement)
    owner = noun.child("poss")
    unwanted = noun.dependents("det", "predet", "preconj", "nummod", "conj", "cc", "poss")
    words: Words = [
        inflect(noun.text, "NNS") if node is noun and word.word == "neither" and noun.tag == "NN" else node
        for node in noun_phrase(noun, *unwanted, *trigger)
    ]
    if owner:
        words = ["of", *owner.subtree(), *words]
    claim = existence(noun, owner)
    claim = claim._replace(number=claim.number or number)
    return Finding("numeric", trigger, sentence(["there are exactly", number], words), [claim])


def _counts(numeral: Node) -> bool:
    """Not in "the 1990 season", "the 11 September attacks", "the two-day trip" or "the one"."""
    is_quantity = numeral.word not in ("one", "1") and (numeral.word.isalpha() or len(numeral.word) < 4)
    is_attached = numeral.dep != "nummod" or is_plural(numeral.head)
    after = numeral.neighbour(1)
    if numeral.word_at(1) in ("'s", "'", "or", "-", "%"):
        return False
    is_whole = numeral.word.isalpha() or (numeral.word.isdigit() and not (after and after.tag == "NNP"))
    return is_quantity and is_whole and is_attached and numeral.dep not in ("compound", "nmod", "quantmod")


def _counted(word: Node) -> Node | None:
    """The noun or pronoun that is counted; the word itself if it stands alone."""
    if partitive := syntax.object_of(word, "of"):
        return partitive
    if word.dep in ("det", "predet", "nummod", "preconj", "appos") and not word.head.is_verb:
        return word.head
    if word.dep in ("nsubj", "nsubjpass", "dobj", "pobj") and word.word != "neither":
        return word
    subject = syntax.subject_of(word.head) if word.head.is_verb and word.word == "both" else None
    return subject if subject and is_plural(subject) else None


def _coordinates(word: Node, noun: Node) -> bool:
    """ "Both Sue and Bill" counts nothing."""
    if word.word not in _COORDINATORS or word.word_at(1) == "of":
        return False
    partner = _COORDINATORS[word.word]
    if noun is not word and noun.word_at(1) == partner:
        return True
    if word.dep == "preconj" or word.tag == "CC":
        return not is_plural(noun) or any(node.word == partner for node in noun.subtree())
    is_singular = word.word == "both" and noun is not word and not is_plural(noun)
    return is_singular or (noun is not word and any(cc.word == "nor" for cc in noun.dependents("cc")))
