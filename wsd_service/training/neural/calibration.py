"""The blend of a method's features, which also calibrates its confidences. Fitted on the tuning sets only."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd_service.disambiguation.groups import group_softmax, owners
from wsd_service.disambiguation.neural.method import FEATURES, NeuralMethod
from wsd_service.disambiguation.pipeline import gather_candidates
from wsd_service.evaluation.gold import Dataset
from wsd_service.evaluation.senses import known_senses
from wsd_service.lexicon import Lexicon
from wsd_service.text.choices import Choice, Mention
from wsd_service.text.passage import Batch
from wsd_service.text.reading import Floats, Ints
from wsd_service.training.loglinear import fit

log = logging.getLogger(__name__)


class Trial(NamedTuple):
    """A method's features for every candidate of a data set."""

    features: Floats
    sizes: Ints  # each target's number of candidates
    right: NDArray[np.bool_]

    def bounds(self) -> Ints:
        return np.concatenate(([0], np.cumsum(self.sizes)))

    def summary(self, blend: Floats) -> str:
        bounds, group = self.bounds(), owners(self.sizes)
        chances = group_softmax(self.features @ blend, group, bounds)
        best = np.lexsort((-chances, group))[bounds[:-1]]
        right, rare = self.right[best], ~self.right[bounds[:-1]]
        return (
            f"{right.mean():.2%} right, {right[rare].mean():.2%} where not the first sense, "
            f"mean confidence {chances[best].mean():.2%}, "
            f"loss {-np.log(np.bincount(group, chances * self.right)).mean():.4f}"
        )


def run_trial(method: NeuralMethod, dataset: Dataset, lexicon: Lexicon, *, counted: bool) -> Trial:
    """If the data set was `counted` in WordNet's frequencies, each document's share is taken out of them."""
    parts = []
    for passage, instances in dataset.by_passage():
        gold = [list(known_senses(instance, lexicon)) for instance in instances]
        choices = [tuple(lexicon.entry_senses(lexicon.sense_entry[senses[0]])) for senses in gold]
        mentions = [
            Mention(
                instance.span.first, instance.span.stop, -1, Choice("", "n", senses, (0.0,) * len(senses))
            )
            for instance, senses in zip(instances, choices, strict=True)
        ]
        own = np.bincount(np.concatenate(gold), minlength=lexicon.sense_total)
        counts = np.maximum(lexicon.arrays.sense_count - counted * own, 0)
        batch = Batch([passage])
        features = method.features(method.read(batch), gather_candidates([mentions]), counts)
        right = [sense in wanted for senses, wanted in zip(choices, gold, strict=True) for sense in senses]
        parts.append(Trial(features, np.array([len(senses) for senses in choices]), np.array(right)))
    return _joined(parts)


def fit_blend(heldout: Trial, semeval: Trial) -> dict[str, float]:
    both = _joined([heldout, semeval])
    # SemEval-2007 is small, but only it is not from SemCor's sources, so each set counts for half.
    targets = np.array([len(heldout.sizes), len(semeval.sizes)])
    importance = np.repeat(targets.max() / targets, targets)
    blend = fit(both.features.astype(np.float64), both.bounds(), both.right, 0.01, importance=importance)
    log.info("SemCor hold-out: %s", heldout.summary(blend))
    log.info("SemEval-2007: %s", semeval.summary(blend))
    return dict(zip(FEATURES, blend.round(4).tolist(), strict=True))


def _joined(trials: Sequence[Trial]) -> Trial:
    return Trial(*(np.concatenate(field) for field in zip(*trials, strict=True)))
