import json

import pytest

from wsd_service.errors import InvalidInputError
from wsd_service.files import TextFile


def conll(**documents):
    lines = [
        line
        for name, cells in documents.items()
        for line in (
            f"#begin document ({name})",
            *(f"word\t{cell}" for cell in cells.split()),
            "#end document",
        )
    ]
    return TextFile("x.conll", "\n".join(lines))


def test_the_reference_scorers_cases(facade, shared_data):
    folder = shared_data / "coreference"
    cases = json.loads((folder / "expected.json").read_text())["cases"]
    assert len(cases) == 36
    for case in cases:
        metrics = facade.score_coref(folder / case["key"], folder / case["response"]).metrics
        reference = case["perl_v8_01"] | {"lea": case["lea"]["perl_lea_branch"]}
        for name, expected in [*case["expected"].items(), *reference.items()]:
            ours = metrics["bcubed" if name == "bcub" else name]
            for field, value in expected.items():
                assert getattr(ours, field) == pytest.approx(value, abs=2e-5), (case["id"], name, field)
        assert metrics["pairwise"].counts == reference["blanc"]["counts"][:4]


def test_litbank(facade, shared_data):
    files = (shared_data / f"coreference/litbank.{name}.conll.gz" for name in ("key", "synthetic-response"))
    scores = facade.score_coref(*files)
    expected = {
        "muc": [13476, 21176, 13476, 15785],
        "bcubed": [11187.6118, 29103, 20702.1267, 26189],
        "ceafm": [13243, 29103, 13243, 26189],
        "ceafe": [5823.5270, 7927, 5823.5270, 10404],
    }
    for name, counts in expected.items():
        assert scores.metrics[name].counts == pytest.approx(counts, abs=1e-4)
    assert scores.problems == []


@pytest.mark.parametrize(
    "response",
    [
        [[(0, 0), (2, 2)], [[4, 4], [7, 8], [10, 10]]],
        TextFile("r.json", '[[[0,0], [2,2]], [["4","4"], [7,8], [10,10]]]'),
        TextFile(
            "r.json", '{"clusters": [], "predicted_clusters": [[[0,0], [2,2]], [[4,4], [7,8], [10,10]]]}'
        ),
        TextFile(
            "r.jsonl",
            '{"doc_key": "(story); part 000", "clusters": [[[0,0], [2,2]], [[4,4], [7,8], [10,10]]]}',
        ),
    ],
)
def test_json_clusters_score_like_conll(wsd, samples, response):
    key = samples / "story.key.conll"
    scores = wsd.score_coref(key, response)
    assert scores == wsd.score_coref(key, samples / "story.response.conll")
    assert scores.conll == pytest.approx((2 / 3 + 11 / 15 + 4 / 5) / 3)


def test_files_as_people_save_them(facade, samples, resave):
    key, response = samples / "story.key.conll", samples / "story.response.conll"
    assert facade.score_coref(key, resave(response, "\t")) == facade.score_coref(key, response)


def test_faults_are_counted_and_named(wsd, problems_of):
    key = conll(a="(1) (1) - - -", b="(1)", c="(1)")
    scores = wsd.score_coref(key, conll(a="(1)|(4) (1) (2 3) (x)", c="(1) -", d="(1)"))
    assert problems_of(scores) == {
        "repeated_mention": [2],
        "unbalanced_bracket": [5, 6, 4],
        "different_length": [8],
        "unknown_document": [12],
        "missing_document": [8],
    }
    assert (scores.mentions.precision, scores.mentions.recall) == (1, 3 / 4)


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (conll(b="(1)"), "no document name in common"),
        (TextFile("r", "word\t(1)\n"), "r, line 1"),
        (TextFile("r", "prose"), "neither"),
        (TextFile("r.json", "[[1],\n[2"), "r.json, line 2"),
        ([[1.5]], r"response\[0\]\[0\]"),
    ],
)
def test_bad_input(wsd, response, message):
    with pytest.raises(InvalidInputError, match=message):
        wsd.score_coref(conll(a="(1)"), response)


def test_command(cli, samples):
    output = cli("score", "coref", samples / "story.key.conll", samples / "story.response.conll").stdout
    assert ["B³", "73.3", "73.3", "73.3"] in [line.split() for line in output.splitlines()]
