import json
import subprocess
import sys

import pytest
import requests

from wsd_service import WSD, Settings
from wsd_service.errors import InvalidInputError, NotFoundError, TooLargeError, UnavailableError
from wsd_service.evaluation.datasets.prose import prose
from wsd_service.files import TextFile

MFS = ["mfs"]
KEYS = TextFile("k.txt", "t1 bank%1:17:01::\n")


def xml(body, head=""):
    return TextFile("d.xml", f"{head}<corpus>\n<text><sentence>\n{body}\n</sentence></text></corpus>")


def test_mfs_on_all(facade, shared_data):
    report = facade.evaluate(shared_data / "raganato/ALL/ALL.data.xml", MFS, predictions=True)
    assert (report.dataset, report.instances, report.problems) == ("ALL", 7253, [])
    assert round(100 * report.systems["mfs"].f1, 1) == 65.2
    published = (shared_data / "system-outputs/first-sense.key").read_text().splitlines()
    assert report.predictions["mfs"] == dict(map(str.split, published))


def test_supersenses_from_raw_text(facade, shared_data):
    report = facade.evaluate(shared_data / "streusle/streusle.ud_dev.conllulex.gz", MFS, raw=True)
    assert report.instances == 1491
    assert 0.5 < report.systems["mfs"].f1 < 0.65
    assert report.systems["mfs"].errors[0].gold[0].key.startswith(("noun.", "verb."))


def test_the_sample_is_a_smoke_test_beside_mfs(wsd):
    report = wsd.evaluate(methods=["lesk"])
    assert (report.dataset, report.instances, report.problems) == ("sample", 200, [])
    assert "smoke test" in report.notes[0]
    mfs, lesk = report.systems.values()
    assert lesk.vs_mfs.delta == pytest.approx(lesk.f1 - mfs.f1)
    assert lesk.vs_mfs.ci95[0] < lesk.vs_mfs.delta < lesk.vs_mfs.ci95[1]
    assert list(lesk.by_pos) == list("nvar")
    assert (mfs.by_rank["first"].f1, mfs.by_rank["not_first"].f1) == (1, 0)
    assert "wordnet:3.0|methods:mfs+lesk" in report.signature


def test_semcor_heldout_says_that_it_flatters_mfs(facade):
    if not next(each.ready for each in facade.datasets() if each.name == "semcor-heldout"):
        pytest.skip("SemCor is not here; `wsd data fetch semcor` gets it")
    report = facade.evaluate("semcor-heldout", MFS)
    assert report.systems["mfs"].answered == report.instances > 10_000
    assert "flatters mfs" in report.notes[0]


def test_own_sentences_in_every_form(wsd, samples):
    inline = [json.loads(line) for line in (samples / "sentences.jsonl").read_text("utf-8").splitlines()]
    reports = [
        wsd.evaluate(each, MFS) for each in (inline, samples / "sentences.csv", samples / "sentences.jsonl")
    ]
    assert reports[0].systems == reports[1].systems == reports[2].systems
    assert [error.id for error in reports[0].systems["mfs"].errors] == ["loan", "hotel"]
    assert reports[0].systems["mfs"].errors[0].gold[0].key == "bank%1:14:00::"


def test_any_lemma_of_the_gold_synset_is_right(facade):
    sentence = {"text": "The car stalled.", "word": "car", "gold": "automobile%1:06:00::"}
    assert facade.evaluate([sentence], MFS).systems["mfs"].f1 == 1


def test_raw_text_gives_no_span_lemma_or_part_of_speech(wsd):
    sentences = [
        {"text": "We ate ice cream.", "word": "ice", "pos": "n", "gold": "ice.n.01"},
        {"text": "We ate ice cream.", "word": "ice cream", "gold": "ice_cream.n.01"},
        {"text": "The dog barked.", "word": "dog", "pos": "v", "gold": "dog%2:38:00::"},
        {"text": "The old dog barked.", "word": "old dog", "lemma": "old", "pos": "a", "gold": "old.a.01"},
    ]
    assert wsd.evaluate(sentences, MFS).systems["mfs"].correct == 4
    assert [error.id for error in wsd.evaluate(sentences, MFS, raw=True).systems["mfs"].errors] == [
        "1",
        "3",
        "4",
    ]


def test_text_is_rebuilt_as_it_was_typed():
    sentences = [
        "A Heading",
        "`` I ca n't , `` she said -LRB- twice -RRB- .",
        "The boys ' dog 's worth $ 5 .",
    ]
    passage = prose([sentence.split() for sentence in sentences])
    assert passage.text == "A Heading\n\n\"I can't,\" she said (twice). The boys' dog's worth $5."
    assert [passage.text[a:b] for a, b in zip(passage.starts, passage.ends, strict=True)] == passage.words


