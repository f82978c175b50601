"""Soft overlap: cosines in a small space of topics, in which "loan" is near "credit" and far from "river"."""

import numpy as np

from wsd_service.disambiguation.lesk.context import Context
from wsd_service.disambiguation.lesk.signatures import TOPICS, Signatures
from wsd_service.text.reading import Floats, Ints

_STEPS = 127


class Topics:
    """The topics of each target's neighbours."""

    def __init__(self, signatures: Signatures, context: Context) -> None:
        self._signatures = signatures
        self._context = context
        vectors = np.zeros((len(context.neighbours), TOPICS), np.float32)
        nearness = context.nearness.astype(np.float32).T[:, :, None]
        for stems, weights in zip(context.stems[context.neighbours].T, nearness, strict=True):
            vectors += signatures.stem_topics.take(stems, axis=0) * weights
        self._lengths = np.sqrt((vectors * vectors).sum(axis=1, keepdims=True)) + 1e-6
        # Whole numbers, whose sums are the same in any order.
        self._vectors = np.rint(vectors * (_STEPS / self._lengths))

    def cosines(self, chosen: Ints) -> Floats:
        """Between each `chosen` candidate and its target's neighbours."""
        own = self._signatures.synset_topics.take(self._context.synsets[chosen], axis=0).astype(np.float32)
        theirs = self._vectors.take(self._context.candidates.target[chosen], axis=0)
        cosines: Floats = np.einsum("cd,cd->c", own, theirs) / _STEPS**2
        return cosines

    def by_neighbour(self, chosen: Ints) -> Floats:
        """What each neighbour adds to the cosine, given one candidate of each target."""
        signatures, context = self._signatures, self._context
        own = signatures.synset_topics[context.synsets[chosen]]
        theirs = signatures.stem_topics[context.stems[context.neighbours]]
        products = np.einsum("cd,cnd->cn", own, theirs, dtype=np.int32)
        shares: Floats = products * context.nearness / (_STEPS * self._lengths)
        return shares
