"""What a sentence commits its speaker to. Presuppositions escape negation, questions, modals and if-clauses;
what is asserted or entailed does not."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import factive_use, implicative_use

_CONDITIONS = frozenset(("if", "whether", "unless"))
_HEDGES = frozenset(("maybe", "perhaps", "possibly", "probably", "allegedly", "supposedly"))
_NEARLY = frozenset(("almost", "nearly"))
_DOUBTS = frozenset(("doubt", "suppose", "assume", "possible", "doubtful", "unlikely", "unclear"))
_ASSERTING = frozenset(("because", "since", "although", "though", "after", "as", "while", "whereas"))


def truth(verb: Node) -> bool | None:
    """Whether the sentence says that the verb's event happens, that it does not, or neither."""
    standing = _standing(verb)
    if standing is None or _is_hedged(verb):
        return None
    is_negated = syntax.is_negated(verb)
    modal = syntax.modal_of(verb)
    if modal and not (is_negated and modal.word in ("can", "could")):
        return None
    return standing != is_negated


def opener(verb: Node) -> str | None:
    """How the sentence raises the clause without settling it: "condition", "alternative" or "doubt"."""
    if syntax.marker_of(verb) in _CONDITIONS:
        return "condition" if verb.dep == "advcl" else "doubt"
    if _is_disjunct(verb):
        return "alternative"
    modal = syntax.modal_of(verb)
    if _is_hedged(verb) or (modal and modal.word in ("may", "might")):
        return "doubt"
    if verb.dep == "ROOT" and syntax.is_question(verb):
        return None if any(node.tag in syntax.WH_TAGS for node in verb.sentence[:2]) else "doubt"
    if verb.dep == "ccomp" and (verb.head.child("acomp") or verb.head).lemma in _DOUBTS:
        return None if syntax.is_negated(verb.head) else "doubt"
    return opener(verb.head) if verb.dep == "conj" and verb.head.is_verb else None


def is_supposed(verb: Node) -> bool:
    """Whether the clause lies in an if-clause."""
    return any(syntax.marker_of(node) in _CONDITIONS for node in (verb, *verb.ancestors()))


def _standing(verb: Node) -> bool | None:
    """Whether the clause, as it is worded, is put forward as true or as false."""
    markers = [syntax.marker_of(clause) for clause in (verb, *verb.dependents("advcl"))]
    if not _CONDITIONS.isdisjoint(markers) or _is_disjunct(verb):
        return None
    if verb.dep == "ROOT":
        return None if syntax.is_question(verb) or syntax.is_imperative(verb) else True
    above = syntax.governing_verb(verb)
    if syntax.shares_auxiliaries(verb):
        return truth(verb.head)
    if verb.dep == "conj":
        return _standing(verb.head) if verb.head.is_verb else None
    if above and (use := implicative_use(above)) and use[1] is verb:
        outer = truth(above)
        return None if outer is None else use[0].yes if outer else use[0].no
    if not syntax.finite_word(verb):
        return None
    if verb.dep == "relcl" or (verb.dep == "advcl" and markers[0] in _ASSERTING):
        return None if is_supposed(verb) else True
    return _standing_of_complement(verb) if verb.dep == "ccomp" else None


def _standing_of_complement(verb: Node) -> bool | None:
    head = verb.head
    verdict = head.child("acomp", "attr")
    if verdict and verdict.word in ("true", "case", "false", "untrue"):
        outer = truth(head)
        return None if outer is None else outer == (verdict.word in ("true", "case"))
    if is_presupposed(verb):
        return True
    # The parser hangs the first of two clauses joined by a colon or semicolon on the second.
    is_joined = any(child.word in (";", ":") for child in head.children)
    return _standing(head) if is_joined else None


def is_presupposed(verb: Node) -> bool:
    """Whether the clause is the complement of a factive."""
    return verb in (factive_use(verb.head), *map(factive_use, verb.head.dependents("acomp", "attr")))


def _is_hedged(verb: Node) -> bool:
    return any(adverb.word in _HEDGES or adverb.word in _NEARLY for adverb in verb.dependents("advmod"))


def _is_disjunct(verb: Node) -> bool:
    if syntax.shares_auxiliaries(verb):
        return False
    # The parser often joins the two clauses' nearest nouns instead.
    if verb.dep == "csubj" or any(word.word == "either" for word in verb.dependents("preconj")):
        return any(word.word == "or" for word in verb.sentence[verb.index :])
    first = verb.head if verb.dep == "conj" else verb
    has_or = any(word.word == "or" for word in first.dependents("cc"))
    return has_or and any(not syntax.shares_auxiliaries(second) for second in first.dependents("conj"))
