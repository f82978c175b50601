"""Changes of state: what was so before "stop smoking", "begin to rain", "melt" or "arrive"."""

import re

from wsd_service.pragmatics import projection, syntax
from wsd_service.pragmatics.claims import Claim, Finding, claim_of, details_of, existence, is_indefinite
from wsd_service.pragmatics.clauses import VerbPhrase, subject_for, understood_object, verb_phrase
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.rules.slots import goal_of, source_of
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import TRIGGERS, WORDS
from wsd_service.pragmatics.wording import (
    Subject,
    Words,
    as_object,
    as_subject,
    dated_before,
    is_reflexive,
    sentence,
)
from wsd_service.text.inflection import inflect

# These have too many senses to trust, unless an adjective follows: "got angry".
_LIGHT_VERBS = frozenset(("be", "have", "do", "get", "go", "make", "come"))
_LIVING = ("person", "animal", "plant", "")
_NOT_EVENTS = ("artifact", "animal", "body", "object", "group")
_LIKELY = 0.4
_SUBJECT_SLOT = re.compile(r"\{(?!done)")


def change_of_state(verb: Node, knowledge: Knowledge) -> Finding | None:
    if verb.dep in ("amod", "compound", "aux", "auxpass", "acomp"):
        return None
    # "Stop Making Sense" is a title.
    after = verb.neighbour(1)
    if verb.index and after and verb.text.istitle() and after.text.istitle():
        return None
    return _aspectual(verb, knowledge) or _lexical(verb, knowledge)


def continuation(word: Node, knowledge: Knowledge) -> Finding | None:
    """ "still", "no longer" and "anymore"."""
    is_over = word.word == "anymore" or (word.word == "longer" and word.word_at(-1) in ("no", "any"))
    verb = syntax.governing_verb(word) if is_over or word.word == "still" else None
    subject = syntax.subject_of(verb) if verb else None
    if verb is None or subject is None or word.index < subject.index or verb.child("expl"):
        return None
    # With a modal or "but", "still" means "even so".
    if not is_over and (syntax.modal_of(verb) or verb.dep == "conj" or syntax.tense_of(verb) == "past"):
        return None
    without = [word, *knowledge.time_adjuncts(verb)]
    negated = not is_over and syntax.is_negated(verb)
    action = verb_phrase(verb, without)
    if verb.tag == "VBG":
        action = VerbPhrase("be", action.form("VBG"))
    elif (modal := syntax.modal_of(verb)) and modal.word in ("can", "could"):
        action = VerbPhrase("be", ["able to", *action.form("VB")])
    statement = dated_before(action.said_of(subject_for(verb), "past", negated=negated))
    claim = claim_of(verb, without)._replace(positive=not negated, earlier=True)
    trigger = [word, word.sentence[word.index - 1]] if word.word == "longer" else [word]
    return Finding("change_of_state", trigger, statement, [claim])


def _aspectual(verb: Node, knowledge: Knowledge) -> Finding | None:
    lemma = syntax.phrasal_lemma(verb)
    for phase, frames in TRIGGERS.aspectual.items():
        negated = phase == "not_under_way"
        event = (lemma in frames.ing and syntax.verbal_complement(verb, "ing")) or (
            lemma in frames.to and syntax.verbal_complement(verb, "to")
        )
        if event:
            without = knowledge.time_adjuncts(event)
            state = verb_phrase(event, without)
            if state.verb not in WORDS["stative"]:
                state = VerbPhrase("be", state.form("VBG"))
            claim = claim_of(event, without)._replace(positive=not negated)
            return _earlier(verb, subject_for(verb), state, claim)
        if lemma in frames.ing and lemma != "keep" and (activity := _gerund_noun(verb, knowledge)):
            claim = Claim(activity, "v", syntax.subject_of(verb), positive=not negated)
            return _earlier(verb, subject_for(verb), VerbPhrase("be", [inflect(activity, "VBG")]), claim)
        if lemma in frames.noun:
            return _of_noun(verb, negated, knowledge)
    return None


def _gerund_noun(verb: Node, knowledge: Knowledge) -> str | None:
    """The tagger takes the gerund of "quit smoking" for a noun."""
    thing = verb.child("dobj")
    is_gerund = thing is not None and thing.word.endswith("ing") and not thing.children
    lemma = knowledge.verb_lemma(thing.word) if thing and is_gerund else None
    return lemma if thing and lemma != thing.word else None


def _of_noun(verb: Node, negated: bool, knowledge: Knowledge) -> Finding | None:
    """ "They began a campaign", "the rain stopped"."""
    thing = verb.child("dobj")
    if thing is None and (
        verb.child("xcomp", "ccomp", "acomp") or any(map(syntax.is_infinitive, verb.children))
    ):
        return None
    if verb.dep == "acl" or (
        thing is None and verb.lemma in ("finish", "end") and syntax.preposition(verb, "in", "with")
    ):
        return None
    if verb.lemma in ("finish", "complete") and not syntax.is_passive(verb):
        state = VerbPhrase("be", ["working on", *as_object(thing)] if thing else ["busy with something"])
        return _earlier(verb, subject_for(verb), state, Claim("start", "v", syntax.subject_of(verb)))
    thing = thing or syntax.subject_of(verb)
    if thing is None or thing.tag in (*syntax.WH_TAGS, "CD") or knowledge.is_person(thing):
        return None
    if knowledge.supersense(thing.lemma) in _NOT_EVENTS:
        return None
    claim = Claim("under way", "a", thing, positive=not negated)
    return _earlier(verb, as_subject(thing, verb), VerbPhrase("be", ["under way"]), claim)


