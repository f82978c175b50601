"""Lemmas from WordNet, and the parser's commonest slips put right with its help."""

import functools
from bisect import insort
from itertools import pairwise

from wsd_service.lexicon import Lexicon
from wsd_service.pragmatics.tree import Node, Sentence
from wsd_service.types.lexical import Pos

_BE = frozenset(("am", "are", "is", "was", "were", "been", "being"))
_INFLECTED: dict[str, Pos] = {"NNS": "n", "JJR": "a", "JJS": "a", "RBR": "r"}
_CLAUSES = ("ROOT", "ccomp", "conj", "advcl", "relcl")
_CACHED_WORDS = 50_000
_LONGEST_WORD = 40


class Repairs:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._bases = functools.lru_cache(_CACHED_WORDS)(self._find_bases)

    def apply(self, sentence: Sentence) -> None:
        if not any(node.is_verb for node in sentence[1:]):
            self._mend_short_sentence(sentence)
        for node in sentence:
            if node.word in ("'s", "'d") and node.tag not in ("POS", "PRP"):
                _spell_out(node)
            elif node.dep in _CLAUSES and not node.is_verb and node.child("nsubj", "nsubjpass"):
                self._restore_verb(node)
            elif node.dep == "xcomp" and node.word.endswith("ing") and self._bases(node.word, "v"):
                node.tag = "VBG"
            if node.is_verb:
                self._mend_verb(node)
            elif node.tag in _INFLECTED:
                node.lemma = self._lemma(node.word, _INFLECTED[node.tag])

    def _mend_short_sentence(self, sentence: Sentence) -> None:
        """ "Did the ice melt?" is not about an ice melt, nor "Sue smokes." about smokes."""
        first = sentence[0]
        is_question = first.word in ("do", "does", "did")
        if (
            first.word in _BE
            and not first.child("nsubj", "expl")
            and (subject := first.child("attr", "acomp"))
        ):
            subject.dep, subject.tag = "nsubj", "NNP" if subject.text.istitle() else subject.tag
        elif is_question or (not first.is_verb and sentence[-1].word == "."):
            for subject, verb in pairwise(sentence):
                is_phrase = subject.head is verb and subject.dep == "compound" and verb.head in (verb, first)
                is_finite = is_question or (verb.tag == "NNS" and subject.is_name)
                if is_phrase and is_finite and self._bases(verb.word, "v"):
                    _make_clause(subject, verb, first if is_question else None)
                    return

    def _restore_verb(self, node: Node) -> None:
        """A word that has a subject is a verb, if WordNet allows it."""
        if self._bases(node.word, "v"):
            node.tag = "VBN" if node.child("auxpass") else "VB" if node.child("aux") else "VBP"

    def _mend_verb(self, verb: Node) -> None:
        if verb.word in _BE:
            verb.lemma = "be"
        elif verb.tag not in ("VB", "VBP"):
            verb.lemma = self._lemma(verb.word, "v")
        elif (bases := self._bases(verb.word, "v")) and verb.word not in bases:
            verb.lemma = bases[0]
            verb.tag = "VBZ" if verb.word.endswith("s") else "VBG" if verb.word.endswith("ing") else "VBD"
        if verb.dep == "acl" and verb.head.is_verb:
            verb.dep = "xcomp"
        before = verb.neighbour(-1)
        if before and before.head is verb and before.dep == "compound" and verb.dep == "ROOT":
            before.dep = "nsubj"
        if (thing := verb.child("dobj")) and thing.child("det"):
            self._lower_attribute(verb, thing)

    def _lower_attribute(self, verb: Node, thing: Node) -> None:
        """In "saw the man with two heads" the heads are the man's; in "with her own eyes" they are not."""
        phrase = thing.neighbour(1)
        part = phrase.child("pobj") if phrase and phrase.word == "with" and phrase.head is verb else None
        if phrase and part and part.child("nummod", "amod") and not part.child("poss"):
            for entry in self._lexicon.entries(part.word, "n")[:1]:
                if self._lexicon.sense(self._lexicon.entry_senses(entry)[0]).synset.supersense == "noun.body":
                    _attach(phrase, thing)

    def _lemma(self, word: str, pos: Pos) -> str:
        """The tag says that the word is inflected: "found" is of find, whatever else it may be."""
        return next((base for base in self._bases(word, pos) if base != word), word)

    def _find_bases(self, word: str, pos: Pos) -> tuple[str, ...]:
        if len(word) > _LONGEST_WORD:
            return ()
        bases = tuple(map(self._lexicon.entry_lemma, self._lexicon.entries(word, pos)))
        if bases or pos != "v" or not word.startswith("re"):
            return bases
        prefix = "re-" if word.startswith("re-") else "re"
        return tuple(prefix + base for base in self._find_bases(word.removeprefix(prefix), pos))


def _make_clause(subject: Node, verb: Node, helper: Node | None) -> None:
    for modifier in verb.dependents("det", "poss", "amod", "compound"):
        if modifier.index < subject.index:
            _attach(modifier, subject)
    _attach(verb, verb)
    subject.dep, verb.dep, verb.tag = "nsubj", "ROOT", "VB" if helper else "VBZ"
    if helper:
        for child in [*helper.children, helper]:
            _attach(child, verb)
        helper.dep = "aux"


def _attach(node: Node, head: Node) -> None:
    if node.head is not node:
        node.head.children.remove(node)
    node.head = head
    if head is not node:
        insort(head.children, node, key=lambda child: child.index)


def _spell_out(clitic: Node) -> None:
    verb = clitic.head
    if clitic.dep == "auxpass" and verb.child("dobj"):
        clitic.dep = "aux"
        for subject in verb.dependents("nsubjpass"):
            subject.dep = "nsubj"
    is_perfect = clitic.dep == "aux" and (verb.tag == "VBN" or verb.word == "got") and clitic.tag != "MD"
    if clitic.word == "'s":
        clitic.word = "has" if is_perfect else "is"
    else:
        clitic.word = clitic.lemma = "had" if is_perfect else "would"
