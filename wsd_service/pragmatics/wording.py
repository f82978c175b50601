"""Sentences made of a parse's own words and a few of ours."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wsd_service.pragmatics.syntax import Tense, is_negative, is_relative_pronoun
from wsd_service.pragmatics.tree import Node
from wsd_service.text.inflection import inflect

Words = list[Node | str]

_NOMINATIVE = {"me": "I", "my": "I", "i": "I", "him": "he", "his": "he", "her": "she", "us": "we"}
_NOMINATIVE |= {"our": "we", "them": "they", "their": "they", "your": "you", "its": "it"}
_NOMINATIVE |= {"myself": "I", "yourself": "you", "himself": "he", "herself": "she", "itself": "it"}
_NOMINATIVE |= {"ourselves": "we", "themselves": "they"}
_ACCUSATIVE = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_PLURAL_WORDS = frozenset(
    ("we", "you", "they", "these", "those", "both", "many", "few", "several", "all", "some")
)
_AFFIRMATIVE = {"any": "some", "anyone": "someone", "anybody": "somebody", "anything": "something"}
_AFFIRMATIVE |= {"anywhere": "somewhere", "ever": ""}
_SOME = {"no": "some", "nobody": "somebody", "nothing": "something", "none": "some", "neither": "each"}
_SHORT = 9
BREAKS = frozenset((",", ";", ":", "--", "—", "–", "(", "[", "...", "…", "-"))
_AROUND_ASIDES = BREAKS | {")", "]"}
_ASIDES = frozenset(("relcl", "acl", "appos", "advcl", "prep", "parataxis", "npadvmod", "dep"))
_FOCUSING = frozenset(("too", "even", "especially", "particularly", "also", "just", "mainly", "mostly"))
_BRACKETS = {"(": ")", "[": "]", "“": "”"}
_NO_SPACE_BEFORE = re.compile(r"[,;:.!?)\]”%]|['’]s?$")


class Subject(NamedTuple):
    """A noun phrase, and the tag of a present-tense verb that agrees with it."""

    words: Words
    agreement: str = "VBZ"
    node: Node | None = None


SOMEONE = Subject(["someone"])
YOU = Subject(["you"], "VBP")


def nominative(pronoun: Node) -> str:
    return pronoun.word if pronoun.is_name else _NOMINATIVE.get(pronoun.word, pronoun.word)


def is_reflexive(noun: Node) -> bool:
    return noun.tag == "PRP" and noun.word.endswith(("self", "selves"))


def is_plural(noun: Node) -> bool:
    word = nominative(noun)
    if noun.tag == "CD":
        return word not in ("one", "1") and not word.isdigit()
    if word in ("some", "most", "all", "none", "lot", "couple", "any", "half") and noun.child("prep"):
        return any(
            node.tag == "NNS" or node.word in ("us", "them", "you", "these", "those")
            for node in noun.subtree()
        )
    return noun.tag in ("NNS", "NNPS") or word in _PLURAL_WORDS


def noun_phrase(noun: Node, *without: Node | None) -> list[Node]:
    """A phrase without its asides: what follows a comma, a dash or a bracket, unless that is a list."""
    skipped = [*without, *(child for child in noun.children if not noun.is_verb and _is_outside(child))]
    asides = [node for node in noun.subtree(*skipped) if node is not noun and _is_aside(node)]
    nodes = noun.subtree(*skipped, *asides)
    # An aside's commas and brackets may hang on another word.
    edges = {edge for aside in asides for edge in _edges(aside)}
    kept, depth = [], 0
    for node in nodes:
        depth += node.word == "(" and node.index > noun.index
        if not depth and not (node.index in edges and node.word in _AROUND_ASIDES):
            kept.append(node)
        depth -= node.word == ")" and depth > 0
    kept = trim(kept)
    is_dangling = len(kept) > 1 and kept[-1].dep == "prep" and not set(kept[-1].children) <= {*kept, *without}
    return kept[:-1] if is_dangling and kept[-1].children[-1].index > kept[-1].index else kept


def as_subject(noun: Node, *within: Node) -> Subject:
    """`noun` as the subject of a new sentence, without the clause that holds the nodes `within`."""
    if is_relative_pronoun(noun):
        return as_subject(noun.head.head, noun)
    if noun.tag in ("WP", "WDT"):
        return SOMEONE if noun.word == "who" else Subject(["something"])
    if noun.tag in ("PRP", "PRP$") and not noun.child("conj"):
        word = nominative(noun)
        return Subject([word], "VBP" if word == "I" or is_plural(noun) else "VBZ", noun)
    branches = [above for node in within for above in (node, *node.ancestors()) if above.head is noun]
    nodes = noun_phrase(noun, *branches)
    # What "no child" did not stop doing, some child was doing.
    swaps = _SOME | _AFFIRMATIVE if is_negative(noun) else _AFFIRMATIVE
    words: Words = [swaps.get(node.word, node) if noun in (node, node.head) else node for node in nodes]
    # In "the end of Sue and Bill" the parser may join Bill to the end.
    links = {child.word for child in noun.dependents("cc", "prep")}
    is_list = "and" in links and "of" not in links and noun.child("conj") is not None
    return Subject(words, "VBP" if is_list or is_plural(noun) else "VBZ", noun)


def as_object(noun: Node) -> Words:
    if is_relative_pronoun(noun):
        return as_subject(noun).words
    return [_ACCUSATIVE[noun.word]] if noun.word in _ACCUSATIVE else [*noun_phrase(noun)]


def affirmative(words: Iterable[Node | str]) -> Words:
    """The words without those that need a negation or a question: "any" becomes "some"."""
    return [_AFFIRMATIVE.get(word.word, word) if isinstance(word, Node) else word for word in words]


def conjugate(subject: Subject, verb: str, tense: Tense, *, negated: bool = False) -> Words:
    """The finite form of `verb`, with "do" where the negation needs it."""
    denial = ["not"] if negated else []
    if tense == "future":
        return ["will", *denial, verb]
    if verb == "be":
        is_first_person = subject.words == ["I"]
        if tense == "past":
            return ["was" if is_first_person or subject.agreement == "VBZ" else "were", *denial]
        return ["am" if is_first_person else inflect("be", subject.agreement), *denial]
    tag = "VBD" if tense == "past" else subject.agreement
    return [inflect("do", tag), "not", verb] if negated else [inflect(verb, tag)]


def perfect(subject: Subject, verb: str, tense: Tense, *, negated: bool = False) -> Words:
    """ "had gone" for the past, and otherwise "has gone"."""
    have = "had" if tense == "past" else inflect("have", subject.agreement)
    return [have, *(["not"] if negated else []), inflect(verb, "VBN")]


def trim(nodes: Sequence[Node]) -> list[Node]:
    """The nodes without loose punctuation and conjunctions at either end."""
    kept = [at for at, node in enumerate(nodes) if not _is_loose(node)]
    return list(nodes[kept[0] : kept[-1] + 1]) if kept else []


def spell(words: Iterable[Node | str]) -> str:
    """The words as text, spaced as in the source wherever they were neighbours there."""
    pieces: list[str] = []
    previous: Node | str | None = None
    for word in _balanced([word for word in words if word]):
        follows = isinstance(word, Node) and previous is not None and word.neighbour(-1) is previous
        text = word if isinstance(word, str) else _spelling(word)
        if isinstance(word, Node) and isinstance(previous, Node) and follows:
            is_spaced = word.start > previous.end or (text != word.text and text.isalpha())
        else:
            is_spaced = previous is not None and not _NO_SPACE_BEFORE.match(text)
        if not (text == "," and pieces[-1:] == [","]):
            pieces += [" ", text] if is_spaced else [text]
        previous = word
    return "".join(pieces).replace("can not", "cannot")


def sentence(*parts: Sequence[Node | str]) -> str:
    text = spell(word for part in parts for word in part).strip(" ,;:-")
    return text[:1].upper() + text[1:] + ("" if text.endswith(".") else ".")


def dated_before(words: Words) -> str:
    """A sentence about an earlier time. After many words, "before" would seem to go with the last."""
    is_perfect = ("has" in words or "have" in words) and "did" not in words
    if len(words) <= _SHORT:
        return sentence(words, ["before"])
    return sentence(["in the past," if is_perfect else "before that,"], words)


def _is_outside(child: Node) -> bool:
    return child.dep in ("neg", "intj", "case") or (
        child.dep == "advmod" and child.word in _FOCUSING and not child.head.tag.startswith(("J", "R"))
    )


def _is_aside(node: Node) -> bool:
    if node.dep not in _ASIDES or node.index < node.head.index:
        return False
    first = node.subtree()[0]
    is_list_item = node.dep == "appos" and node.child("conj") and first.word_at(-1) == ","
    return not is_list_item and (first.word in BREAKS or first.word_at(-1) in BREAKS)


def _edges(aside: Node) -> tuple[int, int]:
    nodes = aside.subtree()
    return nodes[0].index - 1, nodes[-1].index + 1


def _is_loose(node: Node) -> bool:
    return node.tag == "CC" or (node.is_punctuation and node.text not in '"“”()[]')


def _spelling(node: Node) -> str:
    if node.word == "i":
        return "I"
    if node.word != node.text.lower().replace("’", "'"):
        return node.word  # a contraction, spelled out
    opens_sentence = all(before.is_punctuation for before in node.sentence[: min(node.index, 3)])
    opens_quotation = node.word_at(-1) in ('"', "“", ":") and node.tag[:2] not in ("NN", "JJ")
    keeps_capital = node.is_name or not node.text[1:].islower() or node.word.endswith(("an", "ese", "ish"))
    if (opens_sentence or opens_quotation) and (not keeps_capital or node.tag in ("DT", "MD")):
        return node.text.lower()
    return node.text


def _balanced(words: Words) -> Words:
    """The words without the quotation marks and brackets whose partner was cut off."""
    texts = [word.text if isinstance(word, Node) else word for word in words]
    lost = {'"'} if texts.count('"') % 2 else set()
    for opening, closing in _BRACKETS.items():
        if texts.count(opening) != texts.count(closing):
            lost |= {opening, closing}
    return [word for word, text in zip(words, texts, strict=True) if text not in lost] if lost else words
