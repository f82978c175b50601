"""The XML and key files of the unified evaluation framework (Raganato, Camacho-Collados and Navigli 2017)."""

import re
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from wsd_service.errors import InvalidInputError
from wsd_service.evaluation.datasets.prose import prose
from wsd_service.evaluation.gold import Instance
from wsd_service.evaluation.keys import KeyFile, read_keys, require_sense_keys
from wsd_service.evaluation.problems import Problems
from wsd_service.files import BadRecord, TextFile
from wsd_service.lexicon import Lexicon, parse_pos
from wsd_service.text.passage import LONGEST_WORD, Passage, Span

_JOINED_ID = re.compile(r"(.+)\.d\d+\.s\d+\.t\d+")


class _Marked(NamedTuple):
    id: str
    line: int
    span: Span


def part_of(id: str) -> str | None:
    """The data set named by an id such as senseval2.d000.s000.t000."""
    match = _JOINED_ID.fullmatch(id)
    return match[1] if match else None


def read_unified(data: TextFile, gold: TextFile, lexicon: Lexicon, problems: Problems) -> list[Instance]:
    return join_keys(data, require_sense_keys(read_keys(gold, "gold", lexicon, problems)), problems)


def join_keys(data: TextFile, gold: KeyFile, problems: Problems) -> list[Instance]:
    """One instance for each gold id. Each <text> is one passage."""
    instances: dict[str, Instance] = {}
    for passage, marks in _Reader(data).read():
        for id, line, span in marks:
            if id in instances:
                problems.add("duplicate_id", data.name, line, id)
            elif id in gold.answers:
                instances[id] = Instance(id, gold.answers[id].keys, part_of(id), passage, span)
            else:
                problems.add("no_gold", data.name, line, id)
    if not instances:
        raise InvalidInputError(f"{gold.name}: none of its ids is that of an <instance> in {data.name}")
    for id, answer in gold.answers.items():
        if id not in instances:
            problems.add("no_text", gold.name, gold.lines[id], id)
            instances[id] = Instance(id, answer.keys, part_of(id))
    return list(instances.values())


class _Reader:
    """Expat's own events, because only they tell the line."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._texts: list[tuple[Passage, list[_Marked]]] = []
        self._sentences: list[list[str]] = [[]]
        self._marks: list[_Marked] = []
        self._tokens = 0
        self._characters: list[str] | None = None
        self._attributes: dict[str, str] = {}
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def read(self) -> list[tuple[Passage, list[_Marked]]]:
        try:
            self._parser.Parse(self._file.text, True)
        except expat.ExpatError as error:
            reason = f"broken XML: {expat.ErrorString(error.code)}"
            raise BadRecord(self._file.name, error.lineno, reason).error() from None
        self._end_text()
        return self._texts

    def _fail(self, reason: str) -> NoReturn:
        raise BadRecord(self._file.name, self._parser.CurrentLineNumber, reason).error() from None

    def _refuse_entity(self, name: str, *_: object) -> None:
        self._fail(f"XML entities are not expanded; write out {name[:40]!r} in full")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("wf", "instance"):
            if self._characters is not None:
                self._fail(f"<{tag}> stands inside another word")
            self._characters, self._attributes = [], attributes

    def _text(self, characters: str) -> None:
        if self._characters is not None:
            self._characters.append(characters)

    def _end(self, tag: str) -> None:
        if tag in ("wf", "instance"):
            text, self._characters = "".join(self._characters or ()), None
            words = text.replace("_", " ").split() or text.split()
            if tag == "instance":
                self._mark(words)
            self._sentences[-1] += words
            self._tokens += len(words)
        elif tag == "sentence":
            self._sentences.append([])
        elif tag == "text":
            self._end_text()

    def _mark(self, words: list[str]) -> None:
        id, lemma, tag = (self._attributes.get(name, "").strip() for name in ("id", "lemma", "pos"))
        if not id or not 0 < sum(map(len, words)) <= LONGEST_WORD:
            self._fail(f"an <instance> needs an id, and a word of at most {LONGEST_WORD} characters")
        try:
            pos = parse_pos(tag) if tag else None
        except InvalidInputError as error:
            self._fail(str(error))
        span = Span(self._tokens, self._tokens + len(words), lemma or None, pos)
        self._marks.append(_Marked(id, self._parser.CurrentLineNumber, span))

    def _end_text(self) -> None:
        if self._marks:
            self._texts.append((prose(self._sentences), self._marks))
        self._sentences, self._marks, self._tokens = [[]], [], 0
