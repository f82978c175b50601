"""The words around each target of a batch, as arrays."""

from functools import cached_property

import numpy as np

from wsd_service.disambiguation.groups import owners
from wsd_service.disambiguation.lesk.signatures import NO_STEM, Signatures
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints

SIDE = 6  # content words on each side of a target
NOWHERE = -1  # a token index: each per-token array ends with a blank for it
_NEARNESS = 1 / np.concatenate((np.arange(SIDE, 0, -1), np.arange(1, SIDE + 1)))
_OTHER_SENTENCE = 0.5


class Context:
    def __init__(self, signatures: Signatures, batch: Batch, candidates: Candidates) -> None:
        distinct, numbers = batch.distinct
        table = np.array([*map(signatures.describe, distinct), (NO_STEM, 0, 0, 0)], np.int64).T
        self.stems, self.stem_hashes, self.spellings, self.supersenses = table[:, np.append(numbers, NOWHERE)]
        self.capitals = np.array([word[0].isupper() for word in distinct])[numbers]
        self.candidates = candidates
        self.synsets = signatures.lexicon.arrays.sense_synset[candidates.senses]
        self.passage_count = len(batch.passages)
        self.passages = np.append(owners(np.diff(batch.bounds)), NOWHERE)
        self.sentences = np.append(owners(np.diff(batch.sentences)), NOWHERE)
        self.content = np.flatnonzero(self.stems != NO_STEM)
        self._idf = signatures.idf

    @cached_property
    def neighbours(self) -> Ints:
        """For each target, the nearest content words of its passage, in order: SIDE before, SIDE after."""
        first, stop = self.candidates.first, self.candidates.stop
        blanks = np.full(SIDE, NOWHERE)
        padded = np.concatenate((blanks, self.content, blanks))
        before, after = np.searchsorted(self.content, first), np.searchsorted(self.content, stop) + SIDE
        steps = np.arange(SIDE)
        tokens = padded[np.concatenate((before[:, None] + steps, after[:, None] + steps), axis=1)]
        in_passage = self.passages[tokens] == self.passages[first, None]
        return np.where(in_passage & (self.stems[tokens] != self.stems[first, None]), tokens, NOWHERE)

    @cached_property
    def nearness(self) -> Floats:
        """The weight of each of those: its IDF, less with distance and beyond the sentence."""
        tokens = self.neighbours
        nearness = np.where(self.within_sentence(tokens) == tokens, _NEARNESS, _OTHER_SENTENCE * _NEARNESS)
        return np.where(tokens == NOWHERE, 0, self._idf[self.stems[tokens]] * nearness)

    def within_sentence(self, tokens: Ints) -> Ints:
        """A row of tokens for each target, with NOWHERE for those outside its sentence."""
        sentences = self.sentences.take(tokens, mode="clip")
        is_within = (sentences == self.sentences[self.candidates.first, None]) & (tokens >= 0)
        return np.where(is_within, tokens, NOWHERE)
