"""spaCy's tagger and dependency parser, run over our own tokens and sentences."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import islice, pairwise
from pathlib import Path

import spacy
from spacy.attrs import DEP, HEAD, TAG
from spacy.tokens import Doc

from wsd_service.lexicon import Lexicon
from wsd_service.pragmatics.repairs import Repairs
from wsd_service.pragmatics.tree import Node, Sentence
from wsd_service.text.passage import Passage
from wsd_service.text.tokenizer import tokenize

# Longer sentences are parsed in pieces, which bounds the depth of a tree and the length of a statement.
MAX_SENTENCE_TOKENS = 150
_BATCH_SENTENCES = 64
_KEPT_WORDS = 30_000
_LONGEST_WORD = 100
_WORD = re.compile(r"[A-Za-z]{2}")
_CLITICS = {"n't": "not", "nt": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}


class Parser:
    def __init__(self, model: Path, lexicon: Lexicon) -> None:
        # Lemmas come from WordNet, and nothing here needs named entities.
        self._nlp = spacy.load(model, exclude=("ner", "senter", "attribute_ruler", "lemmatizer"))
        self._repairs = Repairs(lexicon)
        self._lock = threading.Lock()

    def parse(self, texts: Sequence[str]) -> Iterator[Sentence]:
        """The sentences of each text in turn, with offsets into their own text."""
        pieces = (
            (passage, range(first, min(first + MAX_SENTENCE_TOKENS, stop)))
            for passage in map(tokenize, texts)
            for start, stop in pairwise(passage.sentences)
            for first in range(start, stop, MAX_SENTENCE_TOKENS)
            # Rows of figures and symbols hold no trigger and state no fact.
            if any(map(_WORD.search, passage.words[first : min(first + MAX_SENTENCE_TOKENS, stop)]))
        )
        while batch := list(islice(pieces, _BATCH_SENTENCES)):
            with self._lock, self._zone():
                docs = self._nlp.pipe([self._doc(*piece) for piece in batch])
                sentences = [self._nodes(doc, *piece) for doc, piece in zip(docs, batch, strict=True)]
            yield from sentences

    def _zone(self) -> AbstractContextManager[object]:
        """Past a useful size the vocabulary forgets new words, or a server's would grow for ever."""
        is_full = len(self._nlp.vocab) > _KEPT_WORDS
        zone: AbstractContextManager[object] = self._nlp.memory_zone() if is_full else nullcontext()
        return zone

    def _doc(self, passage: Passage, tokens: range) -> Doc:
        words = [_for_spacy(passage.words[at]) for at in tokens]
        spaces = [passage.text[passage.ends[at] : passage.ends[at] + 1].isspace() for at in tokens]
        starts: list[bool | int | None] = [at == tokens.start for at in tokens]
        doc = Doc(self._nlp.vocab, words, spaces, sent_starts=starts)
        for at, word in enumerate(words):
            if spelled := _CLITICS.get(word.lower()):
                doc[at].norm_ = spelled
                if at and spelled == "not" and (verb := _BEFORE_NOT.get(words[at - 1].lower())):
                    doc[at - 1].norm_ = verb
        return doc

    def _nodes(self, doc: Doc, passage: Passage, tokens: range) -> Sentence:
        strings = self._nlp.vocab.strings
        rows = doc.to_array([TAG, DEP, HEAD])
        nodes: Sentence = []
        for index, (at, (tag_id, dep_id, _)) in enumerate(zip(tokens, rows.tolist(), strict=True)):
            text, tag, dep = passage.words[at], strings[tag_id], strings[dep_id]
            word = text.lower().replace("’", "'")
            word = _CLITICS.get(word, word)
            if word == "not" and nodes and nodes[-1].word in _BEFORE_NOT:
                nodes[-1].word = nodes[-1].lemma = _BEFORE_NOT[nodes[-1].word]
            nodes.append(Node(index, text, word, word, tag, dep, passage.starts[at], passage.ends[at], nodes))
        for node, distance in zip(nodes, rows[:, 2].astype("int64").tolist(), strict=True):
            node.head = nodes[node.index + distance]
            if distance:
                node.head.children.append(node)
        self._repairs.apply(nodes)
        return nodes


def _for_spacy(word: str) -> str:
    """spaCy keeps words as UTF-8, which has no lone surrogates."""
    return word[:_LONGEST_WORD].replace("’", "'").encode(errors="replace").decode()
