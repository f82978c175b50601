"""The Universal Dependencies English Web Treebank (CC BY-SA 4.0), in CoNLL-U."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple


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
    with gzip.open(folder / f"en_ewt-ud-{split}.conllu.gz", "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    document = ""
    for block in blocks:
        lines = block.split("\n")
        notes = dict(line[2:].split(" = ", 1) for line in lines if line[0] == "#" and " = " in line)
        document = notes.get("newdoc id", document)
        rows = (line.split("\t") for line in lines if line[0] != "#")
        tokens = [EwtToken(r[1], r[2], r[3], r[4], int(r[6]), r[7]) for r in rows if r[0].isdigit()]
        yield EwtSentence(document, notes["text"], tokens)
