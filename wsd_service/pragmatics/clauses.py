"""Clauses and verb phrases lifted out of their sentence, to stand on their own."""

from collections.abc import Collection
from typing import NamedTuple

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.syntax import Tense
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.wording import (
    BREAKS,
    SOMEONE,
    YOU,
    Subject,
    Words,
    affirmative,
    as_subject,
    conjugate,
    noun_phrase,
    trim,
)
from wsd_service.text.inflection import inflect

_ARGUMENTS = frozenset(("dobj", "dative", "attr", "acomp", "oprd", "prt", "agent", "xcomp", "ccomp"))
_ADJUNCTS = frozenset(("prep", "advmod", "npadvmod", "advcl", "dep"))
_LINKING_ADVERBS = frozenset(("also", "too", "then", "so", "however", "even", "anyway", "though", "else"))


class VerbPhrase(NamedTuple):
    """A verb's lemma and the words after it. A passive is "be" and the rest."""

    verb: str
    rest: Words

    def form(self, tag: str) -> Words:
        return [inflect(self.verb, tag), *self.rest]

    def said_of(self, subject: Subject, tense: Tense, *, negated: bool = False) -> Words:
        rest = self.rest if negated else affirmative(self.rest)
        return [*subject.words, *conjugate(subject, self.verb, tense, negated=negated), *rest]


def subject_for(verb: Node) -> Subject:
    """The subject of any verb: "you" in an order, and "someone" where the sentence does not say."""
    if noun := syntax.subject_of(verb):
        return as_subject(noun, verb)
    return YOU if any(map(syntax.is_imperative, (verb, *verb.ancestors()))) else SOMEONE


def tail(verb: Node, without: Collection[Node | None] = ()) -> list[Node]:
    """What follows the verb in its own clause, up to the first aside."""
    nodes: list[Node] = []
    for child in verb.children:
        if child.index < verb.index or child in without or child.dep not in _ARGUMENTS | _ADJUNCTS:
            continue
        # A bare clause after a full object or a preposition is a run-on sentence.
        is_full = any(node.dep in ("det", "prep") for node in nodes)
        if child.dep == "ccomp" and is_full and not syntax.marker_of(child):
            break
        branch = noun_phrase(child, *without)
        if not branch or (child.dep == "advmod" and child.word in _LINKING_ADVERBS and verb.lemma != "do"):
            continue
        is_aside = branch[0].word_at(-1) in BREAKS or branch[0].word in BREAKS
        if is_aside and (nodes or child.dep in _ADJUNCTS):
            break
        nodes += branch
    return nodes


def verb_phrase(verb: Node, without: Collection[Node | None] = ()) -> VerbPhrase:
    rest: Words = [*tail(verb, without)]
    if not verb.child("dobj", "ccomp", "xcomp", "attr", "acomp"):
        rest = [*understood_object(verb), *rest]
    if syntax.is_passive(verb):
        return VerbPhrase("be", [verb, *rest])
    return VerbPhrase(verb.lemma, rest)


def clause(verb: Node) -> Words:
    """A finite clause in its own tense, in the order of a statement."""
    words: Words = [*subject_words(verb), *verb_group(verb), *tail(verb)]
    # Without its condition or its alternatives the clause would say more than the sentence assumes.
    for condition in verb.dependents("advcl"):
        if syntax.marker_of(condition) in ("if", "unless") and condition not in words:
            words += trim(condition.subtree())
    if any(word.word == "or" for word in verb.dependents("cc")):
        for other in verb.dependents("conj"):
            words += ["or", *trim(other.subtree())]
    return words


def subject_words(verb: Node, without: Node | None = None) -> Words:
    """The clause's subject as it is written, or else as it is understood."""
    written = [noun for noun in verb.dependents("expl", *syntax.SUBJECTS) if noun is not without]
    if not written or syntax.is_relative_pronoun(written[-1]):
        return subject_for(verb).words
    return [*noun_phrase(written[-1], without)]


def verb_group(verb: Node, without: Node | None = None) -> Words:
    """The verb with its auxiliaries, negation and adverbs, less the "do" of a question."""
    # Adverbs before the subject belong to the discourse: "however", "then".
    start = min((noun.index for noun in verb.dependents("expl", *syntax.SUBJECTS)), default=verb.index)
    helpers = [
        node
        for child in verb.dependents("aux", "auxpass", "neg", "advmod")
        if child.index < verb.index and child is not without and child.word not in _LINKING_ADVERBS
        if child.dep != "advmod" or (child.index > start and child.tag != "WRB")
        for node in trim(child.subtree())
    ]
    denials = [word for word in verb.dependents("neg") if word.index > verb.index]
    if helpers and helpers[0].lemma == "do" and not syntax.negations(verb):
        return [*helpers[1:], inflect(verb.lemma, helpers[0].tag)]
    return [*helpers, verb, *denials]


def understood_object(verb: Node) -> Words:
    """The object that a verb shares with the next ("wash and dry it") or has outside its clause."""
    for second in verb.dependents("conj"):
        if second.index == verb.index + 2 and (shared := second.child("dobj")):
            return [*noun_phrase(shared)]
    top = verb
    while top.dep == "xcomp":
        top = top.head
    subject = top.child(*syntax.SUBJECTS)
    if top.dep != "relcl" or subject is None or syntax.is_relative_pronoun(subject):
        return []
    opener = top.subtree()[0]
    is_object = opener.tag not in ("WRB", "IN", "WP$") or opener.word == "that"
    is_stranded = any(not child.children for child in verb.dependents("prep"))
    if is_object and not is_stranded and top.head.lemma not in ("time", "day", "way", "reason", "place"):
        return as_subject(top.head, top).words
    return []
