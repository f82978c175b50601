"""What the parse says about a clause: its subject, tense, negation and complements."""

from typing import Literal

from wsd_service.pragmatics.tree import Node

Tense = Literal["past", "present", "future"]

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
WH_TAGS = ("WP", "WP$", "WDT", "WRB")
NEGATIVE_WORDS = frozenset(("no", "neither", "nobody", "nothing", "none"))
_FINITE = ("VBD", "VBZ", "VBP", "MD")


def auxiliaries(verb: Node) -> list[Node]:
    return [child for child in verb.children if child.dep in ("aux", "auxpass") and child.tag != "TO"]


def finite_word(verb: Node) -> Node | None:
    """The word that carries the clause's tense, if it has one of its own."""
    if is_infinitive(verb):
        return None
    first = next(iter(auxiliaries(verb)), verb)
    # The tagger takes some plain verbs for participles or infinitives; a subject shows them up.
    mistagged = first is verb and verb.tag in ("VBN", "VB") and verb.child("nsubj")
    return first if first.tag in _FINITE or mistagged else None


def is_infinitive(verb: Node) -> bool:
    return any(child.tag == "TO" and child.dep == "aux" for child in verb.children)


def is_gerund(verb: Node) -> bool:
    return next(iter(auxiliaries(verb)), verb).tag == "VBG"


def is_passive(verb: Node) -> bool:
    return verb.child("auxpass", "nsubjpass") is not None


def is_imperative(verb: Node) -> bool:
    return (
        verb.dep == "ROOT" and verb.tag == "VB" and not verb.child(*SUBJECTS, "expl") and not modal_of(verb)
    )


def is_elliptical(verb: Node) -> bool:
    """Whether the clause leans on another for its predicate: "I did", "some are", "it used to"."""
    last = next((node for node in reversed(verb.subtree()) if not node.is_punctuation), verb)
    is_bare = not verb.child("acomp", "attr", "dobj", "prep", "advmod", "xcomp", "ccomp", "expl", "npadvmod")
    return last.tag == "TO" or verb.tag == "MD" or (verb.lemma in ("be", "do", "have") and is_bare)


def is_question(node: Node) -> bool:
    return any("?" in last.text for last in node.sentence[-2:])


def is_relative_pronoun(node: Node) -> bool:
    return (
        node.word in ("who", "whom", "which", "that")
        and node.head.dep == "relcl"
        and node.head.head is not node
    )


def shares_auxiliaries(verb: Node) -> bool:
    """Whether a conjunct stands under its first verb's auxiliaries: "did not stop or look"."""
    return (
        verb.dep == "conj"
        and verb.head.is_verb
        and verb.tag not in _FINITE
        and not verb.child(*SUBJECTS, "aux", "auxpass")
    )


def governing_verb(node: Node) -> Node | None:
    return next((above for above in node.ancestors() if above.is_verb), None)


def subject_of(verb: Node) -> Node | None:
    """The subject, written or understood: of "leave" it is Sue in "Bill told Sue to leave"."""
    subjects = verb.dependents(*SUBJECTS)
    if subjects:
        return verb.head if is_relative_pronoun(subjects[-1]) else subjects[-1]
    if verb.dep in ("acl", "relcl"):
        return verb.head if verb.tag == "VBG" else None
    above = governing_verb(verb)
    if above is None or verb.dep in SUBJECTS or (finite_word(verb) and verb.dep != "conj"):
        return None
    controller = above.child("dobj") if verb.dep == "xcomp" and above is verb.head else None
    if controller and controller.index < verb.index and above.lemma != "promise":
        return controller
    subject = subject_of(above)
    # "It is hard to stop": the empty "it" stops nothing.
    is_empty = subject and subject.word == "it" and above.lemma in ("be", "take") and verb.dep != "conj"
    return None if is_empty else subject


