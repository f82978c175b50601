"""Repetition and addition: "again", "too", "rebuild", "return"."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.claims import Finding, claim_of
from wsd_service.pragmatics.clauses import VerbPhrase, subject_for, verb_phrase
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.rules.slots import goal_of
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import TRIGGERS
from wsd_service.pragmatics.wording import (
    SOMEONE,
    Subject,
    Words,
    affirmative,
    as_object,
    as_subject,
    dated_before,
    is_reflexive,
    perfect,
    sentence,
)
from wsd_service.text.inflection import inflect

_LATER_TIMES = frozenset(("another", "second", "third", "fourth", "fifth"))


def repetition(word: Node, knowledge: Knowledge) -> Finding | None:
    """ "again", "once more", "for the second time"."""
    trigger = _repeating_words(word)
    verb = syntax.governing_verb(word) if trigger else None
    if (
        verb is None
        or (word.word_at(1) == "," and word.index < verb.index)
        or word.word_at(-1) in ("then", "thanks")
    ):
        return None
    if (
        verb.lemma == "thank"
        or verb.dep in ("amod", "acl")
        or not (syntax.subject_of(verb) or syntax.is_imperative(verb))
    ):
        return None
    branch = next(node for node in (word, *word.ancestors()) if node.head is verb)
    is_adjunct = branch.dep in ("advmod", "npadvmod") or word.word == "time"
    without = [branch if is_adjunct else word, *knowledge.time_adjuncts(verb)]
    subject, action = subject_for(verb), verb_phrase(verb, without)
    if verb.child("expl"):
        subject = Subject(["there"], verb.tag if verb.tag == "VBP" else "VBZ")
    if syntax.tense_of(verb) == "past":
        words = action.said_of(subject, "past")
    else:
        words = [*subject.words, *perfect(subject, action.verb, "present"), *affirmative(action.rest)]
    claim = claim_of(verb, without)._replace(positive=True, earlier=True)
    return Finding("iterative", trigger, dated_before(words), [claim])


def addition(word: Node, knowledge: Knowledge) -> Finding | None:
    """ "too", "as well", "either". Stress would show what is added; writing leaves two readings."""
    after = word.neighbour(1)
    is_last = after is None or after.word[0] in ".,;!?)"
    is_additive = word.word in ("too", "either") or (word.word == "well" and word.word_at(-1) == "as")
    follows_subject = word.word in ("too", "also") and bool(after and after.is_verb)
    verb = syntax.governing_verb(word) if (is_additive and is_last) or follows_subject else None
    if (
        verb is None
        or (subject := subject_for(verb)).node is None
        or verb.child("expl")
        or verb.dep == "relcl"
    ):
        return None
    negated = word.word == "either"
    if syntax.modal_of(verb) or not syntax.finite_word(verb) or syntax.is_negated(verb) != negated:
        return None
    tense, action = syntax.tense_of(verb), verb_phrase(verb, [word])
    if action.verb == "be" and not action.rest:
        return None
    # Mostly "also" only moves the discourse on.
    if word.word == "also" and (not subject.node.is_name or verb.child("xcomp", "ccomp")):
        return None
    other = "someone" if knowledge.is_person(subject.node) else "something"
    words = action.said_of(Subject([other, "other than", *as_object(subject.node)]), tense, negated=negated)
    if (
        (word.index > verb.index or word.word == "also")
        and action.rest
        and action.verb != "be"
        and not negated
    ):
        varied = VerbPhrase(action.verb if verb.child("dobj") else "do", ["something else"])
        words += [",", "or", *varied.said_of(subject, tense, negated=negated)]
    trigger = [word.sentence[word.index - 1], word] if word.word == "well" else [word]
    return Finding("iterative", trigger, sentence(words))


def repeated_verb(verb: Node, knowledge: Knowledge) -> Finding | None:
    if verb.dep in ("amod", "compound", "aux"):
        return None
    back = next((child for child in verb.dependents("advmod", "prt") if child.word == "back"), None)
    if templates := TRIGGERS.repetition.verbs.get(f"{verb.lemma} back" if back else verb.lemma):
        return _from_templates(verb, back, templates, knowledge)
    if not verb.lemma.startswith("re") or verb.lemma in TRIGGERS.repetition.lexicalised:
        return None
    base = verb.lemma[2:].removeprefix("-")
    # "Really", taken for a verb, is no second alliance.
    is_other_word = not knowledge.entry(verb.lemma, "v") and any(
        knowledge.entry(verb.word, pos) for pos in ("n", "a", "r")
    )
    if len(base) < 2 or knowledge.entry(base, "v") is None or is_other_word:
        return None
    subject, tense = subject_for(verb), syntax.tense_of(verb)
    adjuncts = [
        *knowledge.time_adjuncts(verb),
        *verb.dependents("advcl", "advmod", "agent", "oprd", "ccomp", "dep"),
    ]
    adjuncts += [phrase for phrase in verb.dependents("prep") if phrase.word not in ("with", "to")]
    thing = verb.child("dobj")
    is_same_subject = f"re{base}" in TRIGGERS.repetition.same_subject
    if syntax.is_passive(verb) or (verb.dep == "acl" and verb.tag == "VBN"):
        subject = as_subject(verb.head, verb) if verb.dep == "acl" else subject
        action = VerbPhrase("be", [inflect(base, "VBN"), *verb_phrase(verb, adjuncts).rest[1:]])
    elif thing and not is_same_subject and thing.tag not in syntax.WH_TAGS and not is_reflexive(thing):
        subject, action = as_subject(thing), VerbPhrase("be", [inflect(base, "VBN")])
    elif subject is SOMEONE and not thing:
        return None
    else:
        action = VerbPhrase(base, verb_phrase(verb, adjuncts).rest)
    words = [*subject.words, *perfect(subject, action.verb, tense), *affirmative(action.rest)]
    claim = claim_of(verb, adjuncts)._replace(predicate=base, pos="v", positive=True, earlier=True)
    claims = [claim, claim._replace(subject=thing, details=frozenset())] if thing else [claim]
    return Finding("iterative", [verb], dated_before(words), claims)


def _repeating_words(word: Node) -> list[Node]:
    if word.word == "again":
        return [] if _is_doubled(word) else [word]
    is_once_more = word.word == "more" and word.word_at(-1) == "once"
    if is_once_more or (
        word.word == "time" and word.word_at(-1) in _LATER_TIMES and word.dep in ("npadvmod", "pobj")
    ):
        return [word, word.sentence[word.index - 1]]
    return []


def _is_doubled(word: Node) -> bool:
    """ "Again and again" and "now and again" assert the repetition."""
    near = {word.word_at(distance) for distance in (-3, -2, 2, 3)}
    return "again" in near or (word.word_at(-1) == "and" and word.word_at(-2) in ("now", "time"))


def _from_templates(
    verb: Node, back: Node | None, templates: list[str], knowledge: Knowledge
) -> Finding | None:
    thing = syntax.subject_of(verb) if syntax.is_passive(verb) else verb.child("dobj")
    # Whoever returns a book goes nowhere.
    subject = None if thing else subject_for(verb)
    goal = goal_of(verb, knowledge) or (back and goal_of(back, knowledge))
    holders = {"{object}": as_subject(thing) if thing else None, "{subject}": subject}
    for template in templates:
        slot, _, *rest = template.split()
        holder = holders[slot]
        if holder and holder.node and (goal or "{goal}" not in rest):
            have = perfect(holder, "be", syntax.tense_of(verb))[0]
            words: Words = [word for part in rest for word in (goal if goal and part == "{goal}" else [part])]
            return Finding("iterative", [verb, back or verb], sentence(holder.words, [have], words))
    return None
