"""The most frequent sense: WordNet's first for the lemma and part of speech."""

import numpy as np

from wsd_service.disambiguation.groups import group_softmax
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints


def sense_ranks(lexicon: Lexicon, senses: Ints) -> Ints:
    """Counted from 1."""
    ranks: Ints = senses - lexicon.arrays.entry_start[lexicon.arrays.sense_entry[senses]] + 1
    return ranks


def sense_shares(lexicon: Lexicon, counts: Ints) -> Floats:
    """Every sense's share of its lemma's uses, with 1/rank added to each count."""
    entries = lexicon.arrays.sense_entry
    weights = counts + 1 / sense_ranks(lexicon, np.arange(len(entries)))
    shares: Floats = weights / np.bincount(entries, weights)[entries]
    return shares


class MostFrequentSense:
    def __init__(self, lexicon: Lexicon) -> None:
        arrays = lexicon.arrays
        # A few later senses have higher counts than the first; rank decides, so none may exceed it.
        first_counts = arrays.sense_count[arrays.entry_start[arrays.sense_entry]]
        self._log_shares = np.log(sense_shares(lexicon, np.minimum(arrays.sense_count, first_counts)))

    def score(self, batch: Batch, reading: None, candidates: Candidates) -> Floats:
        logits = self._log_shares[candidates.senses] + candidates.bias
        return group_softmax(logits, candidates.target, candidates.bounds)


def load(lexicon: Lexicon, settings: Settings) -> MostFrequentSense:
    return MostFrequentSense(lexicon)
