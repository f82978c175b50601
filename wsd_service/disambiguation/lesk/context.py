"""The words around each target of a batch, as arrays."""

import numpy as np

from wsd_service.disambiguation.groups import owners
from wsd_service.disambiguation.lesk.signatures import NO_STEM, Signatures
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Ints

SIDE = 6  # content words on each side of a target
NOWHERE = -1  # a token index: each per-token array ends with a blank for it


class Context:
    def __init__(self, signatures: Signatures, batch: Batch, candidates: Candidates) -> None:
        distinct, numbers = batch.distinct
        table = np.array([*map(signatures.describe, distinct), (NO_STEM, 0, 0, 0)], np.int64).T
        self.stems, self.stem_hashes, self.spellings, self.supersenses = table[:, np.append(numbers, NOWHERE)]
        self.capitals = np.array([word[0].isupper() for word in distinct])[numbers]
        self.candidates = candidates
        self.synsets = signatures.lexicon.arrays.sense_synset[candidates.senses]
        self.passages = np.append(owners(np.diff(batch.bounds)), NOWHERE)
        self.sentences = np.append(owners(np.diff(batch.sentences)), NOWHERE)
        self.content = np.flatnonzero(self.stems != NO_STEM)

    def neighbours(self) -> Ints:
        """For each target, the nearest content words of its passage, in order: SIDE before, SIDE after."""
        first, stop = self.candidates.first, self.candidates.stop
        blanks = np.full(SIDE, NOWHERE)
        padded = np.concatenate((blanks, self.content, blanks))
        before, after = np.searchsorted(self.content, first), np.searchsorted(self.content, stop) + SIDE
        steps = np.arange(SIDE)
        tokens = padded[np.concatenate((before[:, None] + steps, after[:, None] + steps), axis=1)]
        is_useful = (self.passages[tokens] == self.passages[first, None]) & (
            self.stems[tokens] != self.stems[first, None]
        )
        return np.where(is_useful, tokens, NOWHERE)

    def within_sentence(self, tokens: Ints) -> Ints:
        """A row of tokens for each target, with NOWHERE for those outside its sentence."""
        sentences = self.sentences[np.clip(tokens, NOWHERE, len(self.sentences) - 1)]
        return np.where(sentences == self.sentences[self.candidates.first, None], tokens, NOWHERE)
