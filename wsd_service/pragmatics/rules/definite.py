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
from wsd_service.text.inflection import indefinite_article, may_be_uncountable

_EVENTS = ("act", "event", "process")
_ABSTRACT = (*_EVENTS, "attribute", "state", "feeling", "relation", "phenomenon", "quantity")
_UNBOUNDED = ("attribute", "state", "cognition", "feeling", "event")
_LONGEST_MODIFIER = 16


def definite(noun: Node, knowledge: Knowledge) -> Finding | None:
    marker = noun.child("poss") or noun.child("det")
    if marker is None or (marker.dep == "det" and marker.word != "the") or marker.tag == "WP$":
        return None
    if _is_name(noun) or _is_misread(noun, knowledge) or not _refers(noun, marker, knowledge):
        return None
    marking = marker.subtree()
    description = _description(noun, marking[-1])
    if not description:
        return None
    described = _indefinite(noun, description, knowledge)
    is_event = knowledge.supersense(noun.lemma) in _EVENTS
    verb = syntax.governing_verb(noun)
    tense: syntax.Tense = "past" if is_event and verb and syntax.tense_of(verb) == "past" else "present"
    if _resists_article(noun, marker, knowledge):
        opening = "there are such things as" if is_plural(noun) else "there is such a thing as"
        statement = sentence([opening], marking, affirmative(description))
    elif marker.dep == "det":
        there = Subject(["there"], "VBP" if is_plural(noun) else "VBZ")
        statement = sentence(there.words, conjugate(there, "be", tense), described)
    else:
        owner = as_subject(marker)
        statement = sentence(owner.words, conjugate(owner, "have", tense), described)
    claim = existence(noun, marker if marker.dep == "poss" else None)
    return Finding("definite", [noun, marking[0], description[-1]], statement, [claim])


def _description(noun: Node, determiner: Node) -> list[Node]:
    """The phrase after its determiner, or nothing if the parse of it cannot be right."""
    phrase = noun_phrase(noun, *noun.dependents("conj", "cc", "preconj", "predet", "appos"), *_doubtful(noun))
    nodes = [
        node for node in phrase if node.index > determiner.index and (node.word, node.dep) != ("own", "amod")
    ]
    while nodes and (nodes[-1].word == "of" or (nodes[-1].text in '"“”' and nodes[-2:-1] != [noun])):
        nodes.pop()
    has_stray_clause = any(
        node.dep == "pcomp" and node.child("nsubj") and node.tag != "VBG" for node in nodes
    )
    has_two_determiners = any(node.tag in ("DT", "PRP$") and node.index < noun.index for node in nodes)
    is_empty = nodes == [noun] and noun.lemma == "one"
    return [] if has_stray_clause or is_empty or has_two_determiners else nodes


def _is_name(noun: Node) -> bool:
    """ "The White House" is a name; "the King of France" is a description with capitals."""
    of = syntax.object_of(noun, "of")
    is_title = of is not None and of.is_name and not noun.child("compound") and noun.word in WORDS["titles"]
    return noun.is_name and not is_title


def _is_misread(noun: Node, knowledge: Knowledge) -> bool:
    """Whether the word is only half a compound, a name, a verb or an adjective: "its illegal"."""
    if noun.dep in ("compound", "npadvmod", "nmod", "amod", "dep"):
        return True
    before, further = noun.neighbour(-1), noun.neighbour(2)
    is_glued = further is not None and further.start == noun.end + 1 and noun.word_at(1) in "-.*/"
    if is_glued or (before and before.word == "-" and noun.word_at(-2) == "the") or noun.word[0].isdigit():
        return True
    if knowledge.supersense(noun.lemma):
        return False
    is_other_word = knowledge.entry(noun.word, "a") is not None or knowledge.verb_lemma(noun.word)
    return bool(is_other_word) or noun.text.isupper()


