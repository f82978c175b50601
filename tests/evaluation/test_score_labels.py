import json

import numpy as np
import pytest

from wsd_service.errors import InvalidInputError
from wsd_service.files import TextFile


def test_a_file_and_lists_agree(wsd, samples):
    scores = wsd.score_labels(samples / "labels.csv")
    adjective = scores.classes["adjective"]
    assert (adjective.precision, adjective.recall, adjective.f1) == pytest.approx((2 / 3, 1, 0.8))
    assert (scores.baselines.majority, scores.confidence.at_precision.threshold) == (0.75, 0.7)
    rows = [line.split(",") for line in (samples / "labels.csv").read_text().splitlines()[1:]]
    _, gold, predicted, confidence = zip(*rows, strict=True)
    assert wsd.score_labels(gold, np.array(predicted), np.array(confidence, float)) == scores


def test_the_curve_of_one_label(wsd, samples):
    curve = wsd.score_labels(samples / "labels.csv", positive="adjective").confidence.curve
    assert [(point.precision, point.recall) for point in curve] == [(1, 0.5), (1, 1), (2 / 3, 1)]


def test_files_as_people_save_them(facade, samples, resave):
    assert facade.score_labels(resave(samples / "labels.csv", ",")) == facade.score_labels(
        samples / "labels.csv"
    )


@pytest.mark.parametrize(
    "file",
    [
        TextFile("l.csv", "PREDICTED;Gold;Confidence\ncafe\u0301 ;café;0,5\n1;2;25%\n"),
        TextFile(
            "l.jsonl",
            '{"gold":"café","predicted":"café","confidence":0.5}\n{"gold":2,"predicted":1,"confidence":0.25}',
        ),
    ],
)
def test_other_spellings(facade, file):
    assert facade.score_labels(file) == facade.score_labels(["café", 2], ["café", 1], [0.5, 0.25])


def test_doubtful_rows_are_named(wsd, problems_of):
    scores = wsd.score_labels(TextFile("l.csv", "gold,predicted\n\nyes,yes\nyes,\nyes,Yes\n"))
    assert problems_of(scores) == {"no_answer": [4], "similar_labels": [3, 5]}
    assert scores.accuracy == 1 / 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([TextFile("l", "gold,predicted\na,a\n,a\n")], "l, line 3: the gold label is empty"),
        ([TextFile("l", "gold,predicted,confidence\na,a,85\n")], "line 2: confidence '85'"),
        (
            [TextFile("l", "gold,predicted,confidence\na,a,1\na,a,\n")],
            "line 3: this answer has no confidence",
        ),
        ([TextFile("l", "gold,guess\na,a\n")], "naming 'gold', 'predicted'"),
        ([["a"], ["a", "b"]], "`predicted` has 2 items"),
        ([["a"], ["a"], [float("nan")]], "confidence"),
        ([[], []], "no labels"),
        ([["a"]], "`predicted`"),
    ],
)
def test_bad_input(wsd, arguments, message):
    with pytest.raises(InvalidInputError, match=message):
        wsd.score_labels(*arguments)


def test_command(cli, samples):
    assert "majority (other)      75.0" in cli("score", "labels", samples / "labels.csv").stdout
    assert (
        json.loads(cli("score", "labels", "-", "--json", input="gold\tpredicted\na\ta\n").stdout)["accuracy"]
        == 1
    )
    missing = cli("score", "labels", "absent.csv", check=False)
    assert (
        missing.returncode
        and missing.stderr == "wsd: error: cannot read absent.csv: No such file or directory\n"
    )
