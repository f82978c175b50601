"""The large model: adapters on a frozen base-size encoder, trained together with the sense side."""

from pathlib import Path

import torch
from torch import Tensor, nn

from wsd_service.disambiguation.neural.layout import QUERY
from wsd_service.lexicon import Lexicon
from wsd_service.training.neural.batches import Batcher, Row
from wsd_service.training.neural.encoder import DEVICE, Encoder
from wsd_service.training.neural.loop import train
from wsd_service.training.neural.losses import Contest, decision_loss, read_words
from wsd_service.training.neural.senses import SenseSide
from wsd_service.training.neural.texts import Text
from wsd_service.training.neural.tuning import report

RANK = 24
_COMMON = 200  # tags in SemCor, past which each further one counts for less


def train_teacher(
    lexicon: Lexicon,
    batcher: Batcher,
    encoder: Encoder,
    senses: SenseSide,
    texts: list[Text],
    heldout: list[Text],
    epochs: int,
    checkpoint: Path,
) -> None:
    with torch.no_grad():
        encoder.head.weight[QUERY] = senses.axes.to(DEVICE)
        encoder.head.bias.zero_()
    adapters = [weights for weights in encoder.layers.parameters() if weights.requires_grad]
    dense = torch.optim.AdamW(
        [
            {"params": adapters, "lr": 6e-4},
            {"params": [*encoder.head.parameters(), encoder.cases.weight], "lr": 6e-4},
            {"params": [w for name, w in senses.named_parameters() if name != "offsets.weight"], "lr": 3e-4},
        ],
        betas=(0.9, 0.98),
        fused=True,
    )
    offsets = torch.optim.SparseAdam([senses.offsets.weight], lr=1.5e-3)
    counts = lexicon.arrays.sense_count

    def loss_of(rows: list[Row]) -> Tensor:
        batch = batcher.tensors(rows)
        words = read_words(encoder, batch)
        loss = decision_loss(words, batch)
        if batch.mentions:
            contest = Contest.of(batch.mentions, len(words), lexicon.arrays.sense_synset)
            seen = words.new_tensor([float(counts[mention.gold[0]]) for mention in batch.mentions])
            weights = (_COMMON / seen.clamp(min=_COMMON)).sqrt()
            # Offsets soon memorise the labels; without them, the model still has to learn to read glosses.
            for vectors in senses.views(contest.synsets):
                loss = loss + 0.5 * (weights * contest.gold_loss(contest.logits(words, vectors))).mean()
        return loss

    train(
        nn.ModuleList([encoder, senses]),
        [dense, offsets],
        epochs,
        lambda epoch: batcher.epoch(texts, epoch),
        loss_of,
        lambda: report(lexicon, batcher, encoder, senses, heldout),
        checkpoint,
    )
