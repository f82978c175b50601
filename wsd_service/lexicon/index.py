"""WordNet 3.0 as dense integers over the compiled index."""

import functools
import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Self

import msgspec

from wsd_service.errors import NotFoundError
from wsd_service.lexicon.ids import USUAL_NAME, USUAL_OFFSET, Key, Name, Offset, parse_id
from wsd_service.lexicon.pos import POS_BY_SPELLING, POS_ORDER
from wsd_service.lexicon.relations import RELATIONS
from wsd_service.lexicon.store import Store, is_intact
from wsd_service.lexicon.words import WordIndex
from wsd_service.settings import Settings
from wsd_service.types.lexical import Pos, Sense, Synset

if TYPE_CHECKING:
    from wsd_service.lexicon.arrays import Arrays

WORDNET_VERSION = "3.0"
# Raise this whenever the compiler's output changes. The numberings must not: model weights depend on them.
_FORMAT = 2
_CACHED_OBJECTS = 1 << 14
_decode_synset = msgspec.msgpack.Decoder(Synset).decode


def index_path(settings: Settings) -> Path:
    return settings.cache / f"wordnet-{WORDNET_VERSION}-v{_FORMAT}-{sys.byteorder}.index"


class Lexicon(WordIndex):
    """Synsets are numbered as n, v, a, r and then by offset; senses by entry and then by rank."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._records = store.rows("synsets")
        self._members = store.rows("synset_senses")
        self._offsets = store["synset_offset"]
        self._satellite = store["synset_satellite"]
        self._pos_start = store["pos_start"]
        self._bounds: dict[str, tuple[int, int]] = dict(
            zip(POS_ORDER, pairwise(self._pos_start), strict=True)
        )
        self._bounds["s"] = self._bounds["a"]
        self._key_tails = store.rows("key_tails")
        self._frames = store.rows("sense_frames")
        self._frame_texts = store.rows("frames")
        self._ancestors = store.rows("ancestors")
        self.max_depth = store["max_depth"]
        self.sense_entry = store["sense_entry"]
        self.sense_synset = store["sense_synset"]
        self.sense_count = store["sense_count"]
        self._edges, self._sense_edges = (
            {name: (store[f"{level}.{name}.source"], store[f"{level}.{name}.target"]) for name in RELATIONS}
            for level in ("synset", "sense")
        )
        self.sense_relations = {name for name, (sources, _) in self._sense_edges.items() if len(sources)}
        self.synset_total = len(self._offsets)
        self.sense_total = len(self.sense_entry)
        self.synset = functools.lru_cache(_CACHED_OBJECTS)(self.read_synset)
        self.sense = functools.lru_cache(_CACHED_OBJECTS)(self._read_sense)

    @classmethod
    def open(cls, settings: Settings, *, verify: bool = False) -> Self:
        """Open the index, first getting and compiling WordNet if it is missing or damaged.

        With `verify`, every byte is checked, which takes longer than a lookup.
        """
        path = index_path(settings)
        usable = functools.partial(is_intact, thorough=verify)
        if not usable(path):
            _compile(path, usable, settings)
        return cls(Store(path))

    @functools.cached_property
    def arrays(self) -> "Arrays":
        from wsd_service.lexicon.arrays import Arrays

        return Arrays(self.store)

    def read_synset(self, synset: int) -> Synset:
        """`synset` without its cache, for passes over many."""
        return _decode_synset(self._records[synset])

    def synset_pos(self, synset: int) -> Pos:
        return POS_ORDER[bisect_right(self._pos_start, synset) - 1]

    def synsets_of(self, pos: Pos) -> range:
        return range(*self._bounds[pos])

    def synset_id(self, synset: int) -> str:
        return f"{self._offsets[synset]:08}-{'s' if self._satellite[synset] else self.synset_pos(synset)}"

    def is_satellite(self, synset: int) -> bool:
        return bool(self._satellite[synset])

    def synset_senses(self, synset: int) -> Sequence[int]:
        """In the order of its lemmas. Lemmas that differ only in case are one sense."""
        return self._members[synset]

    def sense_lemma(self, sense: int) -> str:
        return self.entry_lemma(self.sense_entry[sense])

    def sense_key(self, sense: int) -> str:
        return f"{self.sense_lemma(sense).replace(' ', '_')}%{self._key_tails.text(sense)}"

    def sense_spellings(self, sense: int) -> list[str]:
        """Its lemma as its synset writes it: ["Earth", "earth"]."""
        lemma = self.sense_lemma(sense)
        return [name for name in self.synset(self.sense_synset[sense]).lemmas if name.lower() == lemma]

    def sense_frames(self, sense: int) -> list[str]:
        """The sentence frames of a verb sense, such as "Somebody ----s something"."""
        return [self._frame_texts.text(number) for number in self._frames[sense]]

    def ancestors(self, synset: int) -> Sequence[int]:
        """The synset and all above it, instance links included, in ascending order."""
        row = self._ancestors[synset]
        return row[:-1] if row[-1] == self.synset_total else row  # without the verbs' virtual root

    def related(self, synset: int, relation: str) -> Sequence[int]:
        """In WordNet's order. Relations between senses count for their synsets."""
        return _targets(*self._edges[relation], synset)

    def related_senses(self, sense: int, relation: str) -> Sequence[int]:
        """Only the relations that WordNet states between senses, such as antonym and derivation."""
        return _targets(*self._sense_edges[relation], sense)

    def sense_by_key(self, key: str) -> int | None:
        parsed = parse_id(key)
        return self._find_key(parsed) if isinstance(parsed, Key) else None

    def synset_by_id(self, id: str) -> int:
        """The synset for an offset id, a name or a sense key."""
        if (synset := self.find_synset(id)) is None:
            raise no_synset(id)
        return synset

    def find_synset(self, id: str) -> int | None:
        if usual := USUAL_OFFSET(id):
            return self._find_offset(int(usual[1]), usual[2])
        if usual := USUAL_NAME(id):
            return self._find_name(usual[1].replace("_", " "), POS_BY_SPELLING[usual[2]], int(usual[3]))
        match parse_id(id):
            case Name() as name:
                return self._find_name(*name)
            case Offset(offset, pos):
                return self._find_offset(offset, pos)
            case Key() as key if (sense := self._find_key(key)) is not None:
                return self.sense_synset[sense]
        return None

    def _read_sense(self, sense: int) -> Sense:
        entry = self.sense_entry[sense]
        synset = self.synset(self.sense_synset[sense])
        lemma = self.entry_lemma(entry)
        key = f"{lemma.replace(' ', '_')}%{self._key_tails.text(sense)}"
        rank = int(sense) - self._entry_start[entry] + 1
        return Sense(key, lemma, synset.pos, rank, self.sense_count[sense], synset)

    def _find_offset(self, offset: int, letter: str) -> int | None:
        first, stop = self._bounds[letter]
        synset = bisect_left(self._offsets, offset, first, stop)
        return synset if synset < stop and self._offsets[synset] == offset else None

    def _find_name(self, lemma: str, pos: Pos, number: int, satellite: bool = False) -> int | None:
        senses: Sequence[int] = self._lemma_senses(lemma, pos)
        if satellite:
            senses = [sense for sense in senses if self._satellite[self.sense_synset[sense]]]
        return self.sense_synset[senses[number - 1]] if 1 <= number <= len(senses) else None

    def _find_key(self, key: Key) -> int | None:
        tail = key.tail.encode(errors="replace")
        return next((s for s in self._lemma_senses(key.lemma, key.pos) if self._key_tails[s] == tail), None)

    def _lemma_senses(self, lemma: str, pos: Pos) -> range:
        entry = self._entry(lemma, pos)
        return range(0) if entry is None else self.entry_senses(entry)


def no_synset(id: str) -> NotFoundError:
    hint = "" if parse_id(id) else "; ids look like 02084071-n, dog.n.01 or dog%1:05:00::"
    return NotFoundError(f"WordNet {WORDNET_VERSION} has no synset {id[:120]!r}{hint}", "unknown_synset")


def _targets(sources: memoryview, targets: memoryview, source: int) -> memoryview:
    first = bisect_left(sources, source)
    return targets[first : bisect_right(sources, source, first)]


def _compile(path: Path, usable: Callable[[Path], bool], settings: Settings) -> None:
    from wsd_service import resources

    def run_compiler(draft: Path) -> None:
        wordnet = resources.corpus("wordnet", settings)
        resources.announce(f"compiling WordNet {WORDNET_VERSION} into {path} (once)")
        resources.run_apart("wsd_service.lexicon.compiler", wordnet, draft)

    resources.build_once(path, run_compiler, usable)
