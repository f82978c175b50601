"""From an encoder's output to word vectors, candidate logits and losses."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from wsd_service.disambiguation.neural.layout import CLASSES, LINKS, NAMES, PRIOR_WEIGHT, QUERY, SCALE
from wsd_service.training.neural.batches import Batch
from wsd_service.training.neural.encoder import DEVICE, Encoder
from wsd_service.training.neural.texts import Mention

DECISIONS = (CLASSES, LINKS, NAMES)
EXCLUDED = -1e4


def read_words(encoder: Encoder, batch: Batch) -> Tensor:
    """Per word: the sum of its pieces' queries, and the mean of their logits."""
    output = encoder(batch.pieces, batch.positions, batch.cases)
    sums = output.new_zeros(len(batch.origins) + 1, output.shape[1]).index_add(0, batch.word_of_piece, output)
    sizes = torch.bincount(batch.word_of_piece, minlength=len(sums))
    return torch.cat([sums[:-1, QUERY], sums[:-1, QUERY.stop :] / sizes[:-1, None]], 1)


def decision_loss(words: Tensor, batch: Batch) -> Tensor:
    """Word classes, multiwords and names, where the source knows them; any allowed label is right."""
    loss = words.new_zeros(())
    for masks, columns in zip(batch.allowed.T, DECISIONS, strict=True):
        scores = words[masks > 0, columns].log_softmax(1)
        allowed = masks[masks > 0, None] >> torch.arange(scores.shape[1], device=DEVICE) & 1
        loss = loss - scores.masked_fill(allowed == 0, EXCLUDED).logsumexp(1).sum()
    return loss / len(words)


class Contest(NamedTuple):
    """The mentions of a batch against all its candidate synsets; each matrix is mentions by synsets."""

    synsets: Tensor
    members: Tensor  # mentions by words
    bias: Tensor  # the weighted prior for a mention's own candidates, and EXCLUDED for the rest
    gold: Tensor

    @classmethod
    def of(cls, mentions: list[Mention], words: int, sense_synset: NDArray[np.integer]) -> "Contest":
        senses = np.concatenate([np.arange(m.candidates.start, m.candidates.stop) for m in mentions])
        rows = np.repeat(np.arange(len(mentions)), [len(m.candidates) for m in mentions])
        synsets, columns = np.unique(sense_synset[senses].astype(np.int64), return_inverse=True)
        bias = np.full((len(mentions), len(synsets)), EXCLUDED, np.float32)
        priors = [np.zeros(len(m.candidates), np.float32) if m.prior is None else m.prior for m in mentions]
        bias[rows, columns] = PRIOR_WEIGHT * np.concatenate(priors)
        gold = np.zeros(bias.shape, bool)
        gold[rows, columns] = [sense in m.gold for m in mentions for sense in m.candidates]
        members = np.zeros((len(mentions), words), np.float32)
        for row, mention in enumerate(mentions):
            members[row, mention.words] = 1
        return cls(*(torch.from_numpy(array).to(DEVICE) for array in (synsets, members, bias, gold)))

    def logits(self, words: Tensor, vectors: Tensor) -> Tensor:
        """Without the prior."""
        return SCALE * functional.normalize(self.members @ words[:, QUERY]) @ vectors.T

    def gold_loss(self, logits: Tensor) -> Tensor:
        """Per mention: against its own candidates, and a little against every synset of the batch."""
        return _surprise(logits + self.bias, self.gold) + 0.2 * _surprise(logits, self.gold)


def _surprise(logits: Tensor, gold: Tensor) -> Tensor:
    return logits.logsumexp(1) - logits.masked_fill(~gold, 2 * EXCLUDED).logsumexp(1)
