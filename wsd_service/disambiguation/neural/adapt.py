"""Merges our adapter into the pretrained encoder and writes its graph. Run as a process of its own."""

import shutil
import sys
from pathlib import Path

import numpy as np

from wsd_service.disambiguation.neural.backbone import FIRST_ADAPTED_LAYER, LARGE, read_backbone
from wsd_service.disambiguation.neural.graph import build_graph
from wsd_service.disambiguation.neural.large import GRAPH, TOKENIZER
from wsd_service.disambiguation.neural.shipped import write_manifest


def adapt(pretrained: Path, adapter: Path, output: Path) -> None:
    encoder = read_backbone(pretrained, LARGE.layers)
    trained = {name: values.astype(np.float32) for name, values in np.load(adapter).items()}
    for name, values in trained.items():
        stem, _, kind = name.rpartition(".")
        if kind == "narrow":
            encoder.weights[f"{stem}.weight"] += (values @ trained[f"{stem}.widen"]).T
        elif kind != "widen":
            encoder.weights[name] = values
    output.mkdir()
    (output / GRAPH).write_bytes(build_graph(encoder, FIRST_ADAPTED_LAYER, int8=False))
    shutil.copyfile(pretrained / TOKENIZER, output / TOKENIZER)
    write_manifest(output, {})


if __name__ == "__main__":
    adapt(*map(Path, sys.argv[1:]))
