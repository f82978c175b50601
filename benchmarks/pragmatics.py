"""Presuppositions, beside the spaCy parser that they rest on."""

from collections.abc import Iterable
from importlib.util import find_spec
from itertools import islice
from typing import Any

from benchmarks.harness import Bench, Case, Figure, seconds
from wsd_service import resources
from wsd_service.corpora.semcor import read_semcor
from wsd_service.pragmatics.model import model

SENTENCE = "Sue died before she managed to finish her thesis."
PEER = "spaCy's tagger and parser"


def _parser_alone(bench: Bench) -> Any:
    """Only the components that we run: the whole pipeline would be an easier peer."""
    import spacy

    unused = ("ner", "senter", "attribute_ruler", "lemmatizer")
    return spacy.load(model(bench.facade.parts.settings), exclude=unused)


def _prose(bench: Bench, sentences_each: int) -> list[str]:
    """The opening of each held-out SemCor document: many genres."""
    folder = resources.corpus("semcor", bench.facade.parts.settings)
    return [
        " ".join(
            word for sentence in document.sentences[:sentences_each] for t in sentence for word in t.words
        )
        for document in islice(read_semcor(folder, "heldout"), 18)
    ]


def cases(bench: Bench) -> Iterable[Case]:
    if find_spec("spacy"):
        nlp = _parser_alone(bench)
        for size, text in (("1 sentence", SENTENCE), ("90 sentences", "\n\n".join(_prose(bench, 5)))):
            yield Case(
                "presuppositions",
                size,
                call=lambda wsd, text=text: wsd.presuppositions(text),
                command=["presuppositions", text],
                peer=lambda text=text: nlp(text),
                peer_name=PEER,
            )


def figures(bench: Bench) -> Iterable[Figure]:
    if find_spec("spacy"):
        nlp, texts = _parser_alone(bench), _prose(bench, 20)
        words = sum(len(text.split()) for text in texts)
        ours = seconds(lambda: [bench.facade.presuppositions(text) for text in texts], budget=3)
        theirs = seconds(lambda: [nlp(text) for text in texts], budget=3)
        yield Figure("presuppositions in prose", words / ours, "words/s", words / theirs, PEER)
