"""Scoring candidates: each target's query against their sense vectors, blended with frequency and the document."""

import numpy as np
from numpy.typing import NDArray

from wsd_service.disambiguation.groups import group_softmax
from wsd_service.disambiguation.neural import shipped
from wsd_service.disambiguation.neural.layout import SCALE, log_prior
from wsd_service.disambiguation.neural.queries import VIEWS, target_queries
from wsd_service.disambiguation.neural.reader import Encoder
from wsd_service.disambiguation.neural.vectors import SenseVectors
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.lexicon import Lexicon
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints, Reading

FEATURES = (*VIEWS, "prior")


class NeuralMethod:
    def __init__(self, encoder: Encoder, weights: shipped.Shipped, name: str, lexicon: Lexicon) -> None:
        self.read = encoder.read
        self._vectors = SenseVectors(weights.path(shipped.SENSES))
        self._blend = np.array([weights.manifest.blends[name][feature] for feature in FEATURES])
        self._arrays = lexicon.arrays

    def score(self, batch: Batch, reading: Reading, candidates: Candidates) -> Floats:
        features = self.features(batch, reading, candidates, self._arrays.sense_count)
        logits = (features * self._blend).sum(1) + candidates.bias
        return group_softmax(logits, candidates.target, candidates.bounds)

    def features(
        self, batch: Batch, reading: Reading, candidates: Candidates, counts: Ints
    ) -> NDArray[np.float32]:
        """One row of FEATURES for each candidate."""
        senses, arrays = candidates.senses, self._arrays
        queries = target_queries(batch, reading, candidates)
        cosines = self._vectors.cosines(queries, candidates.target, arrays.sense_synset[senses])
        ranks = senses - arrays.entry_start[arrays.sense_entry[senses]] + 1
        return np.column_stack([SCALE * cosines, log_prior(counts[senses], ranks)])
