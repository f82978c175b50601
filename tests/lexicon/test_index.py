"""Building, opening and sharing the index."""

import hashlib
import multiprocessing
import os
import shutil
import subprocess
import sys
import time
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest

from wsd_service import Settings, resources
from wsd_service.errors import UnavailableError
from wsd_service.lexicon import Lexicon
from wsd_service.lexicon.index import index_path
from wsd_service.lexicon.store import is_intact, write_store


def test_a_killed_build_then_two_first_starts_at_once(lexicon, tmp_path):
    settings = Settings.load()
    # As conda and uv leave files: linked, and writable by the group.
    wordnet = shutil.copytree(resources.corpus("wordnet", settings), tmp_path / "data/corpora/wordnet")
    (wordnet / "data.noun").chmod(0o664)
    (tmp_path / "link").hardlink_to(wordnet / "data.verb")
    home = tmp_path / "home"
    environment = {"WSD_HOME": str(home), "NLTK_DATA": str(tmp_path / "data"), "PYTHONHASHSEED": "7"}

    def start():
        command = [sys.executable, "-m", "wsd_service", "lookup", "bank"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            command, env=os.environ | environment, start_new_session=True, text=True, **pipes
        )

    with start() as killed:
        while not list(home.glob(".*partial*/corpora")) and killed.poll() is None:
            time.sleep(0.05)
        os.killpg(killed.pid, 9)
    assert not list(home.glob("*.index"))

    results = [process.communicate() for process in (start(), start())]
    assert all("08420278-n" in output for output, _ in results)
    assert sum("compiling" in messages for _, messages in results) == 1
    assert not list(home.glob(".*partial*"))
    # Byte for byte the same under another hash seed, so every order is stable.
    assert (home / index_path(settings).name).read_bytes() == index_path(settings).read_bytes()


def test_the_numberings_that_model_weights_depend_on(lexicon):
    keys = "\n".join(
        f"{lexicon.sense_key(s)} {lexicon.sense_synset[s]}" for s in range(0, lexicon.sense_total, 7)
    )
    assert hashlib.sha256(keys.encode()).hexdigest()[:16] == "b4e1859f12a05bcd"


def test_a_wordnet_that_cannot_be_read_is_one_clear_error(tmp_path, monkeypatch):
    wordnet = tmp_path / "corpora/wordnet"
    wordnet.mkdir(parents=True)
    shutil.copy(resources.corpus("wordnet", Settings.load()) / "index.sense", wordnet)
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    with pytest.raises(UnavailableError, match=r"No such file.*cntlist"):
        Lexicon.open(Settings(home=str(tmp_path / "home")))


def test_damage_is_noticed(tmp_path):
    path = tmp_path / "store"
    write_store(path, {"numbers": array("i", range(100))})
    whole = path.read_bytes()
    assert is_intact(path, thorough=True)
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        assert not is_intact(path)
    path.write_bytes(b"\xff" + whole[1:])
    assert not is_intact(path, thorough=True)


def test_a_lookup_imports_nothing_heavy(lexicon):
    program = (
        "import sys, wsd_service.cli.lookups; wsd = wsd_service.WSD(); "
        "wsd.senses('banks'); wsd.paths('dog.n.01'); "
        "print({'numpy', 'nltk', 'rich', 'requests', 'flask'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_threads_and_forks_get_right_answers_from_a_cold_cache(lexicon):
    words = lexicon.words()[::150]

    def look_up(source):
        return [
            [source.sense(s) for e in source.entries(word) for s in source.entry_senses(e)] for word in words
        ]

    expected = look_up(lexicon)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(look_up, [Lexicon.open(Settings.load())] * 8)) == [expected] * 8

    inherited = Lexicon.open(Settings.load())
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=lambda: os._exit(look_up(inherited) != expected)) for _ in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [worker.exitcode for worker in workers] == [0, 0]
