import numpy as np
import pytest

from wsd_service.corpora.ewt import read_ewt
from wsd_service.errors import UnavailableError
from wsd_service.service.disambiguation import vocabulary
from wsd_service.text.passage import Batch, Passage
from wsd_service.text.reading import VERB, universal_class
from wsd_service.text.storage import load_weights
from wsd_service.text.tagger import WEIGHTS, Tagger
from wsd_service.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def tagger(facade):
    return Tagger(vocabulary(facade.parts))


@pytest.mark.parametrize(("recase", "floor"), [(str, 0.95), (str.lower, 0.94), (str.upper, 0.94)])
def test_accuracy_on_ewt_dev(tagger, shared_data, recase, floor):
    sentences = [sentence.tokens for sentence in read_ewt(shared_data / "ud-ewt", "dev")]
    batch = Batch(
        [Passage.from_sentences([[recase(token.form) for token in tokens] for tokens in sentences])]
    )
    gold = [VERB if t.deprel == "cop" else universal_class(t.upos) for tokens in sentences for t in tokens]
    assert np.mean(tagger.classes(batch).argmax(axis=1) == gold) >= floor


def test_scores_are_the_same_in_any_batch(tagger):
    passage = tokenize("Time flies like an arrow")
    alone = tagger.classes(Batch([passage]))
    assert np.array_equal(tagger.classes(Batch([passage] * 700)), np.tile(alone, (700, 1)))


@pytest.mark.parametrize("length", [None, 0, 5000])
def test_missing_or_damaged_weights_say_how_to_repair(tmp_path, length):
    path = tmp_path / "tagger.npz"
    if length is not None:
        path.write_bytes(WEIGHTS.read_bytes()[:length])
    with pytest.raises(UnavailableError, match=r"tagger\.npz is missing or damaged.*reinstall"):
        load_weights(path)
