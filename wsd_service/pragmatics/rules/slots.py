"""Where a verb of motion leaves its subject, and where it found it."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import WORDS
from wsd_service.pragmatics.wording import Words, as_object

_AT_REST = {"into": "in", "onto": "on", "in": "in", "on": "on", "at": "at", "inside": "inside"}


def goal_of(verb: Node, knowledge: Knowledge) -> Words | None:
    """ "in Paris" for "arrive in Paris", "return to Paris" and "reach Paris"."""
    if place := verb.child("dobj"):
        return _at(place, knowledge)
    for phrase in verb.dependents("prep"):
        place = phrase.child("pobj")
        if place and phrase.index > verb.index and not knowledge.is_time(place):
            if phrase.word == "to":
                return _at(place, knowledge)
            if phrase.word in _AT_REST:
                return [_AT_REST[phrase.word], *as_object(place)]
    return None


def source_of(verb: Node, knowledge: Knowledge) -> Words | None:
    """ "in Paris" for "leave Paris" and "escape from Paris"."""
    place = verb.child("dobj") or syntax.object_of(verb, "from")
    return _at(place, knowledge) if place and knowledge.supersense(place.lemma) != "event" else None


def _at(place: Node, knowledge: Knowledge) -> Words:
    kind = knowledge.supersense(place.lemma)
    if kind != "location" and knowledge.is_person(place):
        return ["with", *as_object(place)]
    is_area = kind in ("location", "state", "attribute") or place.lemma in WORDS["enclosures"]
    return ["in" if is_area and place.word != "home" else "at", *as_object(place)]