def tense_of(verb: Node) -> Tense:
    """When the event lies. Perfects count as past; what is wanted, ordered or possible, as future."""
    helpers = auxiliaries(verb)
    if any(helper.lemma == "have" for helper in helpers):
        return "past"
    if finite := finite_word(verb):
        if finite.tag == "MD":
            return "future"
        return "past" if finite.tag in ("VBD", "VBN") else "present"
    above = governing_verb(verb)
    if above is None:
        return "future" if verb.tag == "VB" else "present"
    tense = tense_of(above)
    return "future" if tense == "present" and is_infinitive(verb) else tense


def modal_of(verb: Node) -> Node | None:
    return next((helper for helper in auxiliaries(verb) if helper.tag == "MD"), None)


def is_negative(phrase: Node | None) -> bool:
    """Whether a noun phrase is like "nobody", "no son" or "neither of them"."""
    return phrase is not None and (
        phrase.word in NEGATIVE_WORDS
        or any(child.word in NEGATIVE_WORDS for child in phrase.dependents("det", "preconj"))
    )


def negations(verb: Node) -> list[Node]:
    """The words "not" and "never" of a clause. The "not" of "not only" denies nothing."""
    return [word for word in verb.dependents("neg") if word.word_at(1) not in ("only", "just", "merely")]


def is_negated(verb: Node) -> bool:
    arguments = verb.dependents("nsubj", "nsubjpass", "dobj", "attr")
    return (len(negations(verb)) + sum(map(is_negative, arguments))) % 2 == 1


def marker_of(verb: Node) -> str:
    """The conjunction that opens a clause, or ""."""
    markers = verb.dependents("mark")
    return markers[-1].word if markers else ""


def phrasal_lemma(verb: Node) -> str:
    """The lemma with its particle: "give up"."""
    particle = verb.child("prt")
    return f"{verb.lemma} {particle.word}" if particle else verb.lemma


def preposition(node: Node, *words: str) -> Node | None:
    """The first of the node's prepositions that is one of `words` and has an object."""
    for child in node.dependents("prep", "dative"):
        if child.word in words and child.child("pobj", "pcomp"):
            return child
    return None


def object_of(node: Node, *prepositions: str) -> Node | None:
    """The noun after one of the node's `prepositions`."""
    found = preposition(node, *prepositions)
    return found.child("pobj") if found else None


def verbal_complement(verb: Node, frame: str) -> Node | None:
    """The verb that `verb` takes in a frame: "to", "ing", or a preposition with a gerund."""
    if frame not in ("to", "ing"):
        found = preposition(verb, frame)
        complement = found.child("pcomp") if found else None
        return complement if complement and is_gerund(complement) else None
    if verb.child("dobj") or is_passive(verb):
        return None
    for child in verb.children:
        if child.index < verb.index or not child.is_verb or child.child("nsubj"):
            continue
        between = verb.sentence[verb.index + 1 : child.index]
        # Right after the verb, a complement is one whatever the parser calls it.
        is_adjacent = child.dep == "advcl" and all(node.tag in ("TO", "RB", "RP") for node in between)
        fits = is_infinitive(child) if frame == "to" else is_gerund(child)
        if fits and (child.dep == "xcomp" or is_adjacent):
            return child
    return None


def that_clause(predicate: Node) -> Node | None:
    """The declarative clause after a predicate, with or without "that"."""
    for clause in predicate.dependents("ccomp", "acl"):
        first = clause.subtree()[0]
        if clause.index < predicate.index or not finite_word(clause) or not clause.child(*SUBJECTS, "expl"):
            continue
        is_aside = first.word != "that" and first.word_at(-1) in (",", ":", ";", "-", "--", '"')
        opens_question = any(node.tag in WH_TAGS and node.word != "that" for node in clause.subtree()[:2])
        opens_question |= first.word in ("if", "whether")
        if marker_of(clause) in ("", "that") and not is_aside and not opens_question:
            return clause
    return None
