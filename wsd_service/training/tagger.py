"""Train the word-class tagger: `python -m wsd_service.training.tagger EWT_FOLDER` (extra: train)."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from wsd_service import resources
from wsd_service.corpora.ewt import read_ewt
from wsd_service.corpora.semcor import read_semcor
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings
from wsd_service.text import tagger
from wsd_service.text.passage import Batch, Passage
from wsd_service.text.reading import CLASSES
from wsd_service.text.storage import pack_names
from wsd_service.text.vocabulary import Vocabulary
from wsd_service.training.neural.running_text import ewt_texts, semcor_text
from wsd_service.training.neural.texts import Sentence

_SIZES = (48, 96, 64, len(CLASSES))
_EPOCHS = 12
_SENTENCES_A_STEP = 64
_SEMCOR_SHARE = 0.2  # of its sentences, in each epoch
_LEAST_COUNT = 3
_WORD_DROPOUT = 0.08


class Network(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(features, _SIZES[0], mode="sum", padding_idx=0)
        self.cases = nn.Embedding(3, _SIZES[0])
        # SemCor calls "not" an adverb and "two" an adjective. This absorbs that, and is not shipped.
        self.semcor = nn.Parameter(torch.zeros(_SIZES[0]))
        sizes = zip(_SIZES, _SIZES[1:], tagger.WIDTHS, strict=False)
        self.layers = nn.ModuleList(nn.Linear(inputs * width, outputs) for inputs, outputs, width in sizes)
        for table in (self.embeddings, self.cases):
            nn.init.normal_(table.weight, std=0.05)
        self.embeddings.weight.data[0] = 0

    def forward(self, batch: Batch, rows: torch.Tensor, from_semcor: torch.Tensor) -> torch.Tensor:
        positions = torch.from_numpy(tagger.spaced_positions(batch.sentences))
        vectors = self.embeddings(rows) + self.cases(torch.from_numpy(tagger.letter_cases(batch)))
        vectors = nn.functional.dropout(vectors + from_semcor[:, None] * self.semcor, 0.2)
        values = torch.zeros(int(positions[-1]) + 1 + tagger.REACH, _SIZES[0]).index_copy(
            0, positions, vectors
        )
        for width, layer in zip(tagger.WIDTHS, self.layers, strict=True):
            length = len(values) - width + 1
            values = layer(torch.cat([values[at : at + length] for at in range(width)], dim=1))
            if width > 1:
                values = values.clamp(0, tagger.ACTIVATION_LIMIT / tagger.ACTIVATION_SCALE)
        return values[positions - tagger.REACH]

    def quantised(self) -> dict[str, NDArray[Any]]:
        """Whole-number weights, as `Tagger` reads them."""
        weights = {name: value.numpy() for name, value in self.state_dict().items()}
        unit = 63 / np.abs(weights["embeddings.weight"]).max()
        arrays = {
            name: np.rint(weights[f"{name}.weight"] * unit).astype(np.int8)
            for name in ("embeddings", "cases")
        }
        for number in range(len(self.layers)):
            kernel = weights[f"layers.{number}.weight"].T
            step = np.abs(kernel).max(axis=0) / 127
            arrays[f"kernel{number}"] = np.rint(kernel / step).astype(np.int8)
            arrays[f"scale{number}"] = step * tagger.ACTIVATION_SCALE / unit
            arrays[f"bias{number}"] = weights[f"layers.{number}.bias"] * tagger.ACTIVATION_SCALE
            unit = tagger.ACTIVATION_SCALE
        return arrays


def _recased(words: list[str], rng: random.Random) -> list[str]:
    """Now and then as chat, a banner or a headline would have them."""
    draw = rng.random()
    if draw < 0.12:
        return [word.lower() for word in words]
    if draw < 0.17:
        return [word.upper() for word in words]
    if draw < 0.22:
        return [word[0].upper() + word[1:] if len(word) > 3 else word for word in words]
    return words


def train(vocabulary: Vocabulary, ewt: list[Sentence], semcor: list[Sentence]) -> dict[str, NDArray[Any]]:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng = random.Random(0)
    features = cache(lambda word: tagger.word_features(word, vocabulary))
    counts = Counter(
        name for sentence in ewt + ewt + semcor for word in sentence.words for name in features(word)
    )
    names = ["", *sorted(name for name, count in counts.items() if count >= _LEAST_COUNT)]
    numbers = {name: number for number, name in enumerate(names)}
    rows_of = cache(lambda word: [numbers.get(name, 0) for name in features(word)])

    examples = []
    for _ in range(_EPOCHS):
        epoch = [(s, False) for s in ewt] + [(s, True) for s in semcor if rng.random() < _SEMCOR_SHARE]
        examples += rng.sample(epoch, len(epoch))
    steps = range(0, len(examples), _SENTENCES_A_STEP)
    network = Network(len(names))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, len(steps), pct_start=0.1)
    for start in steps:
        step = examples[start : start + _SENTENCES_A_STEP]
        batch = Batch([Passage.from_sentences([_recased(sentence.words, rng) for sentence, _ in step])])
        rows = torch.from_numpy(np.array([rows_of(word) for word in batch.words]))
        rows[torch.rand(len(rows)) < _WORD_DROPOUT, 0] = 0
        masks = torch.tensor([mask for sentence, _ in step for mask in sentence.classes])
        from_semcor = torch.tensor([flag for sentence, flag in step for _ in sentence.words])
        scores = network(batch, rows, from_semcor).log_softmax(dim=1)[masks > 0]
        allowed = masks[masks > 0, None] >> torch.arange(len(CLASSES)) & 1
        loss = -scores.masked_fill(allowed == 0, -1e4).logsumexp(dim=1).mean()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
    return {"features": pack_names(names), **network.quantised()}


def accuracy(model: tagger.Tagger, sentences: Sequence[Sentence], recase: Callable[[str], str]) -> float:
    batch = Batch([Passage.from_sentences([list(map(recase, sentence.words)) for sentence in sentences])])
    masks = np.array([mask for sentence in sentences for mask in sentence.classes])
    return float(np.mean(masks >> model.classes(batch).argmax(axis=1) & 1))


def main(ewt_folder: Path) -> None:
    settings = Settings.load()
    lexicon = Lexicon.open(settings)
    vocabulary = Vocabulary(lexicon, settings)
    ewt, dev = (
        [sentence for text in ewt_texts(read_ewt(ewt_folder, split)) for sentence in text.sentences]
        for split in ("train", "dev")
    )
    no_counts = np.zeros(lexicon.sense_total, np.int64)
    documents = (d for d in read_semcor(resources.corpus("semcor", settings), "train") if not d.verbs_only)
    semcor = [
        sentence for document in documents for sentence in semcor_text(lexicon, document, no_counts).sentences
    ]
    np.savez_compressed(tagger.WEIGHTS, allow_pickle=False, **train(vocabulary, ewt, semcor))
    for name, recase in (("as written", str), ("in lower case", str.lower), ("in capitals", str.upper)):
        print(f"EWT dev {name}: {accuracy(tagger.Tagger(vocabulary), dev, recase):.2%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
