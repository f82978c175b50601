"""Training texts from running text: SemCor for senses, EWT for word classes, and plain files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wsd_service.corpora.ewt import EwtSentence
from wsd_service.corpora.semcor import SemcorDocument, SemcorToken
from wsd_service.lexicon import Lexicon
from wsd_service.text.reading import NOUN, OTHER, OUTSIDE, PROPER, VERB, universal_class
from wsd_service.text.tokenizer import tokenize
from wsd_service.training.neural.labels import Labeller
from wsd_service.training.neural.texts import NAME, NO_NAME, Sentence, Text

_AUXILIARIES = frozenset(
    "be am is are was were been being 's 're 'm have has had having 've 'd do does did".split()  # noqa: SIM905
)
_FUNCTION_TAGS = (".", "DT", "IN", "PR", "CC", "TO", "MD", "WD", "WP", "PO", "EX")
_PARTICLES = frozenset(("up", "down", "out", "off"))
_MAX_PARTICLE_DISTANCE = 6


def count_senses(lexicon: Lexicon, documents: Iterable[SemcorDocument]) -> NDArray[np.int64]:
    """How often each sense is tagged in `documents`."""
    keys = Counter(
        key for d in documents for sentence in d.sentences for token in sentence for key in token.keys
    )
    counts = np.zeros(len(lexicon.arrays.sense_count), np.int64)
    for key, count in keys.items():
        if (sense := lexicon.sense_by_key(key)) is not None:
            counts[sense] += count
    return counts


def semcor_text(lexicon: Lexicon, document: SemcorDocument, counts: NDArray[np.int64]) -> Text:
    """The prior comes from `counts` less this document's own, as it will for any new text."""
    labeller = Labeller(lexicon, np.maximum(counts - count_senses(lexicon, [document]), 0))
    sentences = [_semcor_sentence(labeller, tokens, document.verbs_only) for tokens in document.sentences]
    return Text(sentences, 0.5 if document.verbs_only else 1.0)


def _semcor_sentence(labeller: Labeller, tokens: list[SemcorToken], verbs_only: bool) -> Sentence:
    parts = [[p for w in t.words for p in (tokenize(w).words if "-" in w else [w])] for t in tokens]
    sentence = Sentence([word for part in parts for word in part])
    stop = 0
    for token, part in zip(tokens, parts, strict=True):
        words = tuple(range(stop, stop := stop + len(part)))
        if token.name:
            for word in words:
                sentence.names[word] = NAME
                sentence.classes[word] = 1 << PROPER if sentence.words[word][0].isupper() else 0
        elif token.keys and token.lemma:
            if len(words) == 1 and "_" in token.lemma and token.tag == "VB":
                later = sentence.words[stop : stop + _MAX_PARTICLE_DISTANCE]
                if (particle := token.lemma.rpartition("_")[2]) in later:
                    words += (stop + later.index(particle),)
            labeller.label(sentence, words, token.keys)
        elif len(words) == 1 and not sentence.links[words[0]]:
            _label_untagged(sentence, words[0], token, verbs_only)
    return sentence


def _label_untagged(sentence: Sentence, word: int, token: SemcorToken, verbs_only: bool) -> None:
    text = sentence.words[word]
    if token.skipped and (token.tag.startswith(_FUNCTION_TAGS) or text.lower() in _AUXILIARIES):
        sentence.classes[word] = 1 << OTHER
    if token.skipped and not verbs_only:
        sentence.links[word] = 1 << OUTSIDE
    if not text[0].isupper() and token.skipped:
        sentence.names[word] = NO_NAME


def ewt_texts(sentences: Iterable[EwtSentence]) -> Iterator[Text]:
    for _, document in groupby(sentences, lambda sentence: sentence.document):
        yield Text([_ewt_sentence(sentence) for sentence in document], 0.4)


def _ewt_sentence(source: EwtSentence) -> Sentence:
    sentence = Sentence([token.form for token in source.tokens])
    for word, token in enumerate(source.tokens):
        # WordNet and SemCor give the copula senses.
        word_class = VERB if token.deprel == "cop" else universal_class(token.upos)
        sentence.classes[word] = 1 << word_class
        if word_class == PROPER:
            sentence.names[word] = NAME
        elif word_class == NOUN or not token.form[0].isupper():
            sentence.names[word] = NO_NAME
        if token.deprel == "compound:prt" and token.head <= word:
            sentence.join((token.head - 1, word))
        elif token.deprel in ("advmod", "case") and token.form in _PARTICLES:
            sentence.links[word] = 1 << OUTSIDE
    return sentence


def plain_text(path: Path) -> Text:
    """Unlabelled text, which only the student reads."""
    passage = tokenize(path.read_text(encoding="utf-8", errors="replace"))
    return Text([Sentence(passage.words[start:stop]) for start, stop in pairwise(passage.sentences)], 1.0)
