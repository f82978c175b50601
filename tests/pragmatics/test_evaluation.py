import json
from itertools import islice

import pytest

from wsd_service.pragmatics import evaluation


def nope_line(sentence, reference, kind="clefts", label="E", form="original"):
    about = {"target_sentence": sentence, "trigger_type": kind, "type": form}
    return json.dumps({"hypothesis": reference, "label": label, "metadata": about})


def test_the_command_scores_known_values(cli, tmp_path):
    lines = [
        nope_line("It was Henry that kissed Rosie.", "Someone kissed Rosie."),
        nope_line("Dogs don't bark.", "Something barks.", form="negated"),
        nope_line("It was Ann who sang.", "Nobody agreed with this one.", label="N"),
        nope_line("Ann said that it rained.", "It rained.", kind="clause_embedding_predicates"),
    ]
    (tmp_path / "nope.jsonl").write_text("\n".join(lines))
    row, _ = json.loads(cli("evaluate-presuppositions", "--nope", tmp_path / "nope.jsonl", "--json").stdout)[
        "NOPE"
    ]
    assert (row["sentences"], row["found"], row["f1"]) == (2, {"affirmative": 1, "negated": 0}, 0.5)
    assert row["copy_f1"] == pytest.approx((2 / 3 + 1 / 2) / 2)


def test_a_bad_line_is_named(cli, tmp_path):
    (tmp_path / "nope.jsonl").write_text('{"label": "E"}\n')
    result = cli("evaluate-presuppositions", "--nope", tmp_path / "nope.jsonl", check=False)
    assert result.returncode == 1 and "line 1" in result.stderr


def test_nope(facade, lexicon, shared_data):
    items = evaluation.read_nope(shared_data / "nope" / "dev.jsonl")
    *classes, total, _ = evaluation.evaluate(items, facade.presuppositions, lexicon)
    assert all(share >= 0.8 for row in classes for share in row.found.values())
    assert total.f1 > total.copy_f1 + 0.2


def test_imppres(facade, lexicon, shared_data):
    items = islice(evaluation.read_imppres(shared_data / "imppres"), 0, None, 7)
    *_, total, _ = evaluation.evaluate(items, facade.presuppositions, lexicon)
    assert len(total.found) == 5 and min(total.found.values()) >= 0.85
