"""Implicative verbs: "forgot to lock the door" assumes that one ought to, and entails that one did not."""

from wsd_service.pragmatics import projection, syntax
from wsd_service.pragmatics.claims import Claim, Finding, details_of
from wsd_service.pragmatics.clauses import VerbPhrase, subject_for, verb_phrase
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import implicative_use
from wsd_service.pragmatics.wording import Subject, Words, affirmative, conjugate, noun_phrase, sentence


def implicative(verb: Node, knowledge: Knowledge) -> Finding | None:
    use = implicative_use(verb)
    if use is None:
        return None
    entry, complement = use
    subject, tense = subject_for(verb), syntax.tense_of(verb)
    action = verb_phrase(
        complement, [part for part in complement.dependents("advcl") if syntax.finite_word(part)]
    )
    denial = ["not"] if syntax.negations(complement) else []
    slots = {"{do}": action.form("VB"), "{doing}": action.form("VBG")}
    is_negative = entry.template.startswith("not ")
    words: Words = []
    # "try|be expected to {do}" offers two verbs.
    for option in entry.template.removeprefix("not ").split("|"):
        first, *rest = option.split()
        words += ["or"] if words else []
        is_now = tense == "future" and first != "try"
        words += conjugate(subject, first, "present" if is_now else tense, negated=is_negative)
        for word in rest:
            words += [*denial, *affirmative(slots[word])] if word in slots else [word]
    details = details_of(complement) | {complement.lemma}
    claims = [Claim(predicate, "v", subject.node, details, not is_negative) for predicate in entry.predicates]
    entails = _entailment(complement, subject, action, tense)
    return Finding("implicative", [verb], sentence(subject.words, words), claims, entails)


def _entailment(complement: Node, subject: Subject, action: VerbPhrase, tense: syntax.Tense) -> str | None:
    happens = projection.truth(complement)
    if happens is None:
        return None
    if subject.node and syntax.is_negative(subject.node):
        # "Nobody managed to leave" says that nobody left; "nobody forgot to", nothing so simple.
        nobody = subject._replace(words=[*noun_phrase(subject.node)])
        return None if happens else sentence(action.said_of(nobody, tense))
    return sentence(action.said_of(subject, tense, negated=not happens))