def test_upload(server_url, facade, samples):
    files = {
        name: (file, (samples / file).read_bytes())
        for name, file in (("data", "tiny.data.xml"), ("gold", "tiny.gold.key.txt"))
    }
    report = requests.post(f"{server_url}/v1/evaluate", {"methods": "random"}, files=files, timeout=60).json()
    assert (list(report["systems"]), report["systems"]["mfs"]["f1"]) == (["mfs", "random"], 0.75)
    assert report["signature"] == facade.evaluate(samples / "tiny.data.xml", ["random"]).signature


def test_a_request_never_names_a_path(server_url, samples):
    response = requests.post(
        f"{server_url}/v1/evaluate", json={"dataset": str(samples / "sentences.csv")}, timeout=60
    )
    assert (response.status_code, response.json()["code"]) == (404, "unknown_dataset")


def test_known_sets_come_from_the_cache_when_offline(facade, shared_data, tmp_path):
    offline = WSD(Settings.load(home=str(tmp_path), offline=True))
    offline.parts.built.update(facade.parts.built if facade.evaluate(methods=MFS) else {})
    with pytest.raises(UnavailableError, match="wsd data fetch semeval2007"):
        offline.evaluate("semeval2007", MFS)
    (tmp_path / "downloads").symlink_to(shared_data / "raganato/semeval2007")
    assert offline.evaluate("SemEval2007", MFS).instances == 455
    assert {each.name: each.ready for each in offline.datasets()}.items() >= {
        "semeval2007": True,
        "ALL": False,
    }.items()


def test_mismatches_are_named(wsd, problems_of):
    words = [f'<instance id="{id}" lemma="bank" pos="NOUN">bank</instance>' for id in ("t1", "t1", "t2")]
    report = wsd.evaluate(xml("\n".join(words)), MFS, gold=TextFile("k", KEYS.text + "t3 bank%1:17:01::"))
    assert problems_of(report) == {"duplicate_id": [4], "no_gold": [5], "no_text": [2]}
    assert (report.systems["mfs"].precision, report.systems["mfs"].recall) == (1, 0.5)


@pytest.mark.parametrize(
    ("dataset", "gold", "message"),
    [
        (xml("<wf>open"), KEYS, "d.xml, line 4: broken XML"),
        (xml('<instance id="t1">&e;</instance>', '<!DOCTYPE c [<!ENTITY e "bank">]>'), KEYS, "not expanded"),
        (xml("<instance>bank</instance>"), KEYS, "line 3: an <instance> needs an id"),
        (xml('<instance id="t1" pos="Q">bank</instance>'), KEYS, "line 3: pos"),
        (xml('<instance id="t9">bank</instance>'), KEYS, "none of its ids"),
        (xml('<instance id="t1">bank</instance>'), TextFile("k", "t1 bank"), "k, line 1: expected an id"),
        (xml(""), None, "needs its key file"),
        (TextFile("s.csv", "text,word,gold\na bank,shore,bank.n.01"), None, "line 2: 'shore' is not a word"),
        (TextFile("s.csv", "text,word,gold\nbank to bank,bank,bank.n.01"), None, "occurs 2 times"),
        (
            TextFile("s.csv", "text,word,start,end,gold\na bank,bank,0,4,bank.n.01"),
            None,
            "is 'a ba', not 'bank'",
        ),
        (TextFile("s.jsonl", '\n{"text": "a bank", "word": "bank"}'), None, "line 2: .*`gold`"),
        ([{"text": "a bank", "start": 2, "end": 60, "gold": "bank.n.01"}], None, r"instances\[0\]: start 2"),
        ([], None, "no labelled sentences"),
    ],
)
def test_bad_input(wsd, dataset, gold, message):
    with pytest.raises(InvalidInputError, match=message):
        wsd.evaluate(dataset, MFS, gold=gold)


def test_unknown_names_and_limits(wsd):
    with pytest.raises(NotFoundError, match="semeval2007"):
        wsd.evaluate("semeval2099", MFS)
    with pytest.raises(InvalidInputError, match="unknown method"):
        wsd.evaluate("sample", ["oracle"])
    with pytest.raises(TooLargeError, match="WSD_MAX_DATASET_CHARACTERS"):
        wsd.evaluate(TextFile("s.csv", "x" * 5_000_001), MFS)


@pytest.mark.parametrize("raw", [[], ["--raw"]])
def test_predictions_score_the_same_again(cli, facade, samples, tmp_path, raw):
    arguments = "--method", "random", "--json", "--predictions", tmp_path / "keys", *raw
    report = json.loads(cli("evaluate", samples / "tiny.data.xml", *arguments).stdout)
    for method, scores in report["systems"].items():
        assert (
            facade.score_senses(samples / "tiny.gold.key.txt", tmp_path / f"keys/{method}.key").f1
            == scores["f1"]
        )


def test_script(samples):
    command = [sys.executable, samples.parents[1] / "scripts/evaluate.py", "--method", "mfs"]
    assert (
        "sample: 200 instances"
        in subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    )
