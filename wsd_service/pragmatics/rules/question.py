"""Wh-questions, direct and embedded: "Who left?", "I know why she left"."""

from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.claims import Finding, claim_of
from wsd_service.pragmatics.clauses import verb_phrase
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.rules.gaps import fill_gap
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import TRIGGERS
from wsd_service.pragmatics.wording import Words, noun_phrase, sentence

_PRONOUNS = {"who": "someone", "whom": "someone", "what": "something", "which": "one of them"}
_ADVERBS = {"where": "somewhere", "when": "at some time", "why": "for some reason", "how": "in some way"}
_DETERMINERS = {"which": "some", "what": "some", "whose": "someone's"}
_WAYS = {"how": "a way", "where": "a place", "when": "a time", "what": "something", "who": "someone"}
_LONGEST_CLAUSE = 40  # longer ones are run-on sentences, where the gap cannot be placed
_LINKS = ("IN", "RP", "RB", "RBR", "PRP", "TO")
_NEED_PREPOSITION = ("think", "talk", "worry")


def question(wh: Node, knowledge: Knowledge) -> Finding | None:
    if wh.word not in _PRONOUNS and wh.word not in _ADVERBS and wh.word != "whose":
        return None
    verb = _clause_of(wh)
    if verb is None or not (is_embedded(wh) or _is_direct(wh, verb)):
        return None
    if syntax.is_infinitive(verb) and not verb.child("nsubj"):
        if wh.word not in _WAYS or wh.head is not verb:
            return None
        words: Words = ["there is", _WAYS[wh.word], "to", *verb_phrase(verb, [wh]).form("VB")]
        return Finding("question", [wh], sentence(words))
    if not syntax.finite_word(verb):
        return None
    phrase, filler, is_adverbial = _filler(wh)
    words = fill_gap(verb, phrase, filler, is_adverbial=is_adverbial)
    if len(words) > _LONGEST_CLAUSE or _is_garbled(verb, phrase):
        return None
    return Finding("question", [wh], sentence(words), [claim_of(verb, [phrase])])


def _is_garbled(verb: Node, phrase: Node) -> bool:
    """A "do" or "be" with nothing to support shows that the parser missed the clause's real verb."""
    others = [child for child in verb.children if child is not phrase and not child.is_punctuation]
    if verb.lemma == "do":
        return all(child.index > verb.index for child in others) and not verb.child("dobj")
    return verb.lemma == "be" and phrase.word == "why" and syntax.is_elliptical(verb)


def _clause_of(wh: Node) -> Node | None:
    """The highest verb whose clause the wh-word opens."""
    verbs = [above for above in wh.ancestors() if above.is_verb and above.index > wh.index]
    opened = [verb for verb in verbs if verb.subtree()[0].index >= wh.index - 1]
    opened = opened or [verb for verb in verbs if verb.dep == "ROOT"]
    return next((verb for verb in opened if verb.dep not in ("xcomp", "ccomp") or verb is opened[-1]), None)


def is_embedded(wh: Node) -> bool:
    """Whether a predicate of knowing or asking comes just before: "know", "told me", "no idea about"."""
    for distance in range(1, 5):
        node = wh.neighbour(-distance)
        if node is None:
            break
        if node.lemma in TRIGGERS.question.predicates and (node.is_verb or not _is_relative(wh)):
            is_far = distance > 1 and node.lemma not in ("tell", "ask", "find", "figure", "forget")
            if wh.word == "when" and (is_far or node.lemma not in TRIGGERS.question.take_when):
                return False
            return node.lemma not in _NEED_PREPOSITION or wh.word_at(-1) == "about"
        is_addressee = node.dep in ("dobj", "dative", "det", "poss") and not _is_relative(wh)
        if not (node.tag in _LINKS or is_addressee or node.word == "part"):
            break
    return False


def _is_relative(wh: Node) -> bool:
    return wh.word in ("who", "whom", "which", "whose", "where", "when") and wh.head.dep != "ccomp"


def _is_direct(wh: Node, verb: Node) -> bool:
    before = wh.sentence[: wh.index]
    is_first = all(node.is_punctuation or node.tag in ("CC", "UH", "RB", "IN") for node in before)
    if not (is_first or wh.word_at(-1) in (",", '"', "“", ":")) or not syntax.is_question(wh):
        return False
    if verb.dep in ("advcl", "relcl", "csubj") or wh.word_at(1) in ("about", "if", "come", "not", "a"):
        return False
    # "Why would he?" and "who cares?" are rhetorical; "why don't you" suggests.
    modal = syntax.modal_of(verb)
    if (modal and modal.word != "will") or (verb.lemma in ("care", "know") and wh.word == "who"):
        return False
    if wh.word == "why" and syntax.negations(verb) and syntax.tense_of(verb) != "past":
        return False
    subject = verb.child("nsubj")
    asks_for_advice = (
        wh.word == "how" and wh.word_at(1) == "do" and subject and subject.word in ("i", "you", "we")
    )
    # Without inversion, as in "where it is cold?", an adverb opens no question.
    is_plain_order = (
        wh.word in _ADVERBS and subject is not None and subject.subtree()[0].index == wh.index + 1
    )
    if (
        asks_for_advice
        or (wh.word == "how" and verb.word in ("doing", "going") and verb.word_at(1) == "?")
        or is_plain_order
        or verb.word == "supposed"
        or (wh.word_at(1) == "much" and (verb.lemma == "be" or wh.head.dep == "advmod"))
    ):
        return False
    # "What is it?" assumes nothing.
    is_bare_copula = verb.lemma == "be" and wh.word in ("what", "how") and wh.head is verb
    return bool(syntax.finite_word(verb)) and not (is_bare_copula and not verb.child("acomp", "prep"))


def _filler(wh: Node) -> tuple[Node, Words, bool]:
    """The whole wh-phrase, what stands for it, and whether that goes at the end of the clause."""
    head = wh.head
    if wh.word == "how" and head.index == wh.index + 1 and not head.is_verb and head.tag[:2] in ("JJ", "RB"):
        if head.head.is_noun and head.head.index > head.index:
            return head.head, ["some", *noun_phrase(head.head, head)], False
        if head.dep == "acomp":
            return head, [*noun_phrase(head, wh), "to some degree"], False
        if head.word in ("many", "much") and head.dep != "advmod":
            return head, ["some amount" if head.word == "much" else "some"], False
        return head, [{"long": "for some time", "far": "some way"}.get(head.word, "to some degree")], True
    if wh.word in _ADVERBS:
        return wh, [_ADVERBS[wh.word]], True
    phrase, filler = wh, [_PRONOUNS.get(wh.word, "someone's")]
    words: Words = [*filler]
    if wh.dep in ("det", "poss") and head.index > wh.index:
        phrase, words = head, [_DETERMINERS.get(wh.word, "some"), *noun_phrase(head, wh)]
    if phrase.dep == "pobj" and phrase.head.index < phrase.index and phrase.head.head.index > phrase.index:
        return phrase.head, [phrase.head, *words], True
    return phrase, words, phrase.dep == "npadvmod"
