"""The default model: a small encoder that learns from the labels, and from the teacher on every word."""

import functools
import logging
import random
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from wsd_service.disambiguation.neural.layout import CLASSES, OUTPUTS, QUERY
from wsd_service.lexicon import Lexicon
from wsd_service.text.reading import ADJECTIVE, ADVERB, NOUN, OTHER, PROPER, VERB
from wsd_service.training.neural.batches import Batch, Batcher, Row
from wsd_service.training.neural.contrasts import contrasts
from wsd_service.training.neural.encoder import DEVICE, Encoder
from wsd_service.training.neural.loop import train
from wsd_service.training.neural.losses import DECISIONS, Contest, decision_loss, read_words
from wsd_service.training.neural.texts import Mention, Sentence, Text
from wsd_service.training.neural.tuning import report
from wsd_service.types.lexical import Pos

log = logging.getLogger(__name__)
_POS: dict[int, Pos] = {NOUN: "n", PROPER: "n", VERB: "v", ADJECTIVE: "a", ADVERB: "r"}
_TEMPERATURE = 2.0
_QUERY_WEIGHT = 4.0
_GOLD_WEIGHT = 0.3
_FITTING_BATCHES = 40


def syllabus(texts: Iterable[Text]) -> list[Text]:
    """All running text, and one sample of the short texts: reading one again is cheaper than a new lesson."""
    rng = random.Random(0)
    chosen = (text for text in texts if len(text.sentences) > 1 or rng.random() < text.rate)
    return [text._replace(rate=1.0) for text in chosen]


class Lessons:
    """The teacher's output for every word of some texts, on disk. Rows of zeros are still to come."""

    def __init__(self, texts: list[Text], path: Path) -> None:
        self.texts = texts
        sentences = [sentence for text in texts for sentence in text.sentences]
        *starts, total = accumulate((len(sentence.words) for sentence in sentences), initial=0)
        self._starts = dict(zip(map(id, sentences), starts, strict=True))
        self._outputs = np.memmap(path, np.float16, "r+" if path.exists() else "w+", shape=(total, OUTPUTS))

    @torch.no_grad()
    def record(self, teacher: Encoder, batcher: Batcher) -> None:
        written = self._outputs[:, -1] != 0
        batches = batcher.everything(
            self.texts, lambda window: not written[self._rows(window.origins())].all()
        )
        for number, rows in enumerate(batches):
            batch = batcher.tensors(rows)
            self._outputs[self._rows(batch.origins)] = read_words(teacher, batch).cpu().numpy()
            if number % 200 == 0:
                log.info("the teacher has read %d of %d batches", number, len(batches))
        self._outputs.flush()

    def of(self, batch: Batch) -> Tensor:
        return torch.from_numpy(self._outputs[self._rows(batch.origins)]).to(DEVICE).float()

    def _rows(self, words: list[tuple[Sentence, int]]) -> list[int]:
        return [self._starts[id(sentence)] + word for sentence, word in words]


