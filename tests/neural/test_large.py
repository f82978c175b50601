import sys
from importlib.util import find_spec

import pytest

from wsd_service import WSD, Settings
from wsd_service.disambiguation.neural.large import fetch_large
from wsd_service.errors import UnavailableError

needs_extra = pytest.mark.skipif(find_spec("onnx") is None, reason="needs the extra large")


def test_without_the_extra_the_error_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(UnavailableError, match="WSD_EXTRAS=large scripts/run"):
        WSD().disambiguate("A fine day.", method="large")


@needs_extra
def test_another_encoder_is_refused(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(UnavailableError, match="all-mpnet-base-v2"):
        fetch_large(Settings.load(home=str(tmp_path / "home"), large_encoder=str(tmp_path)))


@needs_extra
def test_a_server_downloads_nothing_for_a_request(tmp_path):
    with pytest.raises(UnavailableError, match="wsd data fetch large"):
        fetch_large(Settings.load(home=str(tmp_path), offline=True))


@needs_extra
def test_accuracy_on_the_tuning_set(facade, shared_data):
    report = facade.evaluate(shared_data / "raganato/semeval2007/semeval2007.data.xml", ["large"])
    assert report.systems["large"].f1 > report.systems["mfs"].f1 + 0.16
