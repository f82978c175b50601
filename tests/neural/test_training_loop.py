"""These need the extra `train`."""

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the extra train")

from wsd_service.disambiguation.neural import shipped  # noqa: E402
from wsd_service.disambiguation.neural.backbone import SMALL, read_backbone  # noqa: E402
from wsd_service.disambiguation.neural.layout import QUERY  # noqa: E402
from wsd_service.disambiguation.neural.reader import Encoder as Runtime  # noqa: E402
from wsd_service.text.passage import Batch, Passage  # noqa: E402
from wsd_service.training.neural import loop  # noqa: E402
from wsd_service.training.neural.encoder import DEVICE, Encoder  # noqa: E402
from wsd_service.training.neural.export import export_student  # noqa: E402
from wsd_service.training.neural.losses import read_words  # noqa: E402
from wsd_service.training.neural.recipe import batcher_for  # noqa: E402
from wsd_service.training.neural.texts import Sentence, Text  # noqa: E402


def test_the_exported_graph_reads_as_training_does(tmp_path):
    folder = SMALL.download()
    backbone, batcher = read_backbone(folder, 2), batcher_for(folder)
    encoder = Encoder(backbone).to(DEVICE)
    torch.nn.init.normal_(encoder.cases.weight, std=0.2)
    export_student(encoder, backbone, batcher.vocabulary, tmp_path)
    sentences = [["The", "ferryman", "moored", "at", "NATO", "headquarters"], ["Rain", "fell"]]
    (rows,) = batcher.everything(Text([Sentence(words)], 1.0) for words in sentences)
    trained = read_words(encoder, batcher.tensors(rows))[:, QUERY].detach().cpu()
    runtime = Runtime(tmp_path / shipped.ENCODER, tmp_path / shipped.TOKENIZER, 1)
    served = runtime.read(Batch([Passage.from_sentences([words]) for words in sentences])).state
    assert torch.cosine_similarity(trained, torch.tensor(served)).min() > 0.98


def test_a_resumed_run_ends_where_an_undisturbed_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)

    def run(checkpoint, stop_at=None):
        torch.manual_seed(0)
        model = torch.nn.Linear(1, 1)

        def loss_of(number):
            if number == stop_at:
                raise KeyboardInterrupt
            return (model(torch.tensor([float(number)])) - 1).square().sum()

        optimizers = [torch.optim.AdamW(model.parameters(), lr=0.1)]
        loop.train(
            model, optimizers, 2, lambda epoch: range(5 * epoch, 5 * epoch + 5), loss_of, str, checkpoint
        )
        return model.weight.detach().numpy()

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "killed.pt", stop_at=7)
    assert np.array_equal(run(tmp_path / "killed.pt"), run(tmp_path / "whole.pt"))
