"""spaCy's English model: found as an installed package, or fetched into the cache. Imports no spaCy."""

import hashlib
import shutil
import zipfile
from importlib.util import find_spec
from pathlib import Path

from wsd_service.errors import UnavailableError
from wsd_service.resources import announce, build_once, check_may_download, conda
from wsd_service.settings import Settings

_PACKAGE, _VERSION = "en_core_web_sm", "3.8.0"
_FOLDER = f"{_PACKAGE}-{_VERSION}"
WHEEL_URL = (
    f"https://github.com/explosion/spacy-models/releases/download/{_FOLDER}/{_FOLDER}-py3-none-any.whl"
)
_WEIGHTS = ("tok2vec/model", "tagger/model", "parser/model")
_WEIGHTS_SHA256 = "34152f40dc40fd57cce229f9fb5883efbcda51ed04b81ff943d32f61580b9fe0"
_TIMEOUT_SECONDS = 30


def find_model(settings: Settings) -> Path | None:
    """A good copy that is already on this machine."""
    spec = find_spec(_PACKAGE)
    installed = [Path(spec.origin).with_name(_FOLDER)] if spec and spec.origin else []
    return next(filter(_is_good, (*installed, settings.cache / "spacy" / _FOLDER)), None)


def model(settings: Settings) -> Path:
    """The model's folder, fetched first from its makers or from conda-forge if this machine has none."""
    if found := find_model(settings):
        return found
    check_may_download("spacy", settings)
    sources = {"its makers": _from_makers, "conda-forge": _from_conda}
    if settings.data_source != "auto":
        del sources["its makers" if settings.data_source == "conda" else "conda-forge"]

    def fetch(draft: Path) -> None:
        reasons = []
        for name, source in sources.items():
            try:
                copy = next(filter(_is_good, source(draft.parent).rglob(_FOLDER)), None)
                if copy:
                    shutil.copytree(copy, draft, copy_function=shutil.copyfile)
                    return
                reasons.append(f"From {name}: the weights are not the expected ones.")
            except UnavailableError as error:
                reasons.append(f"From {name}: {error}.")
        raise UnavailableError(
            f"cannot get spaCy's model {_FOLDER}. {' '.join(reasons)} "
            f"An installed {_PACKAGE} {_VERSION} package would do as well",
            "missing_data",
        )

    return build_once(settings.cache / "spacy" / _FOLDER, fetch, _is_good)


def _from_makers(scratch: Path) -> Path:
    import pooch

    announce(f"fetching {_FOLDER} (13 MB; licence: MIT)")
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    try:
        pooch.retrieve(WHEEL_URL, None, "model.whl", scratch, pooch.Unzip(extract_dir="wheel"), downloader)
    except (OSError, zipfile.BadZipFile) as error:
        raise UnavailableError(str(error)) from error
    return scratch / "wheel"


def _from_conda(scratch: Path) -> Path:
    return conda.unpacked(f"spacy-model-{_PACKAGE}={_VERSION}", scratch)


def _is_good(folder: Path) -> bool:
    try:
        weights = b"".join((folder / name).read_bytes() for name in _WEIGHTS)
    except OSError:
        return False
    return hashlib.sha256(weights).hexdigest() == _WEIGHTS_SHA256
