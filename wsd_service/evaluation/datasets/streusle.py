"""STREUSLE's .conllulex files (Schneider and Smith): the supersenses of one-word nouns and verbs."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from wsd_service.errors import InvalidInputError
from wsd_service.evaluation.gold import Dataset, Instance
from wsd_service.files import BadRecord, Record, TextFile, strict
from wsd_service.files.conllu import FORM, LEMMA, Sentence, read_conllu
from wsd_service.text.passage import Passage, Span
from wsd_service.types.lexical import Pos

_STRONG_MULTIWORD, _CATEGORY, _SUPERSENSE = 10, 11, 13
_KINDS: dict[tuple[str, str], tuple[Pos, str]] = {("N", "n"): ("n", "noun"), ("V", "v"): ("v", "verb")}
_WORDNET_NAMES = {"noun.naturalobject": "noun.object", "noun.other": "noun.Tops"}
_NOTE = "Supersenses of one-word nouns and verbs: an answer is right if its synset has the gold supersense."


def read_streusle(name: str, file: TextFile) -> Dataset:
    """Each review is one passage, as its writer typed it."""
    sentences = list(strict(read_conllu(file)))
    reviews = accumulate("newdoc id" in sentence.notes for _, sentence in sentences)
    instances: list[Instance] = []
    for review, group in groupby(zip(reviews, sentences, strict=True), key=lambda pair: pair[0]):
        records = [record for _, record in group]
        instances += _instances(f"d{review:03}", records, _passage(file, records))
    if not instances:
        raise InvalidInputError(f"{file.name}: no noun or verb has a supersense")
    return Dataset(name, instances, [_NOTE], supersenses=True)


def _passage(file: TextFile, sentences: list[Record[Sentence]]) -> Passage:
    texts = [sentence.notes.get("text", "") for _, sentence in sentences]
    passage, base = Passage(" ".join(texts), [], [], [], [0]), 0
    for text, (line, sentence) in zip(texts, sentences, strict=True):
        end = 0
        for cells in sentence.words:
            start = text.find(cells[FORM], end)
            if len(cells) <= _SUPERSENSE or start < 0:
                reason = (
                    f"{cells[FORM][:80]!r} lacks STREUSLE's columns, or is not in its sentence's `# text`"
                )
                raise BadRecord(file.name, line, reason).error()
            end = start + len(cells[FORM])
            passage.words.append(cells[FORM])
            passage.starts.append(base + start)
            passage.ends.append(base + end)
        passage.sentences.append(len(passage.words))
        base += len(text) + 1
    return passage


def _instances(review: str, sentences: list[Record[Sentence]], passage: Passage) -> Iterator[Instance]:
    for at, cells in enumerate(cells for _, sentence in sentences for cells in sentence.words):
        prefix, _, label = cells[_SUPERSENSE].lower().partition(".")
        if cells[_STRONG_MULTIWORD] == "_" and (kind := _KINDS.get((cells[_CATEGORY], prefix))):
            pos, supersense = kind[0], f"{kind[1]}.{label}"
            keys = (_WORDNET_NAMES.get(supersense, supersense),)
            yield Instance(f"{review}.t{at:03}", keys, None, passage, Span(at, at + 1, cells[LEMMA], pos))
