"""The figures that training reports as it goes, on the tuning sets only."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from wsd_service.disambiguation.neural.layout import CLASSES
from wsd_service.lexicon import Lexicon
from wsd_service.training.neural.batches import Batcher
from wsd_service.training.neural.encoder import Encoder
from wsd_service.training.neural.losses import Contest, read_words
from wsd_service.training.neural.texts import Text


@torch.no_grad()
def report(
    lexicon: Lexicon,
    batcher: Batcher,
    encoder: Encoder,
    vectors: Callable[[Tensor], Tensor],
    texts: list[Text],
) -> str:
    right: list[bool] = []
    rare: list[bool] = []
    classes: list[int] = []
    for rows in batcher.everything(texts):
        batch = batcher.tensors(rows)
        words = read_words(encoder, batch)
        masks = batch.allowed[:, 0]
        classes += (masks >> words[:, CLASSES].argmax(1) & 1)[masks > 0].tolist()
        if batch.mentions:
            contest = Contest.of(batch.mentions, len(words), lexicon.arrays.sense_synset)
            chosen = (contest.logits(words, vectors(contest.synsets)) + contest.bias).argmax(1, keepdim=True)
            right += contest.gold.gather(1, chosen).flatten().tolist()
            rare += [mention.candidates.start not in mention.gold for mention in batch.mentions]
    return (
        f"held-out senses {np.mean(right):.2%}, {np.mean(np.compress(rare, right)):.2%} where not the first; "
        f"word classes {np.mean(classes):.2%}"
    )
