"""Measuring entailment on labelled pairs, and linking on CoarseWSD-20."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import mean

import msgspec

from wsd_service.errors import InvalidInputError
from wsd_service.files import read_json, read_json_lines, read_lines, strict
from wsd_service.semantics.linking.entry_files import read_entries
from wsd_service.types.semantics import Entailment, Entry, Mention

SAMPLES = Path(__file__).with_name("samples")
PAIR_SAMPLES = (SAMPLES / "other-sense.jsonl", SAMPLES / "same-sense.jsonl")
COARSEWSD_ENTRIES = SAMPLES / "coarsewsd-entries.jsonl"

Link = Callable[[str, list[Entry]], list[Mention]]


class Pair(msgspec.Struct):
    """The fields that MoNLI shares with SNLI. Its others give the answer away, and are never read."""

    sentence1: str
    sentence2: str
    gold_label: str


class EntailmentScore(msgspec.Struct):
    """`accuracy` asks for the very label; `two_way` only whether it is entailment."""

    name: str
    pairs: int
    accuracy: float
    two_way: float


class LinkingScore(msgspec.Struct):
    """`accuracy` counts null as wrong. `null_when_removed` is for each mention without its right entry."""

    word: str
    mentions: int
    accuracy: float
    majority: float
    null_when_removed: float


def score_entailment(path: Path, judge: Callable[[str, str], Entailment]) -> EntailmentScore:
    pairs = [pair for _, pair in strict(read_json_lines(path, Pair))]
    if not pairs:
        raise InvalidInputError(f"{path}: no pairs")
    labels = [(judge(pair.sentence1, pair.sentence2).label, pair.gold_label) for pair in pairs]
    two_way = mean((label == "entailment") == (gold == "entailment") for label, gold in labels)
    return EntailmentScore(path.name, len(pairs), float(mean(a == b for a, b in labels)), float(two_way))


def score_linking(folder: Path, entries_file: Path, link: Link, every: int = 1) -> list[LinkingScore]:
    """A row for each word of `folder`, on every `every`th mention, and last their average."""
    entries = {entry.id: entry for _, entry in read_entries(entries_file)}
    rows = []
    for classes in sorted(folder.glob("*/classes_map.txt")):
        ids = read_json(classes, dict[str, str])
        if missing := [id for id in ids.values() if id not in entries]:
            raise InvalidInputError(
                f"{entries_file}: no entry has the id {missing[0]!r}, which {classes} names"
            )
        mentions = list(_read_mentions(classes.parent, ids))[::every]
        rows.append(_score_word(classes.parent.name, mentions, [entries[id] for id in ids.values()], link))
    if not rows:
        raise InvalidInputError(f"{folder}: found no WORD/classes_map.txt")
    columns = zip(*((row.accuracy, row.majority, row.null_when_removed) for row in rows), strict=True)
    return [*rows, LinkingScore("average", sum(row.mentions for row in rows), *map(mean, columns))]


def _score_word(
    word: str, mentions: Sequence[tuple[str, int, str]], entries: list[Entry], link: Link
) -> LinkingScore:
    def answers(text: str, start: int, offered: list[Entry]) -> list[str | int | None]:
        return [mention.id for mention in link(text, offered) if mention.start <= start < mention.end]

    right = nulls = 0
    for text, start, gold in mentions:
        right += answers(text, start, entries) == [gold]
        nulls += answers(text, start, [entry for entry in entries if entry.id != gold]) == [None]
    count, commonest = len(mentions), max(Counter(gold for _, _, gold in mentions).values())
    return LinkingScore(word, count, right / count, commonest / count, nulls / count)


def _read_mentions(folder: Path, ids: dict[str, str]) -> Iterator[tuple[str, int, str]]:
    """Each sentence, where its mention starts, and the id of its class."""
    rows, labels = (strict(read_lines(folder / name)) for name in ("test.data.txt", "test.gold.txt"))
    try:
        for (_, row), (_, label) in zip(rows, labels, strict=True):
            index, text = row.rstrip().split("\t")
            yield text, sum(len(token) + 1 for token in text.split(" ")[: int(index)]), ids[label.strip()]
    except (ValueError, KeyError) as error:
        raise InvalidInputError(f"{folder}: not in the format of CoarseWSD-20 ({error})") from None
