"""Key files: on each line an instance id, its sense keys, and perhaps a confidence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wsd_service.errors import InvalidInputError
from wsd_service.evaluation.gold import Answer
from wsd_service.evaluation.problems import Problems
from wsd_service.files import BadRecord, Record, TextFile, parse_fraction, read_lines, strict
from wsd_service.lexicon import Lexicon
from wsd_service.types.scoring import Keys

_SENSE_KEY = re.compile(r"%\d:\d\d")
_FIELD = re.compile(r'[^\s;"]+')
_NUMBER = re.compile(r"-?[\d.,]+(?:[eE][-+]?\d+)?%?")


class KeyFile(NamedTuple):
    name: str
    answers: dict[str, Answer]
    lines: dict[str, int | None]


def read_keys(given: TextFile | Keys, role: str, lexicon: Lexicon, problems: Problems) -> KeyFile:
    """Repeated ids pool their keys, as in the standard scorer. A `gold` line must be whole."""
    rows: Iterator[tuple[int | None, str, Answer]]
    if isinstance(given, TextFile):
        name, rows = given.name, _rows(given, role == "gold", problems)
    else:
        listed = ((id, keys.split() if isinstance(keys, str) else keys) for id, keys in given.items())
        name, rows = role, ((None, id, Answer(tuple(keys))) for id, keys in listed)
    pooled: dict[str, dict[str, None]] = {}
    lines: dict[str, int | None] = {}
    confidences: dict[str, float | None] = {}
    for line, id, answer in rows:
        if id in pooled:
            problems.add("duplicate_id", name, line, id)
        else:
            pooled[id], lines[id], confidences[id] = {}, line, answer.confidence
        if not answer.keys:
            if role == "gold":
                raise InvalidInputError(f"gold: {id!r} has no key")
            problems.add("no_answer", name, line, id)
        for key in answer.keys:
            sense = lexicon.sense_by_key(key)
            if sense is None:
                problems.add("unknown_key", name, line, key)
            pooled[id][key if sense is None else lexicon.sense_key(sense)] = None
    if not pooled and (role == "gold" or isinstance(given, TextFile)):
        raise InvalidInputError(f"{name}: there are no keys")
    return KeyFile(name, {id: Answer(tuple(keys), confidences[id]) for id, keys in pooled.items()}, lines)


def require_sense_keys(keys: KeyFile) -> KeyFile:
    """Our methods answer with sense keys, so gold of another inventory could only score 0."""
    id, answer = next(iter(keys.answers.items()))
    if not any(map(_SENSE_KEY.search, answer.keys)):
        raise _broken(keys.name, keys.lines[id] or 1, [id, *answer.keys])
    return keys


def format_keys(keys: dict[str, str]) -> str:
    return "".join(f"{id} {key}\n" for id, key in keys.items())


def _rows(file: TextFile, is_gold: bool, problems: Problems) -> Iterator[tuple[int, str, Answer]]:
    rows = [Record(line, fields) for line, text in strict(read_lines(file)) if (fields := _fields(text))]
    # Keys of another inventory are compared as written; only beside sense keys can a title be told apart.
    first = next((row for row in rows if _has_sense_key(row.value)), None)
    for line, (id, *keys) in rows:
        if first and line < first.line and _shape(id) != _shape(first.value[0]):
            problems.add("skipped_line", file.name, line, " ".join([id, *keys]))
            continue
        confidence = None
        if first and len(keys) > 1 and _NUMBER.fullmatch(keys[-1]):
            try:
                confidence = parse_fraction(keys.pop())
            except ValueError as error:
                raise BadRecord(file.name, line, f"confidence {error}").error() from None
        broken = not keys or (first is not None and not all(map(_SENSE_KEY.search, keys)))
        if (is_gold and broken) or (not keys and _SENSE_KEY.search(id)):
            raise _broken(file.name, line, [id, *keys])
        yield line, id, Answer(tuple(keys), confidence)


def _broken(name: str, line: int, fields: list[str]) -> InvalidInputError:
    reason = f"expected an id and then sense keys such as bank%1:14:00::, not {' '.join(fields)[:120]!r}"
    return BadRecord(name, line, reason).error()


def _fields(line: str) -> list[str]:
    if line.startswith("#"):
        return []
    # A comma separates, unless it is the decimal mark of a last field.
    parts = _FIELD.findall(line)
    last = [parts.pop()] if len(parts) > 1 and re.fullmatch(r"\d+,\d+%?", parts[-1]) else []
    return [field for part in parts for field in part.split(",") if field] + last


def _has_sense_key(fields: list[str]) -> bool:
    return any(map(_SENSE_KEY.search, fields[1:]))


def _shape(id: str) -> str:
    return re.sub(r"\d+", "0", id)
