"""Stems of words, and the signature of each synset: a weighted bag of the stems of its extended gloss."""

import math
from collections import Counter
from functools import lru_cache
from zlib import crc32

import numpy as np

from wsd_service.lexicon import Lexicon, normalize
from wsd_service.lexicon.store import Store, probe
from wsd_service.settings import Settings
from wsd_service.text.passage import LONGEST_WORD
from wsd_service.text.storage import open_cache
from wsd_service.text.tokenizer import tokenize
from wsd_service.text.vocabulary import CACHED_WORDS

NO_STEM = -1
TOPICS = 48
_FORMAT = 4
# These say nothing about a topic. They still get senses, and count in collocations.
STOP_WORDS = frozenset(
    """about above after again against all also am an and another any are as at be because been before being
    below between both but by ca can could did do does doing during each either else especially etc even ever
    every few for from further had has have having he her here hers herself him himself his how however if in
    into is it its itself just ll many may me might more most much must my myself neither no nor not now nt of
    off often on once one ones only onto or other others our ours ourselves out over own per rather re same
    shall she should since so some somebody someone something still such than that the their theirs them
    themselves then there these they this those though through thus to too toward towards under until up upon
    us usually ve very was we were what when where whether which while who whom whose why will with within
    without wo would yet you your yours yourself""".split()  # noqa: SIM905
)


def open_signatures(settings: Settings) -> Store:
    return open_cache("signatures", _FORMAT, "wsd_service.disambiguation.lesk.compiler", settings)


class Signatures:
    """A synset's stems are `stems[start[synset]:start[synset + 1]]`, ascending; `weights` are in 255ths."""

    def __init__(self, lexicon: Lexicon, settings: Settings) -> None:
        store = open_signatures(settings)
        self.lexicon = lexicon
        self.start, self.stems, self.weights = (
            np.asarray(store[name]) for name in ("start", "stems", "weights")
        )
        self.idf = np.asarray(store["stem_idf"])
        # Unit vectors, in 127ths.
        self.stem_topics = np.asarray(store["stem_topics"]).reshape(-1, TOPICS)
        self.synset_topics = np.asarray(store["synset_topics"]).reshape(-1, TOPICS)
        self._words = store.rows("words")
        self._slots = store["word_slots"]
        self._word_stem = store["word_stem"]
        self._word_supersense = store["word_supersense"]
        self._stem_hash = store["stem_hash"]
        self.describe = lru_cache(CACHED_WORDS)(self._describe)

    def vector(self, text: str) -> dict[int, float]:
        """A text's stems by log frequency and IDF, at unit length. Words that WordNet lacks count as rare."""
        stems: Counter[int] = Counter()
        for word in tokenize(text).words:
            stem, _, spelling, _ = self.describe(word[:LONGEST_WORD])
            if stem != NO_STEM:
                stems[stem] += 1
            elif len(word) > 1 and word[0].isalnum() and word.lower() not in STOP_WORDS:
                stems[len(self.idf) + spelling] += 1
        rare = math.log(self.lexicon.synset_total)
        weights = {
            s: math.log1p(n) * (float(self.idf[s]) if s < len(self.idf) else rare) for s, n in stems.items()
        }
        length = math.hypot(*weights.values())
        return {stem: weight / length for stem, weight in weights.items()}

    def _describe(self, word: str) -> tuple[int, int, int, int]:
        """Its stem or NO_STEM; hashes of that and of its spelling; its usual supersense (from 1) or 0."""
        plain = word.lower() if word.isascii() else normalize(word)
        key = plain.encode(errors="replace")
        number = self._find(key)
        if number is None and plain.isalpha() and len(plain) > 3 and plain not in STOP_WORDS:
            entries = self.lexicon.base_forms(plain, "v") if plain.endswith(("ed", "ing")) else []
            if (
                entries := entries
                or self.lexicon.base_forms(plain, "n")
                or self.lexicon.base_forms(plain, "v")
            ):
                number = self._find(self.lexicon.entry_lemma(entries[0]).encode())
        if number is None:
            return NO_STEM, 0, crc32(key), 0
        stem = self._word_stem[number]
        return stem, self._stem_hash[stem], crc32(key), self._word_supersense[number]

    def _find(self, key: bytes) -> int | None:
        for number in probe(self._slots, key):
            if self._words[number] == key:
                return number
        return None
