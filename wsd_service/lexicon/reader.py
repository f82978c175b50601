"""WordNet's files, read through NLTK. Only the compiler imports this."""

import re
import shutil
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from wsd_service.lexicon.gloss import split_gloss
from wsd_service.lexicon.morphology import Exceptions
from wsd_service.lexicon.pos import POS_ORDER, parse_pos
from wsd_service.lexicon.relations import POINTERS
from wsd_service.types.lexical import Pos, Synset

_FILE_NAMES: dict[Pos, str] = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POINTER = re.compile(r" (\S{1,2}) (\d{8}) ([nvasr]) ([0-9a-f]{2})([0-9a-f]{2})\b")


class Pointer(NamedTuple):
    relation: str
    pos: Pos
    offset: int
    source_lemma: int  # counted from 1; 0 for a pointer between whole synsets
    target_lemma: int


class Record(NamedTuple):
    synset: Synset
    offset: int
    supersense: int
    keys: list[str]  # one per lemma
    frames: list[list[int]]  # one list per lemma
    pointers: list[Pointer]


class Reader(WordNetCorpusReader):  # type: ignore[misc]
    @classmethod
    def from_copy(cls, wordnet: Path, scratch: Path) -> "Reader":
        """NLTK refuses files that are linked, group-writable or off its path, so it gets a private copy."""
        copy = scratch / "corpora" / "wordnet"
        copy.mkdir(parents=True, mode=0o700)
        copy.parent.chmod(0o700)
        for name in cls._FILES:
            shutil.copyfile(wordnet / name, copy / name).chmod(0o600)
        nltk.data.path.insert(0, str(scratch))
        with warnings.catch_warnings(action="ignore"):  # that other languages are missing
            return cls(str(copy), None)

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to NLTK's global WordNet, which only other languages need."""

    def records(self) -> Iterator[Record]:
        for pos in POS_ORDER:
            for line in self._lines(f"data.{_FILE_NAMES[pos]}"):
                if not line.startswith(" "):
                    yield _record(self._synset_from_pos_and_line(pos, line), line, pos)

    def ranks_and_counts(self) -> dict[str, tuple[int, int]]:
        """By sense key. NLTK's own counts come from another file, and are wrong for some senses."""
        rows = map(str.split, self._lines("index.sense"))
        return {key: (int(rank), int(count)) for key, _, rank, count in rows}

    def exceptions(self) -> Exceptions:
        """Irregular forms. NLTK's own map keeps only the last line of a form that has several."""
        exceptions: Exceptions = {pos: defaultdict(list) for pos in POS_ORDER}
        for pos, name in _FILE_NAMES.items():
            for line in self._lines(f"{name}.exc"):
                form, *bases = (word.replace("_", " ") for word in line.split())
                exceptions[pos][form] += bases
        return exceptions

    def _lines(self, name: str) -> list[str]:
        lines: list[str] = self.raw(name).splitlines()
        return lines


def _record(parsed: Any, line: str, pos: Pos) -> Record:
    # NLTK garbles some glosses and keeps pointers in sets, so both come from the line itself.
    columns, _, gloss = line.partition("|")
    definition, examples = split_gloss(gloss.strip())
    lemmas = parsed.lemmas()
    synset = Synset(
        id=f"{parsed.offset():08}-{parsed.pos()}",
        name=parsed.name(),
        pos=pos,
        lemmas=[lemma.name().replace("_", " ") for lemma in lemmas],
        definition=definition,
        examples=examples,
        supersense=parsed.lexname(),
    )
    pointers = [
        Pointer(POINTERS[symbol], parse_pos(target_pos), int(offset), int(source, 16), int(target, 16))
        for symbol, offset, target_pos, source, target in _POINTER.findall(columns)
    ]
    keys = [lemma.key() for lemma in lemmas]
    frames = [sorted(set(lemma.frame_ids())) for lemma in lemmas]
    return Record(synset, parsed.offset(), int(columns.split(maxsplit=2)[1]), keys, frames, pointers)
