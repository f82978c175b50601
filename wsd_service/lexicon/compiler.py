"""Compile WordNet's files into the index: `python -m wsd_service.lexicon.compiler WORDNET INDEX`."""

import gc
import sys
from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from operator import itemgetter
from pathlib import Path

import msgspec
from nltk.corpus.reader.wordnet import VERB_FRAME_STRINGS
from tqdm import tqdm

from wsd_service.lexicon.ancestry import ancestry_sections
from wsd_service.lexicon.ids import KEY_POS
from wsd_service.lexicon.pos import POS_ORDER
from wsd_service.lexicon.reader import Reader, Record
from wsd_service.lexicon.relations import DOWN, INVERSES, RELATIONS, UP
from wsd_service.lexicon.spelling import skeleton
from wsd_service.lexicon.store import Sections, pack_hash_table, pack_rows, write_store

_SYNSETS = 117_659
_Edges = dict[str, dict[tuple[int, int], None]]  # by relation, an ordered set


def compile_index(wordnet: Path, index: Path) -> None:
    reader = Reader.from_copy(wordnet, index.parent)
    progress = tqdm(reader.records(), "reading WordNet", _SYNSETS, leave=False, file=sys.stdout, disable=None)
    records: list[Record] = list(progress)
    if len(records) != _SYNSETS:
        sys.exit(f"it has {len(records):,} synsets, not {_SYNSETS:,}")
    tagged = reader.ranks_and_counts()
    keys = sorted(tagged, key=lambda key: (_entry_of(key), tagged[key][0]))
    members = _members(records, keys)
    write_store(
        index,
        {
            **_word_sections(keys, [tagged[key][1] for key in keys]),
            **_synset_sections(records, members),
            **_sense_sections(records, members, keys),
            **_relation_sections(records, members),
            "exceptions": array("B", msgspec.msgpack.encode(reader.exceptions())),
        },
    )


def _entry_of(key: str) -> tuple[str, int]:
    lemma, _, tail = key.partition("%")
    return lemma.replace("_", " "), POS_ORDER.index(KEY_POS[tail[0]])


def _members(records: list[Record], keys: list[str]) -> list[list[int]]:
    """The sense of each lemma of each synset. Of lemmas that differ only in case, one has the listed key."""
    numbers = {key: sense for sense, key in enumerate(keys)}
    members = []
    for record in records:
        by_lemma = {key.partition("%")[0]: numbers[key] for key in record.keys if key in numbers}
        members.append([by_lemma[key.partition("%")[0]] for key in record.keys])
    return members


def _integers(values: Iterable[int]) -> "array[int]":
    return array("i", values)


def _starts(sizes: Iterable[int]) -> "array[int]":
    return _integers(accumulate(sizes, initial=0))


def _owners(sizes: Iterable[int]) -> "array[int]":
    return _integers(owner for owner, size in enumerate(sizes) for _ in range(size))


def _word_sections(keys: list[str], counts: list[int]) -> Sections:
    entries = Counter(map(_entry_of, keys))
    words = Counter(lemma for lemma, _ in entries)
    entry_start = _starts(entries.values())
    return {
        **pack_rows("words", map(str.encode, words)),
        "word_slots": pack_hash_table(skeleton(word).encode() for word in words),
        "word_rank": _word_ranks(keys, counts),
        "word_start": _starts(words.values()),
        "entry_word": _owners(words.values()),
        "entry_pos": array("B", (pos for _, pos in entries)),
        "entry_start": entry_start,
        "entry_count": _integers(
            sum(counts[entry_start[e] : entry_start[e + 1]]) for e in range(len(entries))
        ),
        "sense_entry": _owners(entries.values()),
        "sense_count": _integers(counts),
    }


def _word_ranks(keys: list[str], counts: list[int]) -> "array[int]":
    """Each word's place when the commonest comes first: by count, then by number of senses, then shortest."""
    tagged: Counter[str] = Counter()
    senses: Counter[str] = Counter()
    for key, count in zip(keys, counts, strict=True):
        word = key.partition("%")[0]
        tagged[word] += count
        senses[word] += 1
    order = sorted(senses, key=lambda word: (-tagged[word], -senses[word], len(word)))
    ranks = {word: rank for rank, word in enumerate(order)}
    return _integers(ranks[word] for word in senses)


def _synset_sections(records: list[Record], members: list[list[int]]) -> Sections:
    return {
        **pack_rows("synsets", (msgspec.msgpack.encode(record.synset) for record in records)),
        **pack_rows("synset_senses", map(dict.fromkeys, members), "i"),
        "synset_offset": _integers(record.offset for record in records),
        "synset_supersense": _integers(record.supersense for record in records),
        "synset_satellite": array("B", (record.synset.id.endswith("s") for record in records)),
        "pos_start": _starts(Counter(record.synset.pos for record in records).values()),
    }


def _sense_sections(records: list[Record], members: list[list[int]], keys: list[str]) -> Sections:
    synsets = [0] * len(keys)
    frames: list[list[int]] = [[]] * len(keys)
    for synset, (record, senses) in enumerate(zip(records, members, strict=True)):
        for sense, numbers in zip(senses, record.frames, strict=True):
            synsets[sense], frames[sense] = synset, numbers
    templates = (
        (frame or "").replace("%sing", "----ing").replace("%s", "----s") for frame in VERB_FRAME_STRINGS
    )
    return {
        **pack_rows("key_tails", (key.partition("%")[2].encode() for key in keys)),
        **pack_rows("sense_frames", frames),
        **pack_rows("frames", map(str.encode, templates)),
        "sense_synset": _integers(synsets),
    }


def _relation_sections(records: list[Record], members: list[list[int]]) -> Sections:
    numbers = {(record.synset.pos, record.offset): synset for synset, record in enumerate(records)}
    synset_edges: _Edges = {relation: {} for relation in RELATIONS}
    sense_edges: _Edges = {relation: {} for relation in RELATIONS}
    for source, record in enumerate(records):
        for relation, pos, offset, source_lemma, target_lemma in record.pointers:
            target = numbers[pos, offset]
            synset_edges[relation][source, target] = None
            if source_lemma:
                sense_edges[relation][
                    members[source][source_lemma - 1], members[target][target_lemma - 1]
                ] = None
    # One stale hyponym pointer (restrain to inhibit) would close a cycle, so hypernym pointers decide.
    for up, down in zip(UP, DOWN, strict=True):
        synset_edges[down] = {link: None for link in synset_edges[down] if link[::-1] in synset_edges[up]}
    upward = (link for up in UP for link in synset_edges[up])
    return {
        **_edge_sections("synset", synset_edges),
        **_edge_sections("sense", sense_edges),
        **ancestry_sections([record.synset for record in records], upward),
    }


def _edge_sections(level: str, edges: _Edges) -> Sections:
    sections: Sections = {}
    for relation, stated in edges.items():
        implied = {(target, source): None for source, target in edges.get(INVERSES.get(relation, ""), ())}
        pairs = sorted(stated | implied, key=itemgetter(0))
        sections[f"{level}.{relation}.source"] = _integers(source for source, _ in pairs)
        sections[f"{level}.{relation}.target"] = _integers(target for _, target in pairs)
    return sections


if __name__ == "__main__":
    gc.disable()  # Millions of objects are made, and nearly all are kept.
    compile_index(Path(sys.argv[1]), Path(sys.argv[2]))
