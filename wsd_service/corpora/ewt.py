"""The Universal Dependencies English Web Treebank (CC BY-SA 4.0), in CoNLL-U."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from wsd_service.files import strict
from wsd_service.files.conllu import read_conllu


class EwtToken(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    head: int  # counts from 1; 0 is the root
    deprel: str


class EwtSentence(NamedTuple):
    document: str
    text: str
    tokens: list[EwtToken]


def read_ewt(folder: Path, split: Literal["train", "dev"]) -> Iterator[EwtSentence]:
    """The sentences of `en_ewt-ud-SPLIT.conllu.gz`, with "don't" as its two words and no empty nodes."""
    document = ""
    for _, sentence in strict(read_conllu(folder / f"en_ewt-ud-{split}.conllu.gz")):
        notes = sentence.notes
        document = notes.get("newdoc id", document)
        tokens = [EwtToken(row[1], row[2], row[3], row[4], int(row[6]), row[7]) for row in sentence.words]
        yield EwtSentence(document, notes["text"], tokens)
