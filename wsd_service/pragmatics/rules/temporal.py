"""Temporal clauses: "before Strawson was born", "after leaving his job"."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.claims import Finding, claim_of
from wsd_service.pragmatics.clauses import clause, subject_for, verb_phrase
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.reference import corefer, fits, is_pronoun, referent
from wsd_service.pragmatics.rules.question import is_embedded
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.wording import SOMEONE, Words, affirmative, sentence, spell

# "X did it before X did that" is itself a sign that the first verb is an ending.
_PLAUSIBLE = 0.2
_ANY_TENSE = frozenset(("before", "after"))
# In the present tense these state a condition or a reason, and presuppose nothing.
_PAST_ONLY = frozenset(("since", "while", "whilst", "until", "till", "when", "once"))
_WITH_GERUND = frozenset(("before", "after", "since", "while", "whilst", "until", "upon"))


def temporal(word: Node, knowledge: Knowledge) -> Finding | None:
    if word.word not in _WITH_GERUND and word.word not in _PAST_ONLY:
        return None
    event = _event(word)
    if event is None or syntax.is_elliptical(event):
        return None
    subject = event.child("nsubj")
    # The parser has gone astray in "when what was a problem became a crisis".
    if subject and subject.tag in syntax.WH_TAGS:
        return None
    main = syntax.governing_verb(event)
    # "Catch him before he falls" is meant to keep him from falling.
    if word.word == "before" and main and syntax.is_imperative(main) and subject_for(event).words != ["you"]:
        return None
    if syntax.finite_word(event):
        if word.word not in _ANY_TENSE and not _is_past_episode(word, event, main):
            return None
        words = _finite(event, main)
    elif syntax.is_gerund(event) and word.word in _WITH_GERUND:
        words = _from_gerund(word, event, main)
    else:
        return None
    defeat = _prevention(event, main, knowledge) if word.word == "before" else None
    return Finding("temporal", [word], sentence(words), [claim_of(event)], defeat=defeat)


def _event(word: Node) -> Node | None:
    if word.dep in ("mark", "advmod") and word.head.is_verb and word.index < word.head.index:
        return word.head if word.dep == "mark" or word.word == "when" else None
    event = word.child("pcomp", "pobj")
    return event if event and event.is_verb else None


def _is_past_episode(word: Node, event: Node, main: Node | None) -> bool:
    if word.word == "when" and (
        event.dep != "advcl" or is_embedded(word) or word.word_at(-1) in ("is", "was")
    ):
        return False
    # Unless the main clause is in the perfect, "since" means "because".
    if word.word == "since" and not (main and any(aux.lemma == "have" for aux in syntax.auxiliaries(main))):
        return False
    finite = syntax.finite_word(event)
    # "Let" and "put" do not show their tense; the main clause does.
    is_sure = event.word != event.lemma or (main is not None and syntax.tense_of(main) == "past")
    return finite is not None and finite.tag == "VBD" and (finite is not event or is_sure)


def _finite(event: Node, main: Node | None) -> Words:
    finite = syntax.finite_word(event)
    is_ahead = main and syntax.tense_of(main) == "future" and syntax.tense_of(event) == "present"
    if finite and not event.child("expl") and (is_ahead or finite.word in ("could", "can")):
        tense: syntax.Tense = "past" if finite.word == "could" else "future"
        return verb_phrase(event).said_of(subject_for(event), tense, negated=syntax.is_negated(event))
    return affirmative(clause(event))


def _from_gerund(word: Node, event: Node, main: Node | None) -> Words:
    tense = syntax.tense_of(main) if main else "past"
    if word.word == "since" or (word.word in ("after", "upon") and not (main and _is_planned(main))):
        tense = "past"
    subject = subject_for(event) if main else SOMEONE
    return verb_phrase(event).said_of(subject, tense, negated=syntax.is_negated(event))


def _is_planned(main: Node) -> bool:
    modal = syntax.modal_of(main)
    return syntax.is_imperative(main) or (modal is not None and modal.word in ("will", "should", "must"))


def _prevention(event: Node, main: Node | None, knowledge: Knowledge) -> str | None:
    """Why the event of a before-clause never came about."""
    modal = syntax.modal_of(event)
    if modal and modal.word == "could" and main and not syntax.is_negated(main) and not syntax.modal_of(main):
        is_wait = main.lemma in ("be", "have", "take", "need", "wait")
        return None if is_wait else "“Before … could” says that the chance never came."
    while main and main.dep == "xcomp":
        main = main.head
    if (
        main is None
        or syntax.is_negated(main)
        or not (role := knowledge.classify(main, knowledge.endings, _PLAUSIBLE))
    ):
        return None
    is_object = role == "object" and not syntax.is_passive(main)
    victim = (
        knowledge.direct_object(main) or syntax.subject_of(main) if is_object else syntax.subject_of(main)
    )
    agent = syntax.subject_of(event)
    if role == "posthumous" or victim is None or agent is None or not _is_same(victim, agent, knowledge):
        return None
    if syntax.is_passive(event) and knowledge.classify(event, knowledge.endings, _PLAUSIBLE) == "posthumous":
        return None
    ending = spell([main, *main.dependents("prt"), *knowledge.idiom_object(main)])
    return f"The sentence itself rules this out: “{ending}” puts an end to what its participant can do."


def _is_same(victim: Node, agent: Node, knowledge: Knowledge) -> bool:
    first, second = sorted((victim, agent), key=lambda noun: noun.index)
    if is_pronoun(second):
        return fits(second, first, knowledge)
    # In "she died before Sue finished", she is not Sue.
    return corefer(referent(first, knowledge), referent(second, knowledge), knowledge, near=False)
