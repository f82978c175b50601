"""The sense side: a vector for any synset, from its gloss, its neighbours' glosses and what training adds."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from wsd_service.disambiguation.neural.layout import DIMENSIONS
from wsd_service.lexicon import RELATIONS, Lexicon
from wsd_service.training.neural.encoder import DEVICE, DTYPE, Linear

_PARENTS = ("hypernym", "instance_hypernym")
_SUPERSENSES = 45
_MAX_GLOSS_PIECES = 48
_LINEAGE_WEIGHTS = (1.0, 0.7, 0.5)
_LEMMA_LAYER = 9  # above it, a sentence encoder blurs its words into the whole
_DROPOUT = 0.1
_KEPT_OFFSETS = 0.6  # they overfit; on the tuning sets, keeping half to three quarters does best


def gloss_texts(lexicon: Lexicon) -> list[str]:
    synsets = map(lexicon.synset, range(len(lexicon.arrays.synset_supersense)))
    return [f"{', '.join(synset.lemmas)}: {synset.definition}" for synset in synsets]


def embed_glosses(texts: list[str], folder: Path) -> NDArray[np.float16]:
    """Two vectors a gloss from the sentence encoder in `folder`: of the whole, and of its lemmas in it."""
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(folder).to(DEVICE, DTYPE).eval()
    tokenizer = AutoTokenizer.from_pretrained(folder)
    pieces = tokenizer(texts, truncation=True, max_length=_MAX_GLOSS_PIECES).input_ids
    colon = tokenizer.convert_tokens_to_ids(":")
    lengths = np.array([len(ids) for ids in pieces])
    vectors = np.empty((2, len(texts), model.config.hidden_size), np.float16)
    with torch.inference_mode():
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for rows in np.array_split(alike, -(-len(alike) * length // 1024)):
                ids = torch.tensor([pieces[row] for row in rows], device=DEVICE)
                states = model(ids, output_hidden_states=True).hidden_states
                in_lemmas = ((ids == colon).cumsum(1) == 0)[:, 1:, None]
                lemmas = (states[_LEMMA_LAYER][:, 1:].float() * in_lemmas).sum(1) / in_lemmas.sum(1)
                vectors[:, rows] = torch.stack([states[-1].float().mean(1), lemmas]).cpu().numpy()
    return vectors


def _neighbours(lexicon: Lexicon, relations: list[str]) -> sparse.csr_array:
    """Row i averages the synsets that `relations` reach from i."""
    size = len(lexicon.arrays.synset_supersense)
    sources, targets = np.concatenate([lexicon.arrays.edges(relation) for relation in relations], axis=1)
    links = sparse.csr_array((np.ones(len(sources), np.float32), (sources, targets)), (size, size)).sign()
    return (sparse.diags_array(1 / np.maximum(links.sum(1), 1)) @ links).tocsr()


class SenseSide(nn.Module):
    features: Tensor
    lineage: Tensor
    supersense_of: Tensor

    def __init__(self, lexicon: Lexicon, glosses: NDArray[np.float16]) -> None:
        super().__init__()
        own, lemmas = glosses.astype(np.float32)
        own /= np.linalg.norm(own, axis=1, keepdims=True)
        own -= own.mean(0)
        lemmas = (lemmas - lemmas.mean(0)) / (lemmas.std(0) * lemmas.shape[1] ** 0.5)
        size, width = own.shape
        parents = _neighbours(lexicon, list(_PARENTS))
        others = _neighbours(lexicon, [name for name in RELATIONS if name not in (*_PARENTS, "antonym")])
        features = [torch.tensor(part).to(DTYPE) for part in (own, parents @ own, others @ own, lemmas)]
        self.register_buffer("features", torch.cat(features, 1), persistent=False)
        self.register_buffer("lineage", _lineage(lexicon), persistent=False)
        supersenses = torch.tensor(lexicon.arrays.synset_supersense.astype(np.int64))
        self.register_buffer("supersense_of", supersenses, persistent=False)

        # Both sides start on the glosses' principal axes, so that they agree before any training.
        self.axes = torch.linalg.eigh(torch.tensor(own).T @ torch.tensor(own))[1][:, -DIMENSIONS:].T
        self.direct = Linear(4 * width, DIMENSIONS)
        self.hidden, self.out = Linear(4 * width, width), Linear(width, DIMENSIONS)
        self.supersenses = nn.Embedding(_SUPERSENSES, DIMENSIONS)
        self.offsets = nn.Embedding(size + 1, DIMENSIONS, padding_idx=size, sparse=True)
        with torch.no_grad():
            self.direct.weight.copy_(torch.cat([share * self.axes for share in (1.0, 0.4, 0.4, 0.0)], 1))
            for zero in (
                self.direct.bias,
                *self.out.parameters(),
                self.supersenses.weight,
                self.offsets.weight,
            ):
                zero.zero_()

    def forward(self, synsets: Tensor) -> Tensor:
        return self.views(synsets, _KEPT_OFFSETS)[1]

    def views(self, synsets: Tensor, share: float = 1.0) -> tuple[Tensor, Tensor]:
        """Each synset's vector from what WordNet says of it alone, and with its trained offsets."""
        features = self.features[synsets]
        # Scaled so that the hidden layer starts in its non-linear range.
        hidden = functional.gelu(self.hidden(30 * features))
        hidden = functional.dropout(hidden, _DROPOUT, torch.is_grad_enabled())
        vectors = (self.direct(features) + 0.1 * self.out(hidden)).float()
        vectors = vectors + self.supersenses(self.supersense_of[synsets])
        offsets = (self.offsets(self.lineage[synsets]) * vectors.new_tensor(_LINEAGE_WEIGHTS)[:, None]).sum(1)
        return functional.normalize(vectors), functional.normalize(vectors + share * offsets)

    @torch.no_grad()
    def table(self) -> Tensor:
        return torch.cat([self(part) for part in torch.arange(len(self.features), device=DEVICE).split(4096)])


def _lineage(lexicon: Lexicon) -> Tensor:
    """Each synset with its first parent and grandparent; past the root, the padding row."""
    size = len(lexicon.arrays.synset_supersense)
    parent = np.full(size + 1, size)
    for relation in _PARENTS:
        sources, targets = lexicon.arrays.edges(relation)
        parent[sources[::-1]] = targets[::-1]
    return torch.tensor(np.stack([np.arange(size), parent[:size], parent[parent[:size]]], 1))
