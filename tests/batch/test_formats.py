"""Every input format to every output format."""

import csv
import gzip
import io
import json
from pathlib import Path

import msgspec
import pytest

from wsd_service.files import TextFile, strict
from wsd_service.files.conllu import FORM, MISC, read_conllu

TEXT = "The children ate ice cream ."
CONLLU = (
    "# sent_id = a\n"
    "1\tThe\tthe\tDET\tDT\t_\t2\tdet\t_\t_\n"
    "2\tchildren\tchild\tNOUN\tNNS\t_\t3\tnsubj\t_\tGloss=kids\n"
    "3\tate\teat\tVERB\tVBD\t_\t0\troot\t_\t_\n"
    "3.1\tate\teat\tVERB\tVBD\t_\t_\t_\t0:root\t_\n"
    "4-5\ticecream\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "4\tice\tice\tNOUN\tNN\t_\t5\tcompound\t_\t_\n"
    "5\tcream\tcream\tNOUN\tNN\t_\t3\tobj\t_\t_\n"
    "6\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_\n\n"
)
INPUTS = {
    "a.txt": TEXT + "\n",
    "a.jsonl": json.dumps({"id": "a", "text": TEXT, "other": [1]}) + "\n",
    "tokens.jsonl": json.dumps({"id": "a", "tokens": TEXT.split()}) + "\n",
    "a.csv": f"id,text\na,{TEXT}\n",
    "saved.CSV": f"\ufeffMy texts\r\n\r\nID;Text\r\n;\r\na;{TEXT}\r\n",
    "a.tsv": f"text\tid\n{TEXT}\ta\n",
    "a.conllu": CONLLU,
}
KEYS = ["child%1:18:00::", "eat%2:34:00::", "ice_cream%1:13:00::"]


def rows(text, delimiter="\t"):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


def conllu_words(text):
    sentences = strict(read_conllu(TextFile("out", text)))
    words = [cells for each in sentences for cells in each.value.words]
    return [(w[FORM], dict(note.split("=") for note in w[MISC].split("|") if note != "_")) for w in words]


READ_KEYS = {
    "jsonl": lambda text: [word["sense"]["key"] for word in json.loads(text)["words"]],
    "tsv": lambda text: [row["sense_key"] for row in rows(text)],
    "csv": lambda text: [row["sense_key"] for row in rows(text, ",")],
    "conllu": lambda text: [notes["Sense"] for _, notes in conllu_words(text) if "Sense" in notes],
}


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize("output", READ_KEYS)
def test_every_input_gives_the_same_senses_in_every_output(tag, name, output):
    Path(name).write_bytes(INPUTS[name].encode())
    Path(f"{name}.gz").write_bytes(gzip.compress(INPUTS[name].encode()))
    assert READ_KEYS[output](tag(name, "--format", output).out) == KEYS
    tag(f"{name}.gz", "--output", f"out.{output}.gz")
    assert READ_KEYS[output](gzip.decompress(Path(f"out.{output}.gz").read_bytes()).decode()) == KEYS


def test_the_default_is_a_table(tag):
    header, _, *lines = tag("--text", "A dog saw a zorbling.").out.splitlines()
    assert header.split() == ["word", "span", "lemma", "pos", "synset", "confidence", "definition"]
    assert lines[0].split()[:5] == ["dog", "2-5", "dog", "n", "dog.n.01"]
    assert lines[-1].endswith("(unknown word)")


def test_a_json_line_is_the_document_of_the_api(documents, facade):
    text = "  She sat on the bank.\r\n\r\nHe looked it up 🙂 today. "
    options = {"method": "lesk", "top_k": 2, "min_confidence": 0.5, "explain": True}
    flags = ["--method=lesk", "--top-k=2", "--min-confidence=0.5", "--explain"]
    expected = json.loads(msgspec.json.encode(facade.disambiguate(text, **options)))
    assert documents("--text", text, *flags) == [expected]


def test_stdin_is_the_default_input(cli):
    result = cli("tag", "--json", "--method", "mfs", input="A dog.\n\n\nA cat.\n")
    assert [json.loads(line)["id"] for line in result.stdout.splitlines()] == ["stdin:1", "stdin:4"]
    assert result.stderr == ""


def test_ids_and_fields(documents):
    records = [{"key": 2**70, "body": "A dog."}, {"body": ""}, {"key": 0, "body": "A cat.", "text": "No."}]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = documents("a.jsonl", "--field", "body", "--id-field", "key")
    assert [(each["id"], [word["text"] for word in each["words"]]) for each in found] == [
        (2**70, ["dog"]),
        ("a.jsonl:2", []),
        (0, ["cat"]),
    ]


