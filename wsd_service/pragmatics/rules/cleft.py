"""Clefts: "it was Henry that kissed Rosie", "what John lost was his wallet"."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.claims import Finding, claim_of, is_indefinite
from wsd_service.pragmatics.clauses import clause
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.rules.gaps import fill_gap
from wsd_service.pragmatics.rules.question import is_embedded
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import TRIGGERS
from wsd_service.pragmatics.wording import sentence

_RELATIVES = ("who", "whom", "that", "which")
_ADVERBIAL_FOCI = frozenset(
    (
        "in",
        "on",
        "at",
        "during",
        "through",
        "by",
        "with",
        "from",
        "for",
        "under",
        "after",
        "before",
        "until",
        "when",
        "while",
        "because",
        "then",
        "here",
        "there",
        "only",
    )
)
_ORDINALS = frozenset(("first", "second", "third", "last", "only", "such"))


def cleft(it: Node, knowledge: Knowledge) -> Finding | None:
    copula = it.head
    if it.word != "it" or copula.lemma != "be" or it.dep != "nsubj" or copula.child("acomp", "xcomp"):
        return None
    focus = copula.child("attr")
    if focus and focus.lemma in TRIGGERS.factive.impersonal:
        return None
    for opener, verb in _candidates(copula):
        if focus and focus.index < opener.index:
            if (opener.dep == "mark" and not _lacks_object(verb)) or not _is_focal(focus, opener, verb):
                continue
            is_person = opener.word in ("who", "whom") or knowledge.is_person(focus)
            words = fill_gap(verb, opener, ["someone" if is_person else "something"])
        elif opener.word == "that" and opener.dep == "mark" and _has_adverbial_focus(copula, opener):
            words = clause(verb)
        else:
            continue
        claim = claim_of(verb, [opener], opener if opener.dep in syntax.SUBJECTS else None)
        return Finding("cleft", [it, opener], sentence(words), [claim])
    return None


def pseudo_cleft(what: Node, knowledge: Knowledge) -> Finding | None:
    verb = next((above for above in what.ancestors() if above.dep == "csubj"), None)
    if what.word != "what" or verb is None or verb.head.lemma != "be" or verb.subtree()[0] is not what:
        return None
    words = fill_gap(verb, what, ["something"])
    return Finding("cleft", [what, verb.head], sentence(words), [claim_of(verb, [what])])


def _candidates(copula: Node) -> list[tuple[Node, Node]]:
    """Each "who" or "that" after the copula with the clause it opens; those that hang highest first."""
    found = []
    for node in copula.subtree(*copula.dependents("conj")):
        if node.index > copula.index + 1 and node.word in _RELATIVES and node.dep != "det":
            is_aside = node.word == "which" and node.word_at(-1) == ","
            verb = next((above for above in node.ancestors() if above.dep in ("relcl", "ccomp", "acl")), None)
            is_aside |= is_embedded(node)
            if verb and verb.index > node.index and syntax.finite_word(verb) and not is_aside:
                found.append((node, verb))
    return sorted(found, key=lambda pair: (len(list(pair[1].ancestors())), -pair[0].index))


def _lacks_object(verb: Node) -> bool:
    """The parser calls "that" a conjunction in "it's the cold that I remember"."""
    return verb.dep == "relcl" and not verb.child("dobj", "attr", "acomp", "ccomp", "auxpass")


def _is_focal(focus: Node, opener: Node, verb: Node) -> bool:
    """ "It is a place that serves food" describes something already mentioned."""
    # So do "the first time that", "the best thing that" and "his artery, the one that".
    if any(
        word.word in _ORDINALS or "JJS" in word.tag or word.word_at(-1) == "most"
        for word in focus.dependents("amod")
    ):
        return False
    if verb.head.dep == "appos" or focus.lemma in ("time", "kind", "sort", "type", "something", "one"):
        return False
    article = focus.child("det")
    if article is None or not is_indefinite(focus) or opener.word == "who":
        return True
    is_stressed = focus.head.child("neg") or article.word_at(-1) in ("just", "only")
    return bool(is_stressed or syntax.tense_of(verb) == "past") and opener.dep in syntax.SUBJECTS


def _has_adverbial_focus(copula: Node, opener: Node) -> bool:
    between = copula.sentence[copula.index + 1 : opener.index]
    words = [node for node in between if node.dep != "neg"]
    return bool(words) and words[0].word in _ADVERBIAL_FOCI and opener.head.head.tag != "JJ"
