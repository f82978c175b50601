"""SemCor 3.0: Brown corpus documents tagged with WordNet senses, and our split of them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import parse

Split = Literal["train", "heldout"]
HELDOUT_EVERY = 20
_PUNCTUATION = {"``": '"', "''": '"', "`": "'"}


class SemcorToken(NamedTuple):
    words: tuple[str, ...]  # several for a multiword or a name
    tag: str  # Penn Treebank, or "." for punctuation; tagged verbs are all VB
    lemma: str | None  # with underscores; None for names, whose lemma is a placeholder
    keys: tuple[str, ...]  # a few no longer resolve in WordNet 3.0
    name: str | None  # person, location, group or other, where a placeholder stands for a name
    skipped: bool  # its annotators saw no WordNet sense in it: function words, auxiliaries, idioms


class SemcorDocument(NamedTuple):
    id: str
    verbs_only: bool  # only the verbs are annotated; other tags are a tagger's, uncorrected
    sentences: list[list[SemcorToken]]


def read_semcor(folder: Path, split: Split) -> Iterator[SemcorDocument]:
    """The documents of one split. Every twentieth is held out for tuning and is never trained on."""
    for number, path in enumerate(sorted(folder.glob("brown*/tagfiles/*.xml"))):
        if (number % HELDOUT_EVERY == HELDOUT_EVERY // 2) == (split == "heldout"):
            sentences = [
                [_token(item) for item in sentence if item.text] for sentence in parse(path).iter("s")
            ]
            yield SemcorDocument(path.stem, path.parts[-3] == "brownv", [s for s in sentences if s])


def _token(element: Element) -> SemcorToken:
    text = element.text or ""
    if element.tag == "punc":
        return SemcorToken((_PUNCTUATION.get(text, text),), ".", None, (), None, True)
    name = element.get("pn")
    lemma = None if name and element.get("rdf") else element.get("lemma")
    lexsn = element.get("lexsn")
    return SemcorToken(
        words=tuple(word for word in text.split("_") if word) or (text,),
        tag=element.get("pos", ""),
        lemma=lemma,
        keys=tuple(f"{lemma}%{tail}" for tail in lexsn.split(";")) if lemma and lexsn else (),
        name=None if lemma else name,
        skipped=element.get("cmd") == "ignore" or (lexsn is None and "ot" in element.attrib),
    )
