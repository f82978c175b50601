"""Scoring candidates: each target's query against their sense vectors, blended with their frequency."""

import numpy as np
from numpy.typing import NDArray

from wsd_service.disambiguation.groups import group_softmax
from wsd_service.disambiguation.mfs import sense_ranks
from wsd_service.disambiguation.neural import shipped
from wsd_service.disambiguation.neural.layout import SCALE, log_prior
from wsd_service.disambiguation.neural.reader import Encoder, sum_runs
from wsd_service.disambiguation.neural.vectors import SenseVectors
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.lexicon import Lexicon
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints, Reading

FEATURES = ("context", "prior")


class NeuralMethod:
    def __init__(self, encoder: Encoder, weights: shipped.Shipped, name: str, lexicon: Lexicon) -> None:
        self._encoder = encoder
        self._vectors = SenseVectors(weights.path(shipped.SENSES))
        self._blend = np.array([weights.manifest.blends[name][feature] for feature in FEATURES])
        self._lexicon = lexicon

    def read(self, batch: Batch) -> Reading:
        return self._encoder.read(batch)

    def score(self, batch: Batch, reading: Reading, candidates: Candidates) -> Floats:
        features = self.features(reading, candidates, self._lexicon.arrays.sense_count)
        logits = (features * self._blend).sum(1) + candidates.bias
        return group_softmax(logits, candidates.target, candidates.bounds)

    def features(self, reading: Reading, candidates: Candidates, counts: Ints) -> Floats:
        """One row of FEATURES for each candidate."""
        senses = candidates.senses
        synsets = self._lexicon.arrays.sense_synset[senses]
        cosines = self._vectors.cosines(_queries(reading, candidates), candidates.target, synsets)
        return np.column_stack(
            [SCALE * cosines, log_prior(counts[senses], sense_ranks(self._lexicon, senses))]
        )


def _queries(reading: Reading, candidates: Candidates) -> NDArray[np.float32]:
    """For each target, the direction of its tokens' sum."""
    queries = sum_runs(reading.state, candidates.first, candidates.stop)
    split = candidates.particle >= 0
    queries[split] += reading.state[candidates.particle[split]]
    queries /= np.sqrt(np.einsum("td,td->t", queries, queries))[:, None]
    return queries
