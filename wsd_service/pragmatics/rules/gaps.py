"""Clauses whose wh-phrase goes back to where it came from, as "someone" or "something"."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.clauses import subject_words, tail, verb_group
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.wording import Words, affirmative
from wsd_service.text.inflection import inflect

_BRIDGES = frozenset(
    ("think", "say", "believe", "suppose", "guess", "expect", "want", "like", "hope", "feel")
)


def fill_gap(verb: Node, phrase: Node, filler: Words, *, is_adverbial: bool = False) -> Words:
    """The clause of `verb` with `filler` for the fronted `phrase`."""
    subjects = verb.dependents("expl", *syntax.SUBJECTS)
    verbs, rest = verb_group(verb, phrase), tail(verb, [phrase])
    if subjects == [phrase] or not (subjects or is_adverbial):
        if len(filler) == 1:
            finite = syntax.finite_word(verb)
            verbs = [_singular(finite) if finite and word is finite else word for word in verbs]
        return [*filler, *verbs, *(rest if syntax.is_negated(verb) else affirmative(rest))]
    subject = subject_words(verb, phrase)
    if is_adverbial:
        return [*subject, *verbs, *rest, *filler]
    if phrase.word == "who" and verb.lemma == "be" and not rest and subjects[-1].child("det"):
        return [*filler, *verbs, *subject]
    stranded = (node for node in rest if node.dep in ("prep", "agent", "dative") and node.tag in ("IN", "TO"))
    host = next((node for node in stranded if set(node.children) <= {phrase}), None) or _deepest_verb(verb)
    if host is verb and (ending := verb.child("ccomp")):
        rest = [node for node in rest if node.index < ending.subtree()[0].index]
    at = rest.index(host) + 1 if host in rest else 0
    while at < len(rest) and host.is_verb and rest[at].tag == "PRP":
        at += 1
    return [*subject, *verbs, *rest[:at], *filler, *rest[at:]]


def _singular(finite: Node) -> Node | str:
    if finite.word == "were":
        return "was"
    return inflect(finite.lemma, "VBZ") if finite.tag == "VBP" else finite


def _deepest_verb(verb: Node) -> Node:
    """The gap of "what she wants to buy" is after "buy"."""
    while (inner := verb.child("xcomp", "ccomp")) and inner.index > verb.index and inner.is_verb:
        is_bridge = inner.dep == "xcomp" or verb.lemma in _BRIDGES
        if (
            not is_bridge
            or inner.child("acomp")
            or syntax.marker_of(inner)
            or any(thing.index > inner.index for thing in inner.dependents("dobj", "attr"))
        ):
            break
        verb = inner
    return verb
