"""Factives: "regret that", "be aware that", "it is odd that", "the fact that"."""

from wsd_service.pragmatics import projection, syntax
from wsd_service.pragmatics.claims import Claim, Finding, claim_of, details_of
from wsd_service.pragmatics.clauses import clause, subject_for, verb_phrase
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import TRIGGERS, factive_use
from wsd_service.pragmatics.wording import sentence


def factive(predicate: Node, knowledge: Knowledge) -> Finding | None:
    trigger = [predicate, *predicate.dependents("prt")]
    if (complement := factive_use(predicate)) and not syntax.is_elliptical(complement):
        claims = [claim := claim_of(complement)]
        if claim.pos == "n" and claim.subject and claim.positive:
            # "He did none" denies that he did a PhD without naming it.
            claims.append(Claim(complement.lemma, "v", claim.subject, details_of(complement)))
        return Finding("factive", trigger, sentence(clause(complement)), claims, defeat=_ignorance(predicate))
    if predicate.is_verb and predicate.lemma in TRIGGERS.factive.gerund_verbs:
        gerund = syntax.verbal_complement(predicate, "ing")
        # "I don't remember saying that" doubts it.
        if gerund and (predicate.lemma not in TRIGGERS.factive.cognitive or projection.truth(predicate)):
            words = verb_phrase(gerund).said_of(
                subject_for(gerund), "past", negated=syntax.is_negated(gerund)
            )
            return Finding("factive", trigger, sentence(words), [claim_of(gerund)])
    return None


def _ignorance(predicate: Node) -> str | None:
    """Speakers cannot take for granted what they say that they do not know."""
    verb = predicate if predicate.is_verb else predicate.head
    if syntax.phrasal_lemma(predicate) not in TRIGGERS.factive.cognitive or not verb.is_verb:
        return None
    subject = syntax.subject_of(verb)
    if subject is None or subject.word not in ("i", "we") or syntax.tense_of(verb) == "past":
        return None
    if syntax.is_negated(verb):
        return "The speaker claims not to know this."
    return "The speaker only supposes coming to know this." if projection.is_supposed(verb) else None
