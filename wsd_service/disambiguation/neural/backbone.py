"""Pretrained encoders from Hugging Face, renamed into the one layout that our training and graphs share."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from wsd_service.disambiguation.neural.layout import WINDOW
from wsd_service.resources.hub import from_hub

Weights = dict[str, NDArray[np.float32]]
LINEAR_MAPS = ("qkv", "mix", "up", "down")


class Backbone(NamedTuple):
    weights: Weights
    layers: int
    heads: int


class Pretrained(NamedTuple):
    name: str
    revision: str
    layers: int  # how many we keep, from the bottom

    def download(self, remedy: str = "Try again where it can be reached") -> Path:
        files = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
        return from_hub(self.name, self.revision, files, remedy)


LARGE = Pretrained("sentence-transformers/all-mpnet-base-v2", "e8c3b32edf5434bc2275fc9bab85f82640a19130", 12)
SMALL = Pretrained("sentence-transformers/all-MiniLM-L12-v2", "a50ef00143b4d5391434df20ae11632588ac25be", 10)
FIRST_ADAPTED_LAYER = 3

_NAMES = {
    "bert": {
        "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
        "mix": ["attention.output.dense"],
        "attention_norm": ["attention.output.LayerNorm"],
    },
    "mpnet": {
        "qkv": ["attention.attn.q", "attention.attn.k", "attention.attn.v"],
        "mix": ["attention.attn.o"],
        "attention_norm": ["attention.LayerNorm"],
    },
}
_FEED_FORWARD = {"up": ["intermediate.dense"], "down": ["output.dense"], "output_norm": ["output.LayerNorm"]}


def read_backbone(folder: Path, layers: int) -> Backbone:
    """The lowest `layers` of the BERT or MPNet model in `folder`."""
    config = json.loads((folder / "config.json").read_bytes())
    source = load_file(folder / "model.safetensors")
    positions = source["embeddings.position_embeddings.weight"]
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"],
        "norm.weight": source["embeddings.LayerNorm.weight"],
        "norm.bias": source["embeddings.LayerNorm.bias"],
    }
    if config["model_type"] == "mpnet":
        weights["positions.weight"] = positions[config["pad_token_id"] + 1 :][:WINDOW]
        by_bucket = source["encoder.relative_attention_bias.weight"]
        weights["distance_bias"] = by_bucket[_distance_buckets()].transpose(2, 0, 1).copy()
    else:
        weights["positions.weight"] = (
            positions[:WINDOW] + source["embeddings.token_type_embeddings.weight"][0]
        )
    for layer in range(layers):
        for name, parts in (_NAMES[config["model_type"]] | _FEED_FORWARD).items():
            for kind in ("weight", "bias"):
                weights[f"layers.{layer}.{name}.{kind}"] = np.concatenate(
                    [source[f"encoder.layer.{layer}.{part}.{kind}"] for part in parts]
                )
    return Backbone(weights, layers, config["num_attention_heads"])


def _distance_buckets() -> NDArray[np.int64]:
    """MPNet's 16 buckets a side: exact up to 8 pieces away, then logarithmic up to 128."""
    ahead = np.arange(WINDOW)[None, :] - np.arange(WINDOW)[:, None]
    distance = np.abs(ahead)
    far = 8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.int64)
    buckets: NDArray[np.int64] = 16 * (ahead > 0) + np.where(distance < 8, distance, np.minimum(far, 15))
    return buckets
