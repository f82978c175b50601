"""A log-linear blend of a sense's frequency, its gloss overlaps and its SemCor cues."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd_service.disambiguation.groups import group_softmax
from wsd_service.disambiguation.lesk.context import NOWHERE, Context
from wsd_service.disambiguation.lesk.cues import Cues, cue_scores
from wsd_service.disambiguation.lesk.overlap import Overlap
from wsd_service.disambiguation.lesk.signatures import Signatures
from wsd_service.disambiguation.lesk.topics import Topics
from wsd_service.disambiguation.mfs import sense_shares
from wsd_service.disambiguation.protocol import Candidates
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints
from wsd_service.types.documents import Evidence

WEIGHTS = Path(__file__).with_name("weights.npz")
FEATURES = 6
PRIOR, NEIGHBOURS, SHORT_DOCUMENT, LONG_DOCUMENT, TOPICS, COLLOCATIONS = range(FEATURES)
_HALF_LONG = 100  # tokens
_BLOCK = 2048  # candidates at a time
_MOST_EVIDENCE = 8
_LEAST_EVIDENCE = 0.05


class Scene:
    """All that is known of a batch's targets before any weight is applied."""

    def __init__(self, signatures: Signatures, batch: Batch, candidates: Candidates) -> None:
        self.candidates = candidates
        self.context = Context(signatures, batch, candidates)
        self.topics = Topics(signatures, self.context)
        self.overlap = Overlap(signatures, self.context)
        self.cues = Cues(signatures.lexicon, self.context)
        lengths = np.diff(batch.bounds)[candidates.passage][candidates.target]
        self.longness = lengths / (lengths + _HALF_LONG)
        self.is_noun = self.context.synsets < signatures.lexicon.synsets_of("n").stop

    def features(self, log_shares: Floats, table: NDArray[np.int16]) -> Floats:
        """A row of FEATURES for each candidate, given the log of its share of its lemma's uses."""
        total = len(self.candidates.senses)
        features = np.empty((total, FEATURES), np.float32)
        features[:, PRIOR] = log_shares
        document = self.overlap.with_document()
        features[:, SHORT_DOCUMENT] = document * (1 - self.longness)
        features[:, LONG_DOCUMENT] = document * self.longness
        for start in range(0, total, _BLOCK):
            block, chosen = features[start : start + _BLOCK], np.arange(start, min(start + _BLOCK, total))
            block[:, NEIGHBOURS] = self.overlap.with_neighbours(chosen).sum(axis=1)
            block[:, TOPICS] = self.topics.cosines(chosen)
            block[:, COLLOCATIONS] = cue_scores(table, self.cues.keys(chosen))
        return features


class Lesk:
    def __init__(self, signatures: Signatures, weights: Mapping[str, NDArray[Any]]) -> None:
        lexicon = signatures.lexicon
        self._signatures = signatures
        self._log_shares = np.log(sense_shares(lexicon, lexicon.arrays.sense_count))
        self._table = weights["cues"]
        self._blend = weights["blend"]  # a row of weights for other words, and one for nouns

    def score(self, batch: Batch, reading: None, candidates: Candidates) -> Floats:
        scene = Scene(self._signatures, batch, candidates)
        features = scene.features(self._log_shares[candidates.senses], self._table)
        logits = candidates.bias.copy()
        for values, (for_others, for_nouns) in zip(features.T, self._blend.T, strict=True):
            logits += values * np.where(scene.is_noun, for_nouns, for_others)
        return group_softmax(logits, candidates.target, candidates.bounds)

    def explain(self, batch: Batch, candidates: Candidates, chosen: Ints) -> list[list[Evidence]]:
        scene = Scene(self._signatures, batch, candidates)
        context, blends = scene.context, self._blend[scene.is_noun[chosen].astype(np.intp)]
        near = scene.overlap.with_neighbours(chosen) * blends[:, NEIGHBOURS, None]
        near += scene.topics.by_neighbour(chosen) * blends[:, TOPICS, None]
        longness = scene.longness[chosen]
        far = blends[:, SHORT_DOCUMENT] * (1 - longness) + blends[:, LONG_DOCUMENT] * longness
        stems, passages = context.stems.tolist(), context.passages.tolist()
        spelled = {
            (passages[token], stems[token]): batch.words[token] for token in context.content[::-1].tolist()
        }
        explanations = []
        for target, (candidate, first) in enumerate(
            zip(chosen.tolist(), candidates.first.tolist(), strict=True)
        ):
            shared = scene.overlap.shared_stems(candidate)
            weights = Counter({stem: product * float(far[target]) for stem, product in shared.items()})
            for token, weight in zip(context.neighbours[target].tolist(), near[target].tolist(), strict=True):
                if token != NOWHERE:
                    weights[stems[token]] += weight
            del weights[stems[first]]
            explanations.append(
                [
                    Evidence(spelled[passages[first], stem], round(weight, 3))
                    for stem, weight in weights.most_common(_MOST_EVIDENCE)
                    if weight >= _LEAST_EVIDENCE
                ]
            )
        return explanations
