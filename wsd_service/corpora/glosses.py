"""The Princeton WordNet Gloss Corpus: definitions and examples whose words are tagged with senses."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse


class GlossTag(NamedTuple):
    words: tuple[int, ...]  # several, not always adjacent, for a multiword
    keys: tuple[str, ...]


class Gloss(NamedTuple):
    synset: str
    is_definition: bool
    words: list[str]
    tags: list[GlossTag]


def read_glosses(path: Path) -> Iterator[Gloss]:
    with gzip.open(path) as file:
        for _, element in iterparse(file):
            if element.tag == "synset":
                for part in element.iter():
                    if part.tag in ("def", "ex"):
                        yield _gloss(element.attrib["id"], part)
                element.clear()


def _gloss(synset: str, part: Element) -> Gloss:
    tokens = [
        (token, "".join(token.itertext()).strip()) for token in part.iter() if token.tag in ("wf", "cf")
    ]
    tokens = [(token, text) for token, text in tokens if text]
    if tokens and tokens[-1][1] == ";":
        tokens.pop()
    tags = []
    for position, (token, _) in enumerate(tokens):
        if keys := _keys(token):
            tags.append(GlossTag((position,), keys))
        for multiword in token.findall("glob"):
            letter = multiword.get("coll")
            members = (n for n, (other, _) in enumerate(tokens) if letter in other.get("coll", "").split(","))
            if keys := _keys(multiword):
                tags.append(GlossTag(tuple(members), keys))
    return Gloss(synset, part.tag == "def", [text for _, text in tokens], [tag for tag in tags if tag.words])


def _keys(element: Element) -> tuple[str, ...]:
    return tuple(tag.attrib["sk"] for tag in element.findall("id"))
