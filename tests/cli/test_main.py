"""What all commands share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from wsd_service.cli.output import print_table

WSD = [sys.executable, "-m", "wsd_service"]


def test_help_lists_every_command(cli):
    listed = cli("--help").stdout
    for name in ("serve", "lookup", "tag", "evaluate", "score", "data", "link", "presuppositions"):
        assert f"\n  {name} " in listed


def test_json_is_the_routes_object(cli, facade):
    assert json.loads(cli("info", "--json").stdout)["methods"] == facade.info().methods


@pytest.mark.parametrize(
    ("arguments", "env", "named"),
    [
        (["frobnicate"], {}, "frobnicate"),
        (["serve", "--port", "many"], {}, "--port"),
        (["serve", "--entries", "missing.csv"], {}, "missing.csv"),
        (["serve", "--port", "0", "--method", "magic"], {}, "magic"),
        (["lookup", "bank", "--pos", "two\nlines"], {}, "lines"),
        (["info"], {"WSD_MAX_DOCUMENTS": "lots"}, "WSD_MAX_DOCUMENTS"),
    ],
)
def test_an_error_is_one_line(cli, arguments, env, named):
    result = cli(*arguments, env=env, check=False)
    assert result.returncode
    assert not result.stdout
    assert result.stderr.count("\n") == 1
    assert named in result.stderr


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*WSD, "info"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*WSD, "info"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "wsd: error: No space left on device\n")


@pytest.mark.usefixtures("lexicon")
def test_a_lookup_imports_nothing_heavy(cli):
    report = cli("lookup", "bank", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "msgspec" in imported
    assert not imported & {"numpy", "nltk", "flask", "requests", "scipy", "onnxruntime"}


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    command = [sys.executable, "-c", "import wsd_service, onnxruntime"]
    subprocess.run(command, env=environment | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())


def test_text_in_a_table_stays_text(capsys):
    print_table(("word", "score"), [("[bold]a\x1b[2J\nb", 0.5), ("c", None)])
    assert capsys.readouterr().out.splitlines()[2:] == ["[bold]a\ufffd[2J b  0.500", "c"]


def test_a_terminal_gets_the_widest_column_wrapped(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    print_table(("id", "definition"), [("1", "word " * 20)])
    lines = capsys.readouterr().out.splitlines()[2:]
    assert max(map(len, lines)) <= 40
    assert " ".join(lines).split() == ["1", *["word"] * 20]
