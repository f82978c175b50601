"""From trained torch modules to the files that ship."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from wsd_service.disambiguation.neural import shipped
from wsd_service.disambiguation.neural.backbone import Backbone
from wsd_service.disambiguation.neural.graph import build_graph
from wsd_service.disambiguation.neural.layout import Vocabulary
from wsd_service.disambiguation.neural.vectors import pack_vectors
from wsd_service.lexicon import Lexicon
from wsd_service.training.neural.encoder import Encoder


def export_senses(lexicon: Lexicon, table: Tensor, folder: Path) -> None:
    np.savez(
        folder / shipped.SENSES, allow_pickle=False, **pack_vectors(table.cpu().numpy(), _competing(lexicon))
    )


def _competing(lexicon: Lexicon) -> NDArray[np.bool_]:
    """The synsets that share a written form with another, as "glasses" does with "glass"."""
    kept = np.zeros(lexicon.synset_total, bool)
    for word in lexicon.words():
        forms = (word, f"{word}s")
        senses = {
            sense
            for form in forms
            for entry in lexicon.entries(form)
            for sense in lexicon.entry_senses(entry)
        }
        if len(senses) > 1:
            kept[lexicon.arrays.sense_synset[list(senses)]] = True
    return kept


def export_adapter(teacher: Encoder, folder: Path) -> None:
    trained = {
        name: w.detach().half().cpu().numpy() for name, w in teacher.named_parameters() if w.requires_grad
    }
    np.savez(folder / shipped.ADAPTER, **trained)


def export_student(student: Encoder, pretrained: Backbone, vocabulary: Vocabulary, folder: Path) -> None:
    weights = {name: values.float().cpu().numpy() for name, values in student.state_dict().items()}
    (folder / shipped.ENCODER).write_bytes(build_graph(pretrained._replace(weights=weights), 0, int8=True))
    vocabulary.tokenizer.save(str(folder / shipped.TOKENIZER), pretty=False)
