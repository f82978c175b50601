import random
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wsd_service import WSD, Settings
from wsd_service.disambiguation import neural
from wsd_service.disambiguation.neural import shipped
from wsd_service.errors import UnavailableError

TEXTS = [
    "She sat on the bank of the river.",
    "The bank raised its interest rate, and the stock fell.",
    "",
    "He plays bass in a band. " * 40,
    "lol my battery died before i could post it 😂 https://example.org/a",
    "COURT FINES STEEL PLANT OVER SPILL",
    "The crane lifted a beam onto the roof while the crew watched from the yard.",
]


def test_neural_is_the_default(wsd):
    assert wsd.disambiguate(TEXTS[0]).method == "neural"


def test_an_empty_text_has_no_words(wsd):
    assert wsd.disambiguate("").words == wsd.disambiguate(" \n").words == []


def test_an_answer_does_not_depend_on_its_batch_or_thread(facade):
    alone = {text: facade.disambiguate(text, top_k=3) for text in TEXTS}
    orders = [random.Random(seed).choices(TEXTS, k=12) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        batches = pool.map(lambda texts: list(facade.disambiguate_many(texts, top_k=3)), orders)
    for texts, documents in zip(orders, batches, strict=True):
        assert [document.words for document in documents] == [alone[text].words for text in texts]
    assert WSD(Settings.load(threads=1)).disambiguate(TEXTS[3], top_k=3) == alone[TEXTS[3]]


@pytest.mark.parametrize("joint", [". ", " and "])
def test_a_long_document_is_read_to_its_end(facade, joint):
    text = joint.join(["We fished from the muddy bank of the river"] * 150)
    rivers = [word for word in facade.disambiguate(text).words if word.text == "river"]
    assert len(rivers) == 150
    assert rivers[-1].end == len(text)
    assert all(word.sense.key == "river%1:17:00::" for word in rivers)


@pytest.mark.parametrize("name", [shipped.ENCODER, shipped.TOKENIZER, shipped.SENSES, shipped.MANIFEST])
@pytest.mark.parametrize("fault", ["missing", "cut short"])
def test_damaged_weights_say_how_to_repair_them(lexicon, tmp_path, name, fault):
    folder = shutil.copytree(shipped.FOLDER, tmp_path / "weights")
    if fault == "missing":
        (folder / name).unlink()
    else:
        (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(UnavailableError, match=f"{name} is missing or damaged.*git restore.*reinstall"):
        neural.load(lexicon, Settings.load(), folder)


def test_all_shipped_weights_fit_in_60_megabytes():
    package = shipped.FOLDER.parents[2]
    files = {*shipped.FOLDER.iterdir(), *package.rglob("*.npz")}
    assert sum(path.stat().st_size for path in files) <= 60e6


def test_the_default_method_imports_no_training_library():
    program = (
        "import sys, wsd_service; wsd_service.WSD().disambiguate('A fine day.');"
        "print(sorted({'torch', 'transformers', 'onnx'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


def test_accuracy_on_the_tuning_set(facade, shared_data):
    report = facade.evaluate(shared_data / "raganato/semeval2007/semeval2007.data.xml")
    assert report.systems["neural"].f1 > report.systems["mfs"].f1 + 0.14
