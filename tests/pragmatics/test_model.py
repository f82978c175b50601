import functools
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wsd_service import Settings
from wsd_service.errors import UnavailableError
from wsd_service.pragmatics import model


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Where to write the wheel that a server on loopback offers in the makers' place."""
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(model, "WHEEL_URL", f"http://127.0.0.1:{server.server_port}/model.whl")
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    yield tmp_path / "model.whl"
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="module")
def real_model():
    return model.model(Settings.load())


@pytest.fixture
def fresh(tmp_path):
    return Settings(home=str(tmp_path / "home"), data_source="nltk")


def test_the_makers_wheel_is_unpacked_once(real_model, release, fresh):
    with zipfile.ZipFile(release, "w") as wheel:
        for path in real_model.rglob("*"):
            wheel.write(path, f"en_core_web_sm/{path.relative_to(real_model.parent)}")
    assert model.find_model(fresh) is None
    folder = model.model(fresh)
    release.unlink()
    assert (folder / "config.cfg").is_file()
    assert model.model(fresh) == folder


def test_other_weights_are_refused(release, fresh):
    with zipfile.ZipFile(release, "w") as wheel:
        for name in ("tok2vec", "tagger", "parser"):
            wheel.writestr(f"en_core_web_sm/en_core_web_sm-3.8.0/{name}/model", "other")
    with pytest.raises(UnavailableError, match="not the expected"):
        model.model(fresh)
    assert model.find_model(fresh) is None


def test_a_failed_download_names_its_cause(release, fresh):
    with pytest.raises(UnavailableError, match="404"):
        model.model(fresh)


def test_a_running_server_never_downloads(release, tmp_path):
    with pytest.raises(UnavailableError, match="wsd data fetch spacy"):
        model.model(Settings(home=str(tmp_path), offline=True))
