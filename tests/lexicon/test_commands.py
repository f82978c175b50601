import json

import pytest
import requests


@pytest.mark.parametrize(
    ("command", "route"),
    [
        ("lookup bank --pos noun", "senses?word=bank&pos=n"),
        ("lookup qqqq", "senses?word=qqqq"),
        ("lookup was --mfs", "mfs?word=was"),
        ("lookup dog.n.01", "synsets/dog.n.01"),
        ("lookup dog.n.01 --tree", "synsets/dog.n.01/paths"),
        ("lookup einstein --relation hypernyms --depth all", "synsets/einstein.n.01/hypernyms?depth=all"),
        (
            "lookup tree.n.01 --relation parts --depth 2",
            "synsets/tree.n.01/related?relation=part_meronym&depth=2",
        ),
        ("search ban --limit 3", "search?prefix=ban&limit=3"),
        ("search bnak --fuzzy --limit 2", "suggest?word=bnak&limit=2"),
        ("words dog.n.01 --mfs-only", "synsets/dog.n.01/words?mfs_only=true"),
        ("similarity dog cat --measure wup", "similarity?a=dog&b=cat&measure=wup"),
        ("similarity dog.n.01 cat.n.01 --common", "lowest-common-hypernyms?a=dog.n.01&b=cat.n.01"),
    ],
)
def test_json_is_the_routes_object(cli, server_url, command, route):
    answer = requests.get(f"{server_url}/v1/{route}", timeout=30)
    assert json.loads(cli(*command.split(), "--json").stdout) == answer.json()


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("lookup gave up", "give up  v"),
        ("lookup dog.n.01", "canine.n.02, domestic_animal.n.01"),
        ("lookup dog.n.01 --tree", "├─ puppy.n.01"),
        ("lookup big --pos a --relation antonym", "big → little"),
        ("words dog.n.01", "\npoodle\n"),
        ("similarity dog.n.01 cat.n.01", "dog.n.01 → canine.n.02 → carnivore.n.01"),
    ],
)
def test_tables(cli, command, shown):
    assert shown in cli(*command.split()).stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("lookup elefant", "did you mean"),
        ("lookup dog.n.0", "WordNet 3.0 has no synset"),
        ("lookup dog --depth 0", "--depth"),
        ("similarity dog", "give either A and B"),
    ],
)
def test_errors_are_one_line(cli, command, message):
    result = cli(*command.split(), check=False)
    assert (result.returncode > 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert message in result.stderr


def test_pairs_from_a_file(cli, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text("\ufeffWord 1;Word 2\r\ncar;automobile\r\n\r\ndog.n.01;run.v.01\r\n", encoding="utf-8")
    assert json.loads(cli("similarity", "--pairs", file, "--json").stdout) == {"scores": [1, None]}
    file.write_text("a,b\ncar,bus\n\ndog.n.99,cat\n")
    assert (
        "pairs.csv, line 4: WordNet 3.0 has no synset"
        in cli("similarity", "--pairs", file, check=False).stderr
    )
    file.write_text("a,b\ncar,\n")
    assert "line 2: a pair needs both" in cli("similarity", "--pairs", file, check=False).stderr
