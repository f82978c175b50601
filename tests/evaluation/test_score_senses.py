import json

import msgspec
import pytest

from wsd_service.errors import InvalidInputError
from wsd_service.files import TextFile

MONEY, RIVER = "bank%1:14:00::", "bank%1:17:01::"


@pytest.mark.parametrize(
    ("system", "f1", "answered"),
    [
        ("first-sense", 65.2, 7253),
        ("semcor-mfs", 64.8, 7031),
        ("glossbert", 76.9, 7253),
        ("bem", 79.0, 7253),
        ("esc", 80.7, 7251),
    ],
)
def test_published_outputs(facade, shared_data, system, f1, answered):
    gold = shared_data / "raganato/ALL/ALL.gold.key.txt"
    scores = facade.score_senses(gold, shared_data / f"system-outputs/{system}.key")
    assert (round(100 * scores.f1, 1), scores.answered, scores.problems) == (f1, answered, [])
    assert round(100 * scores.mfs.f1, 1) == 65.2
    assert scores.by_dataset["without_semeval2007"].instances == 7253 - 455
    for parts in (scores.by_pos, scores.by_senses, scores.by_rank):
        assert sum(part.correct for part in parts.values()) == scores.correct


def test_the_standard_rule(wsd, samples):
    scores = wsd.score_senses(
        samples / "tiny.gold.key.txt", samples / "tiny.system.key", data=samples / "tiny.data.xml"
    )
    assert (scores.precision, scores.recall) == pytest.approx((2.5 / 3, 2.5 / 4))
    assert (scores.by_rank["not_first"].f1, scores.mfs.f1) == (1, 0.75)
    assert [(each.lemma, each.lost) for each in scores.costly_lemmas] == [
        ("interest rate", 1),
        ("raise", 0.5),
    ]
    assert scores.confidence.at_precision.threshold == 0.8
    assert [error.sentence[error.start : error.end] for error in scores.errors] == ["raise", "interest rates"]
    assert scores.errors[0].sentence == "The bank didn't raise its interest rates."


def test_against_another_system(wsd):
    gold = {str(number): [MONEY] for number in range(40)}
    scores = wsd.score_senses(gold, gold, {id: MONEY if int(id) < 20 else RIVER for id in gold})
    assert (scores.f1, scores.against.f1, scores.vs_against.delta, scores.vs_mfs.delta) == (1, 0.5, 0.5, 1)
    assert 0.3 < scores.vs_against.ci95[0] < 0.5 < scores.vs_against.ci95[1] < 0.7


def test_files_as_people_save_them(facade, samples, resave):
    files = samples / "tiny.gold.key.txt", samples / "tiny.system.key"
    resaved = facade.score_senses(*(resave(file, " ") for file in files))
    assert msgspec.structs.replace(resaved, problems=[]) == facade.score_senses(*files)


def test_a_spreadsheet_of_keys(facade):
    predicted = TextFile("p.csv", f'ID,Key,Confidence\n"a1","{MONEY.upper()}",0.75\na2;{RIVER};0,25\n')
    scores = facade.score_senses({"a1": MONEY, "a2": MONEY}, predicted)
    assert [(point.threshold, point.precision) for point in scores.confidence.curve] == [
        (0.75, 1),
        (0.25, 0.5),
    ]


def test_faults_are_counted_and_named(wsd, problems_of):
    predicted = TextFile("p.key", f"a {MONEY}\na {RIVER}\nz {MONEY}\nb bank%1:14:99::\nc\n")
    scores = wsd.score_senses(dict.fromkeys("abc", MONEY), predicted)
    assert problems_of(scores) == {
        "duplicate_id": [2],
        "unknown_id": [3],
        "unknown_key": [4],
        "no_answer": [5],
    }
    assert (scores.correct, scores.answered) == (0.5, 2)


def test_keys_of_another_inventory_are_compared_as_written(facade):
    assert facade.score_senses(TextFile("g", "a 1\nb 2 3\n"), TextFile("p", "a 2\nb 3\n")).f1 == 0.5


@pytest.mark.parametrize(
    ("gold", "message"),
    [
        (f"t1 {MONEY}\nt2\n", "g, line 2"),
        (f"t1\nt2 {MONEY}\n", "g, line 1"),
        (f"t1 {MONEY}\nt2 bank\n", "g, line 2"),
        ("", "no keys"),
    ],
)
def test_broken_gold(wsd, gold, message):
    with pytest.raises(InvalidInputError, match=message):
        wsd.score_senses(TextFile("g", gold), {})


def test_command(cli, facade, samples, tmp_path):
    gold, system, other = samples / "tiny.gold.key.txt", samples / "tiny.system.key", tmp_path / "other.key"
    other.write_text(f"stray {MONEY}\n")
    result = cli("score", "senses", gold, system, "--against", other, "--json")
    assert json.loads(result.stdout) == json.loads(
        msgspec.json.encode(facade.score_senses(gold, system, other))
    )
    assert "line 1: 'stray'" in result.stderr
    assert (
        "tiny.system.key minus other.key  +71.4"
        in cli("score", "senses", gold, system, "--against", other).stdout
    )
