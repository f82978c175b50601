"""`wsd tag` in this process, where the model loads once, and as a process that a test can feed and kill."""

import json
import random
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from wsd_service.cli import main

SENTENCES = [
    "She sat on the bank of the river and ate an ice cream.",
    "He gave up smoking after the doctor had looked it up.",
    "The café in New York serves 🍩 and hot chocolate.",
    "Workers at the steel plant went on strike.",
    "It is in us, as it may be.",
    "A zorbling dog didn't bark at the mail carrier.",
]


@pytest.fixture
def tag(capfd, tmp_path, monkeypatch):
    """Run the command in an empty folder, with mfs unless told otherwise, and check its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WSD_METHOD", "mfs")

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main(["tag", *arguments])
        out, err = capfd.readouterr()
        assert stop.value.code == status, err
        return SimpleNamespace(out=out, err=err)

    return run


@pytest.fixture
def documents(tag):
    def run(*arguments, status=0):
        out = tag(*arguments, "--format", "jsonl", status=status).out
        return [json.loads(line) for line in out.split("\n")[:-1]]

    return run


@pytest.fixture(scope="session")
def prose():
    def make(characters, seed=0):
        choose, sentences = random.Random(seed).choice, []
        while characters > 0:
            sentences.append(choose(SENTENCES))
            characters -= len(sentences[-1]) + 1
        return " ".join(sentences)

    return make


@pytest.fixture(scope="session")
def corpus(prose):
    """Half a megabyte of lines: short ones, a bad one now and then, and one that has to be cut."""
    lines = [prose(150, seed).encode() if seed % 400 else b"caf\xe9" for seed in range(1, 2200)]
    lines[400] = prose(120_000).encode()
    return b"\n".join(lines)


@pytest.fixture(scope="session")
def piped():
    return ["-", "--unit", "line", "--method", "lesk"]


@pytest.fixture(scope="session")
def undisturbed(corpus, piped, tmp_path_factory):
    """The output and the rejects of one process that reads the corpus on stdin."""
    output = tmp_path_factory.mktemp("undisturbed") / "out.jsonl"
    assert Driver(output, piped).finish(corpus) == 3
    return output.read_bytes(), output.with_name("out.jsonl.rejects.jsonl").read_bytes()


@pytest.fixture
def driver(tmp_path, piped):
    started = []

    def start(*arguments, **options):
        started.append(Driver(tmp_path / "out.jsonl", [*piped, *arguments], **options))
        return started[-1]

    yield start
    for each in started:
        each.kill()


class Driver:
    """It gets only as far as it is fed, so a test decides where it is stopped."""

    def __init__(self, output, arguments, **options):
        self.output = output
        command = [sys.executable, "-m", "wsd_service", "tag", *arguments, "--output", output]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, **options)

    def feed(self, data, until_shards):
        self.process.stdin.write(data)
        self.process.stdin.flush()
        manifest = self.output.with_name("out.jsonl.manifest.json")
        deadline = time.monotonic() + 120
        while not manifest.exists() or len(json.loads(manifest.read_text())["shards"]) < until_shards:
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def finish(self, data):
        self.errors = self.process.communicate(data, timeout=300)[1].decode()
        assert "Traceback" not in self.errors, self.errors
        return self.process.returncode

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.finish(None)

    def files(self):
        return self.output.read_bytes(), self.output.with_name("out.jsonl.rejects.jsonl").read_bytes()
