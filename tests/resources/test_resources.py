"""Finding and fetching data. Every source here is a folder, a stand-in program or a loopback server."""

import hashlib
import json
import shutil
import stat
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nltk
import pytest
from nltk.downloader import Downloader

from wsd_service import Settings, resources
from wsd_service.errors import UnavailableError
from wsd_service.resources.downloads import Download


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """A folder of corpora, each cut down to the file by which it is recognised."""
    folder = tmp_path_factory.mktemp("package") / "corpora"
    for name, corpus in resources.CORPORA.items():
        (folder / name / corpus.marker).parent.mkdir(parents=True)
        (folder / name / corpus.marker).write_text("stand-in")
    shutil.copy(resources.corpus("wordnet", Settings.load()) / "index.sense", folder / "wordnet")
    return folder


@pytest.fixture
def site(tmp_path):
    """A loopback server for a folder."""
    folder = tmp_path / "site"
    folder.mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def bare(package, site, tmp_path, monkeypatch):
    """Settings for a machine with no data, no conda, and nothing at NLTK's address."""
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk_data"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(Downloader, "DEFAULT_URL", f"{site[1]}/index.xml")
    return partial(Settings, home=str(tmp_path / "home"))


def install_conda(tmp_path, body):
    program = tmp_path / "bin/micromamba"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\nimport os, shutil, sys\n{body}\n")
    program.chmod(0o755)


def files_under(folder):
    return sorted(p.name for p in folder.rglob("*") if p.is_file() and p.suffix != ".lock")


def test_a_folder_on_nltks_path_is_used_where_it_is(bare, package, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(package.parent)])
    assert resources.corpus("wordnet", bare(data_source="none")) == package / "wordnet"


def test_a_zip_is_unpacked_into_the_cache(bare, package, tmp_path):
    shutil.make_archive(tmp_path / "nltk_data/corpora/wordnet", "zip", package, "wordnet")
    folder = resources.corpus("wordnet", bare(data_source="none"))
    assert folder.is_relative_to(tmp_path / "home")
    assert files_under(folder) == ["index.sense"]


def test_another_wordnet_is_refused_and_one_error_names_all_three_routes(bare, tmp_path):
    other = tmp_path / "nltk_data/corpora/wordnet"
    other.mkdir(parents=True)
    (other / "index.sense").write_text("dog%1:05:00:: 02086723 1 42\n")
    with pytest.raises(UnavailableError) as error:
        resources.corpus("wordnet", bare())
    for part in (f"{other} is damaged or is not", "NLTK_DATA", "NLTK's downloader: ", "none of micromamba"):
        assert part in str(error.value)
    assert files_under(tmp_path / "home") == []


def test_nltks_downloader(bare, package, monkeypatch):
    # The real downloader refuses loopback addresses, so this stands in for its one call.
    def download(self, name, folder, **options):
        shutil.make_archive(f"{folder}/corpora/{name}", "zip", package, name)

    monkeypatch.setattr(Downloader, "download", download)
    assert files_under(resources.corpus("wordnet", bare(data_source="nltk"))) == ["index.sense"]


def test_one_conda_download_yields_every_corpus_and_leaves_nothing_else(bare, package, tmp_path):
    install_conda(
        tmp_path,
        f"prefix = sys.argv[sys.argv.index('--prefix') + 1]\n"
        f"shutil.copytree({str(package)!r}, prefix + '/lib/nltk_data/corpora')\n"
        f"shutil.copytree({str(package)!r}, os.environ['CONDA_PKGS_DIRS'])\n"
        f"os.chmod(prefix + '/lib/nltk_data/corpora/wordnet/index.sense', 0o664)",
    )
    wordnet = resources.corpus("wordnet", bare())
    assert stat.S_IMODE((wordnet / "index.sense").stat().st_mode) == 0o644
    assert files_under(tmp_path / "home") == ["br-a01.xml", "ic-brown.dat", "index.sense"]
    assert resources.corpus("semcor", bare(offline=True)) == wordnet.with_name("semcor")


def test_condas_own_message_is_passed_on(bare, tmp_path):
    install_conda(tmp_path, "sys.exit('no route to the mirror')")
    with pytest.raises(UnavailableError, match="micromamba failed: no route to the mirror"):
        resources.corpus("wordnet", bare(data_source="conda"))


@pytest.mark.parametrize("fields", [{"offline": True}, {"data_source": "none"}])
def test_nothing_is_downloaded_when_that_is_forbidden(bare, data_set, fields):
    with pytest.raises(UnavailableError, match="wsd data fetch wordnet_ic"):
        resources.corpus("wordnet_ic", bare(**fields))
    with pytest.raises(UnavailableError, match="wsd data fetch tiny"):
        resources.download(data_set.name, bare(**fields))


def test_a_cache_that_cannot_be_written(bare, tmp_path):
    (tmp_path / "home").write_text("a file, not a folder")
    with pytest.raises(UnavailableError, match="WSD_HOME"):
        resources.corpus("wordnet", bare())


@pytest.fixture
def data_set(site, monkeypatch):
    folder, url = site
    file = folder / "tiny.data.xml"
    file.write_bytes(b"<corpus/>")
    row = Download(file.name, 9, hashlib.sha256(b"<corpus/>").hexdigest(), f"{url}/{file.name}", "CC0")
    monkeypatch.setitem(resources.DOWNLOADS, file.name, row)
    return file


def test_a_download_is_cached_and_mended(bare, data_set):
    path = resources.download(data_set.name, bare())
    assert resources.download(data_set.name, bare(offline=True)) == path
    path.write_bytes(b"<corp")
    assert resources.download(data_set.name, bare()).read_bytes() == b"<corpus/>"


@pytest.mark.parametrize(
    ("spoil", "message"), [(lambda f: f.write_text("x"), "SHA256"), (lambda f: f.unlink(), "404")]
)
def test_a_bad_download_leaves_nothing(bare, data_set, tmp_path, spoil, message):
    spoil(data_set)
    with pytest.raises(UnavailableError, match=message):
        resources.download(data_set.name, bare())
    assert files_under(tmp_path / "home") == []


def test_the_shipped_hashes_match_the_public_files(shared_data):
    files = [path for path in shared_data.rglob("*") if path.name in resources.DOWNLOADS]
    assert len(files) >= 12
    for path in files:
        assert hashlib.sha256(path.read_bytes()).hexdigest() == resources.DOWNLOADS[path.name].sha256, path


def test_data_commands(cli, lexicon, tmp_path):
    def status(**env):
        return {
            i["name"]: i["path"] for i in json.loads(cli("data", "status", "--json", env=env).stdout)["data"]
        }

    assert "ready" in cli("data", "fetch", "WordNet", env={"WSD_DATA_SOURCE": "none"}).stderr
    assert status()["wordnet"].endswith(".index")
    empty = status(WSD_HOME=str(tmp_path))
    assert (empty["wordnet"], empty["ALL"], empty["gloss-corpus"]) == (None, None, None)
    assert list(tmp_path.iterdir()) == []
    assert "the names are wordnet, " in cli("data", "fetch", "wordnt", check=False).stderr
