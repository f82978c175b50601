"""Users' own labelled sentences: in a request, or as JSON, JSON Lines or a table."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from wsd_service.errors import InvalidInputError, NotFoundError
from wsd_service.evaluation.gold import Instance
from wsd_service.evaluation.problems import Problems
from wsd_service.files import (
    BadRecord,
    Record,
    TextFile,
    read_json,
    read_json_lines,
    read_table,
    strict,
    suffix,
)
from wsd_service.lexicon import Lexicon, normalize
from wsd_service.text.passage import Passage, Span
from wsd_service.text.sources import passage_from
from wsd_service.types.documents import Source, Target
from wsd_service.types.evaluation import LabelledSentence

_REQUIRED = ("text", "gold")
_OPTIONAL = tuple(name for name in LabelledSentence.__struct_fields__ if name not in _REQUIRED)
_ALIASES = {
    **dict.fromkeys(("sentence", "context"), "text"),
    **dict.fromkeys(("key", "keys", "sense", "senses", "sense_key", "synset", "label"), "gold"),
    "target": "word",
}


def read_sentences(file: TextFile, lexicon: Lexicon, problems: Problems) -> list[Instance]:
    if suffix(file) == ".json":
        return from_sentences(
            file.name, ((None, each) for each in read_json(file, list[LabelledSentence])), lexicon, problems
        )
    rows: Iterable[Record[dict[str, Any]] | BadRecord]
    if suffix(file) in (".jsonl", ".ndjson"):
        rows = read_json_lines(file, dict[str, Any])
    else:
        rows = read_table(file, _REQUIRED, _OPTIONAL, aliases=_ALIASES)
    return from_sentences(file.name, _sentences(file.name, strict(rows)), lexicon, problems)


def from_sentences(
    name: str, sentences: Iterable[tuple[int | None, LabelledSentence]], lexicon: Lexicon, problems: Problems
) -> list[Instance]:
    """Each sentence comes with its line, if it has one. Without an id, it gets its number from 1."""
    instances: dict[str, Instance] = {}
    for number, (line, sentence) in enumerate(sentences):
        try:
            passage, span = _target(sentence)
            written = _gold_ids(sentence)
        except InvalidInputError as error:
            reason = re.sub(r"^targets\[0\](\.|: )", "", str(error))
            place = f"{name}, line {line}" if line else f"{name}[{number}]"
            raise InvalidInputError(f"{place}: {reason}", error.code) from None
        # A key file cannot hold an id with spaces.
        id = re.sub(r'[\s,;"]+', "_", str(number + 1 if sentence.id in (None, "") else sentence.id).strip())
        if id in instances:
            problems.add("duplicate_sentence", name, line, id)
            id = f"{id}~{number + 1}"
        word = span.lemma or " ".join(passage.words[span.first : span.stop])
        keys = {given: _sense_key(given, word, lexicon) for given in written}
        for given in (given for given, key in keys.items() if key is None):
            problems.add("unknown_key", name, line, given)
        gold = tuple(dict.fromkeys(key or given for given, key in keys.items()))
        instances[id] = Instance(id, gold, sentence.dataset, passage, span)
    if not instances:
        raise InvalidInputError(f"{name}: there are no labelled sentences")
    return list(instances.values())


def _sentences(name: str, rows: Iterable[Record[dict[str, Any]]]) -> Iterator[tuple[int, LabelledSentence]]:
    for line, row in rows:
        named = {
            _ALIASES.get(heading.lower(), heading.lower()): value for heading, value in row.items()
        } | row
        fields = {field: named.get(field) for field in LabelledSentence.__struct_fields__}
        # Offsets count in the text as it stands, so that alone keeps its spaces.
        fields |= {
            field: value.strip()
            for field, value in fields.items()
            if field != "text" and isinstance(value, str)
        }
        try:
            filled = {field: value for field, value in fields.items() if value not in (None, "")}
            yield line, msgspec.convert(filled, LabelledSentence, strict=False)
        except msgspec.ValidationError as error:
            raise BadRecord(name, line, str(error)).error() from None


def _gold_ids(sentence: LabelledSentence) -> list[str]:
    cells = [sentence.gold] if isinstance(sentence.gold, str) else sentence.gold
    if ids := re.findall(r"[^\s,;|]+", " ".join(cells)):
        return ids
    raise InvalidInputError("`gold` is empty")


def _target(sentence: LabelledSentence) -> tuple[Passage, Span]:
    start, end, word = sentence.start, sentence.end, sentence.word
    if start is not None and word is not None and normalize(sentence.text[start:end]) != normalize(word):
        raise InvalidInputError(
            f"the text from {start} to {end} is {sentence.text[start:end][:80]!r}, not {word[:80]!r}"
        )
    target = Target(start, end, word if start is None else None, pos=sentence.pos, lemma=sentence.lemma)
    passage = passage_from(Source(text=sentence.text, targets=[target]))
    span, *others = passage.targets or []
    if others:
        raise InvalidInputError(
            f"{word!r} occurs {len(others) + 1} times in the text; give `start` and `end`"
        )
    return passage, span


def _sense_key(id: str, word: str, lexicon: Lexicon) -> str | None:
    """The key of the word in hand within the synset that `id` names; failing that, another of its keys."""
    with suppress(NotFoundError):
        senses, entries = lexicon.synset_senses(lexicon.synset_by_id(id)), lexicon.entries(word)
        own = (sense for entry in entries for sense in senses if lexicon.sense_entry[sense] == entry)
        return lexicon.sense_key(next(own, senses[0]))
    return None