class _Imitation:
    def __init__(
        self, lexicon: Lexicon, batcher: Batcher, encoder: Encoder, table: Tensor, lessons: Lessons
    ) -> None:
        self.lexicon, self.batcher, self.encoder, self.table, self.lessons = (
            lexicon,
            batcher,
            encoder,
            table,
            lessons,
        )
        self._entries = functools.cache(lexicon.entries)

    def loss(self, rows: list[Row]) -> Tensor:
        batch = self.batcher.tensors(rows)
        words, taught = read_words(self.encoder, batch), self.lessons.of(batch)
        loss = decision_loss(words, batch)
        for columns in DECISIONS:
            loss = loss + functional.cross_entropy(words[:, columns], taught[:, columns].softmax(1))
        classes = taught[:, CLASSES].argmax(1)
        distances = 1 - functional.cosine_similarity(words[:, QUERY], taught[:, QUERY])
        loss = loss + _QUERY_WEIGHT * distances[classes != OTHER].mean()

        contest = Contest.of(
            batch.mentions + list(self._unlabelled(batch, classes.tolist())),
            len(words),
            self.lexicon.arrays.sense_synset,
        )
        vectors = self.table[contest.synsets]
        ours, theirs = contest.logits(words, vectors), contest.logits(taught, vectors)
        ours_soft, theirs_soft = (
            ((logits + contest.bias) / _TEMPERATURE).log_softmax(1) for logits in (ours, theirs)
        )
        loss = loss + _TEMPERATURE**2 * (theirs_soft.exp() * (theirs_soft - ours_soft)).sum(1).mean()
        if labelled := len(batch.mentions):
            gold = contest._replace(bias=contest.bias[:labelled], gold=contest.gold[:labelled])
            loss = loss + _GOLD_WEIGHT * gold.gold_loss(ours[:labelled]).mean()
        return loss

    def _unlabelled(self, batch: Batch, classes: list[int]) -> Iterator[Mention]:
        """Each ambiguous word without a label, under the teacher's word class."""
        labelled = {word for mention in batch.mentions for word in mention.words}
        for number, ((sentence, word), word_class) in enumerate(zip(batch.origins, classes, strict=True)):
            if word_class != OTHER and number not in labelled:
                for entry in self._entries(sentence.words[word], _POS[word_class])[:1]:
                    if len(senses := self.lexicon.entry_senses(entry)) > 1:
                        yield Mention((number,), senses, (), None)

    @torch.no_grad()
    def fit_head(self, batches: list[list[Row]]) -> None:
        """Start the head at the ridge regression from the pretrained states to the teacher's output."""
        inputs: list[Tensor] = []
        states, outputs = [], []
        hook = self.encoder.head.register_forward_pre_hook(
            lambda _, arguments: inputs.append(arguments[0].float())
        )
        for batch in map(self.batcher.tensors, batches):
            read_words(self.encoder, batch)
            in_word = batch.word_of_piece < len(batch.origins)
            states.append(functional.pad(inputs.pop()[in_word], (0, 1), value=1.0))
            taught = self.lessons.of(batch)
            # Unit queries of this length keep the head's weights on the scale of the encoder's.
            taught[:, QUERY] = 20 * functional.normalize(taught[:, QUERY])
            outputs.append(taught[batch.word_of_piece[in_word]])
        hook.remove()
        x, y = torch.cat(states), torch.cat(outputs)
        solution = torch.linalg.solve(x.T @ x + 100 * torch.eye(x.shape[1], device=DEVICE), x.T @ y)
        self.encoder.head.weight.copy_(solution[:-1].T)
        self.encoder.head.bias.copy_(solution[-1])


def train_student(
    lexicon: Lexicon,
    batcher: Batcher,
    encoder: Encoder,
    table: Tensor,
    lessons: Lessons,
    heldout: list[Text],
    epochs: int,
    checkpoint: Path,
) -> None:
    """`table` holds the teacher's sense vectors, which the two models share."""
    imitation = _Imitation(lexicon, batcher, encoder, table, lessons)

    @functools.lru_cache(1)
    def batches_of(epoch: int) -> list[list[Row]]:
        return batcher.epoch(lessons.texts, epoch, contrasts(lexicon, lessons.texts, epoch))

    if not checkpoint.exists():
        imitation.fit_head(batches_of(0)[:_FITTING_BATCHES])
    head = [*encoder.head.parameters(), encoder.cases.weight]
    body = [*encoder.layers.parameters(), *encoder.norm.parameters(), encoder.positions.weight]
    groups = [{"params": body, "lr": 3e-4}, {"params": head, "lr": 6e-4}]
    train(
        encoder,
        [torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)],
        epochs,
        batches_of,
        imitation.loss,
        lambda: report(lexicon, batcher, encoder, table.__getitem__, heldout),
        checkpoint,
    )