def _lexical(verb: Node, knowledge: Knowledge) -> Finding | None:
    if verb.child("xcomp", "ccomp", "expl") or verb.word == "can" or not _reports_event(verb):
        return None
    after = verb.neighbour(1)
    if verb.lemma in _LIGHT_VERBS and not (after and after.dep == "acomp" and verb.lemma != "be"):
        return None
    # "Stopped to smoke" stops nothing that the sentence names.
    if verb.lemma == "stop" and any(map(syntax.is_infinitive, verb.children)):
        return None
    thing = knowledge.direct_object(verb)
    if (thing and (thing.tag in syntax.WH_TAGS or is_reflexive(thing))) or (
        not thing and understood_object(verb)
    ):
        return None
    change = knowledge.classify(verb, knowledge.changes, _LIKELY)
    if change is None or (change.intransitive and thing):
        return None
    # Who cannot find a taxi assumes nothing of any taxi.
    is_unspecific = thing is not None and is_indefinite(thing) and not projection.truth(verb)
    if is_unspecific and not _SUBJECT_SLOT.search(change.before[0]):
        return None
    # Whoever "kills" or "hires", with no object, is not the one who changes.
    if (
        thing is None
        and not syntax.is_passive(verb)
        and verb.lemma in ("kill", "murder", "hire", "fire", "arrest")
    ):
        return None
    holder = thing or syntax.subject_of(verb)
    if change.living and holder and not _is_living(holder, knowledge):
        return None
    if syntax.is_passive(verb) and (change.intransitive or _SUBJECT_SLOT.search(change.before[0])):
        return None
    return next(filter(None, (_from_template(verb, template, knowledge) for template in change.before)), None)


def _is_living(noun: Node, knowledge: Knowledge) -> bool:
    return noun.is_name or knowledge.is_person(noun) or knowledge.supersense(noun.lemma) in _LIVING


def _reports_event(verb: Node) -> bool:
    """Not so "the shop is closed", which is a state, nor "a way to open it", which has no occasion."""
    helper = verb.child("auxpass")
    if helper and helper.tag in ("VBZ", "VBP") and helper.lemma == "be":
        return False
    subject = syntax.subject_of(verb)
    if syntax.is_imperative(verb) or subject is None or not (subject.is_noun or subject.tag in ("PRP", "DT")):
        return syntax.is_imperative(verb)
    # "Water boils" is a habit of water.
    if verb.tag in ("VBZ", "VBP") and subject.tag in ("NN", "NNS") and not subject.children:
        return False
    # A clause that hangs on a noun, or under a preposition, is misparsed, and so is its subject.
    if verb.dep in ("pcomp", "acl", "pobj", "dep") and verb.child("nsubj"):
        return False
    is_temporal = verb.dep == "pcomp" and verb.head.word in ("before", "after", "since")
    is_conjunct = syntax.shares_auxiliaries(verb) and _reports_event(verb.head)
    return bool(syntax.finite_word(verb)) or is_temporal or is_conjunct


def _from_template(verb: Node, template: str, knowledge: Knowledge) -> Finding | None:
    thing = knowledge.direct_object(verb)
    first, *rest = template.removeprefix("not ").split()
    slot = rest[-1] if rest[-1].startswith("{") else None
    filling = _fill(slot, verb, knowledge) if slot else []
    if filling is None:
        return None
    holder = as_subject(thing) if thing and not _SUBJECT_SLOT.search(template) else subject_for(verb)
    literal = rest[:-1] if slot else rest
    if first == "have" and thing and slot:
        claim = existence(thing, holder.node)
    elif literal:
        claim = Claim(literal[0], "a", holder.node, details_of(verb) if slot else frozenset())
    else:
        quality = verb.child("acomp", "attr", "oprd")
        nouns = frozenset(word.lemma for word in filling if isinstance(word, Node) and word.is_noun)
        claim = Claim(quality.lemma, "a", holder.node) if quality else Claim("be", "v", holder.node, nouns)
    claim = claim._replace(positive=not template.startswith("not "))
    return _earlier(verb, holder, VerbPhrase(first, [*literal, *filling]), claim)


def _fill(slot: str, verb: Node, knowledge: Knowledge) -> Words | None:
    if slot == "{goal}":
        return goal_of(verb, knowledge)
    if slot == "{source}":
        return source_of(verb, knowledge)
    if slot in ("{done}", "{doing}"):
        return [inflect(syntax.phrasal_lemma(verb), "VBN" if slot == "{done}" else "VBG")]
    phrase = verb.child("dobj") if slot == "{object}" else verb.child("acomp", "attr", "oprd")
    # What grows "more likely" may have been likely already.
    if phrase is None or any(node.tag in ("JJR", "RBR") for node in (phrase, *phrase.children)):
        return None
    return as_object(phrase)


def _earlier(verb: Node, holder: Subject, state: VerbPhrase, claim: Claim) -> Finding:
    """The state as it was before a past change, or as it is before one that is still to come."""
    negated = not claim.positive
    tense = syntax.tense_of(verb)
    if tense == "future" or (tense == "present" and projection.is_supposed(verb)):
        statement = sentence(["to begin with,"], state.said_of(holder, "present", negated=negated))
    else:
        statement = dated_before(state.said_of(holder, "past", negated=negated))
    trigger = [verb, *(particle for particle in verb.dependents("prt") if particle.index == verb.index + 1)]
    return Finding("change_of_state", trigger, statement, [claim._replace(earlier=True)])