def _refers(noun: Node, marker: Node, knowledge: Knowledge) -> bool:
    before = marker.neighbour(-1)
    if (before and f"{before.lemma}:{noun.lemma}" in WORDS["idioms"]) or knowledge.is_idiom(noun):
        return False
    # "In the spring" only dates, and the numeric rule says more of "the five waiters".
    is_date = knowledge.is_time(noun) and not syntax.preposition(noun, "of")
    if marker.dep == "det" and (is_date or (noun.child("nummod") and is_plural(noun))):
        return False
    # "Goat's milk", "a girls' school" and "your average diner" have no owner.
    if marker.tag == "NN" and not marker.child("det", "poss", "amod"):
        return False
    if marker.tag == "NNS" and any(word.word in ("a", "an") for word in marker.dependents("det")):
        return False
    if marker.word in ("men", "women", "children", "ladies", "kids") and not marker.child("det", "poss"):
        return False
    if marker.word == "your" and marker.word_at(1) in ("average", "typical", "usual", "basic", "standard"):
        return False
    words = (noun.word, *(child.word for child in noun.dependents("amod")))
    return WORDS["vacuous"].isdisjoint(words) and not factive_use(noun)


def _doubtful(noun: Node) -> list[Node]:
    """Long modifiers, and relative clauses with no gap for the noun, are mostly attached in error."""
    modifiers = [child for child in noun.children if child.index > noun.index and child.word != "of"]
    is_owned = noun.child("poss") is not None
    return [
        child
        for child in modifiers
        if child.dep in ("advmod", "advcl", "amod", "npadvmod")
        or (child.dep == "prep" and (is_owned or not _is_close(child)))
        or (child.dep == "acl" and child.tag == "VBG")
        or (child.dep in ("relcl", "acl") and _is_unsound(child))
        or len(child.subtree()) > _LONGEST_MODIFIER
    ]


def _is_close(phrase: Node) -> bool:
    nodes = phrase.subtree()
    return phrase.index == phrase.head.index + 1 and not any(
        node.is_verb or node.tag == "CC" for node in nodes
    )


def _is_unsound(verb: Node) -> bool:
    if verb.child("conj", "ccomp") or (verb.lemma == "be" and syntax.is_elliptical(verb)):
        return True
    is_complete = verb.child("nsubj") and verb.child("dobj", "acomp", "attr")
    return bool(is_complete) and not any(node.tag in syntax.WH_TAGS for node in verb.subtree()[:2])


def _resists_article(noun: Node, marker: Node, knowledge: Knowledge) -> bool:
    """There is no "an accuracy of the report" nor "a most amazing day", and Tuesday has no meeting."""
    kind = knowledge.supersense(noun.lemma)
    is_ranked = any(node.tag in ("JJS", "RBS") for node in noun.sentence[marker.index : noun.index])
    # "The talent" may be a gift or some people; neither "a" nor its absence is safe.
    is_either = kind in _UNBOUNDED and may_be_uncountable(noun.word) and not knowledge.is_mass(noun)
    if is_either and not is_plural(noun) and not syntax.preposition(noun, "of"):
        return True
    if marker.dep == "poss":
        if is_plural(noun):
            return is_ranked
        is_abstract = kind in ("attribute", "time") or (kind == "communication" and knowledge.is_mass(noun))
        is_nominalised = noun.word.endswith(("ing", "al", "ion", "ment")) or syntax.preposition(noun, "of")
        is_abstract |= noun.word.endswith("ion") and noun.word_at(1) == "of"
        is_abstract |= kind in _EVENTS and bool(is_nominalised or knowledge.is_mass(noun))
        return is_abstract or (marker.is_noun and knowledge.is_time(marker))
    if is_ranked:
        return True
    of = syntax.preposition(noun, "of")
    if of is None or kind == "person":
        return False
    # "The top of the page" is a part, and "the purpose of asking" an aspect, of something else.
    whole = of.child("pobj")
    is_part = whole is None or whole.child("det", "poss") is not None
    return is_part or ((kind in _ABSTRACT or knowledge.is_mass(noun)) and not is_plural(noun))


def _indefinite(noun: Node, description: list[Node], knowledge: Knowledge) -> Words:
    """The description with "a" in the place of its determiner, where the noun takes one."""
    words = affirmative(description)
    if description[0].word == "only" and description[-1] is noun:
        words = words[1:]  # what it is the only one of was left unsaid
    elif description[0].word == "only":
        return ["only", "one" if not is_plural(noun) else "certain", *words[1:]]
    if is_plural(noun) or knowledge.is_mass(noun) or description[0].word == "one":
        return words
    if description[0].word == "other":
        return ["another", *words[1:]]
    return [indefinite_article(spell(words).lstrip('"“')), *words]
