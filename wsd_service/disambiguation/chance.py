"""The method `random`: any candidate with equal chance, fixed by the seed, the text and the position."""

from zlib import crc32

import numpy as np

from wsd_service.disambiguation.groups import group_softmax
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats

_NUDGE = 1e-9  # enough to pick a winner, too little to show in its confidence


class RandomSense:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def score(self, batch: Batch, reading: None, candidates: Candidates) -> Floats:
        draws = np.concatenate(
            [
                np.random.default_rng([self._seed, crc32(p.text.encode(errors="replace"))]).random(
                    len(p.words)
                )
                for p in batch.passages
            ]
        )
        winners = candidates.bounds[:-1] + (draws[candidates.first] * np.diff(candidates.bounds)).astype(
            np.intp
        )
        logits = np.zeros(len(candidates.senses))
        logits[winners] = _NUDGE
        return group_softmax(logits, candidates.target, candidates.bounds)


def load(lexicon: Lexicon, settings: Settings) -> RandomSense:
    return RandomSense(settings.seed)