def test_folders_are_read_in_order_without_their_own_output(tag):
    for name in ("c/b.txt", "c/a/z.txt", "c/.hidden.txt", "c/picture.png"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("A dog.")
    for _ in range(2):
        assert "picture.png" in tag("c", "--output", "c/out.tsv").err
        assert [row["id"] for row in rows(Path("c/out.tsv").read_text())] == ["c/a/z.txt:1", "c/b.txt:1"]


def test_conllu_keeps_every_line_and_can_be_tagged_again(tag):
    Path("a.conllu").write_text(CONLLU)
    out = tag("a.conllu", "--format", "conllu").out
    assert [line.split("\t")[:MISC] for line in out.split("\n")] == [
        line.split("\t")[:MISC] for line in CONLLU.split("\n")
    ]
    notes = dict(conllu_words(out))
    assert (notes["children"]["Gloss"], notes["ice"]["SenseTokens"], notes["cream"]) == ("kids", "4,5", {})
    Path("b.conllu").write_text(out)
    assert tag("b.conllu", "--format", "conllu").out == out


@pytest.mark.parametrize(("output", "delimiter"), [("tsv", "\t"), ("csv", ",")])
def test_no_cell_is_a_formula(tag, output, delimiter):
    ids = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", '"=1', "a\t=1", "a\n=1", "a,=1"]
    records = [{"id": id, "tokens": ["=cmd|a"], "targets": [{"token": 0}]} for id in ids]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    out = tag("a.jsonl", "--format", output).out
    found = rows(out, delimiter)
    assert len(found) == len(ids) == out.count("\n") - 1
    assert (found[0]["id"], found[0]["text"]) == ("'=1+1", "'=cmd|a")
    assert not [cell for row in found for cell in row.values() if cell.strip().startswith(tuple("=+-@"))]


def test_bad_records_go_to_the_rejects_and_the_rest_is_tagged(tag):
    bad = [b"{broken", b"[1]", b'{"text": 5}', b'{"body": "x"}', b'{"text": "\\ud800"}', b'{"text": "\xff"}']
    bad += [b'{"text": "a", "targets": [{"start": 5, "end": 9}]}', b"[" * 100_000, b'{"tokens": [1]}']
    Path("a.jsonl").write_bytes(b"\n".join([b'{"text": "A dog."}', *bad, b'{"text": "A cat."}']))
    assert "out.tsv.rejects.jsonl" in tag("a.jsonl", "--output", "out.tsv", status=3).err
    assert [row["text"] for row in rows(Path("out.tsv").read_text())] == ["dog", "cat"]
    rejects = [json.loads(line) for line in Path("out.tsv.rejects.jsonl").read_text().splitlines()]
    assert [each["line"] for each in rejects] == list(range(2, 2 + len(bad)))
    assert all(each["file"] == "a.jsonl" and each["reason"] and each["text"] for each in rejects)
    assert "a.jsonl, line 5: no field 'text'" in tag("a.jsonl", status=3).err


def test_a_broken_sentence_or_file_costs_only_itself(tag, documents, prose):
    Path("a.conllu").write_text(CONLLU.replace("\tVBD\t_\t0", "") + CONLLU.replace("= a", "= b"))
    Path("cut.txt.gz").write_bytes(gzip.compress(prose(70_000).encode())[:-20])
    Path("latin.txt").write_bytes(b"A dog.\nA caf\xe9.\n\nA cat.")
    found = documents("a.conllu", "cut.txt.gz", "latin.txt", status=3)
    assert [each["id"] for each in found] == ["b", "cut.txt.gz:1", "latin.txt:4"]
    errors = tag("a.conllu", "latin.txt", status=3).err
    assert "a.conllu, line 4: expected" in errors
    assert "latin.txt, line 2: this is not UTF-8" in errors


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["The dog barks"], 1, "--text"),
        (["a.csv"], 1, "--field names the column"),
        (["a.csv", "--method", "best"], 1, "unknown method"),
        (["a.csv", "--text", "x"], 2, "not both"),
        (["a.csv", "--workers", "2", "--scheduler", "x"], 2, "not both"),
        (["--field", "body"], 2, "--input-format"),
    ],
)
def test_a_wrong_command_says_why_and_leaves_nothing(tag, arguments, status, message):
    Path("a.csv").write_text("body\nA dog.\n")
    assert message in tag(*arguments, "--output", "out.jsonl", status=status).err
    assert [each.name for each in Path().iterdir()] == ["a.csv"]


def test_progress_goes_to_stderr(tag):
    Path("a.txt").write_text(TEXT)
    result = tag("a.txt", "--progress")
    assert "100%" in result.err
    assert result.out == tag("a.txt").out
