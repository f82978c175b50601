"""The NLTK corpora that the package uses: found where NLTK would look, or fetched into the cache."""

import hashlib
import io
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from wsd_service.errors import UnavailableError
from wsd_service.resources import conda
from wsd_service.resources.cache import announce, check_may_download, heartbeat, install, workspace
from wsd_service.settings import Settings


class Corpus(NamedTuple):
    title: str
    marker: str  # a file that every good copy has
    sha256: str | None = None  # of the marker


CORPORA = {
    # Other builds also call themselves 3.0 but have other offsets, so the hash matters.
    "wordnet": Corpus(
        "WordNet 3.0", "index.sense", "68b3a468cddfd8e92134b9b0624339a02a1b837159243c297c5f138a3d618392"
    ),
    "wordnet_ic": Corpus("WordNet's information content", "ic-brown.dat"),
    "semcor": Corpus("SemCor 3.0", "brown1/tagfiles/br-a01.xml"),
}
_DAMAGED = (OSError, KeyError, zipfile.BadZipFile, zlib.error)


def corpus(name: str, settings: Settings) -> Path:
    """The folder of a corpus in `CORPORA`, fetched first if this machine has no good copy."""
    found = find_corpus(name, settings)
    if found and found.is_dir():
        return found
    target = _cached(name, settings)
    with workspace(settings.cache, "corpora") as scratch:
        if _is_good(name, target):
            return target
        if found:
            _adopt(name, found, scratch, settings)
        else:
            _fetch(name, scratch, settings)
    return target


def find_corpus(name: str, settings: Settings) -> Path | None:
    """A good copy that is already on this machine, as a folder or a zip file."""
    return next((copy for copy in _copies(name, settings) if _is_good(name, copy)), None)


def _cached(name: str, settings: Settings) -> Path:
    return settings.cache / "nltk_data" / "corpora" / name


def _copies(name: str, settings: Settings) -> Iterator[Path]:
    named = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    named_folders = [Path(root).expanduser().absolute() / "corpora" / name for root in named]
    yield from named_folders
    yield _cached(name, settings)
    import nltk  # Slow, so only when the usual places fail.

    for folder in (*named_folders, *(Path(root).absolute() / "corpora" / name for root in nltk.data.path)):
        yield from (folder, folder.with_suffix(".zip"))


def _is_good(name: str, copy: Path) -> bool:
    _, marker, sha256 = CORPORA[name]
    try:
        if copy.suffix == ".zip":
            with zipfile.ZipFile(copy) as archive:
                content = archive.read(f"{name}/{marker}")
        else:
            content = (copy / marker).read_bytes()
    except _DAMAGED:
        return False
    return sha256 in (None, hashlib.sha256(content).hexdigest())


def _fetch(name: str, scratch: Path, settings: Settings) -> None:
    rejected = [str(copy) for copy in dict.fromkeys(_copies(name, settings)) if copy.exists()]
    title = CORPORA[name].title
    reasons = [f"{', '.join(rejected)} is damaged or is not NLTK's {title}" if rejected else "no copy"]
    for source, fetch in (("nltk", _from_nltk), ("conda", _from_conda)):
        try:
            check_may_download(name, settings)
            if settings.data_source not in ("auto", source):
                raise UnavailableError(f"not tried, as WSD_DATA_SOURCE is {settings.data_source}")
            return fetch(name, scratch, settings)
        except UnavailableError as error:
            reasons.append(str(error))
    on_path, downloader, package = reasons
    attempts = (
        f"NLTK's downloader and conda-forge's nltk_data package were not tried: {package}"
        if downloader == package
        else f"NLTK's downloader: {downloader}. conda-forge's nltk_data package: {package}"
    )
    raise UnavailableError(
        f"cannot get {title}. NLTK's data path (set NLTK_DATA to a folder that holds corpora/{name} "
        f"or corpora/{name}.zip): {on_path}. {attempts}",
        "missing_data",
    )


def _from_nltk(name: str, scratch: Path, settings: Settings) -> None:
    from nltk.downloader import Downloader

    announce(f"fetching {CORPORA[name].title} with NLTK's downloader")
    folder = scratch / "nltk"
    try:
        with heartbeat(f"still fetching {name}"):
            Downloader().download(
                name, str(folder), quiet=True, raise_on_error=True, print_error_to=io.StringIO()
            )
    except (OSError, ValueError, SyntaxError) as error:  # the last: a login page in place of the index
        raise UnavailableError(str(error)) from error
    _adopt(name, folder / "corpora" / f"{name}.zip", scratch, settings)


def _from_conda(name: str, scratch: Path, settings: Settings) -> None:
    announce("the nltk_data package is about 500 MB; only the corpora that wsd uses are kept")
    prefix = conda.unpacked("nltk_data", scratch)
    folder = next(prefix.glob("*/nltk_data/corpora"), prefix)
    _adopt(name, folder / name, scratch, settings)
    # The package is too large to fetch again for the others.
    for other in CORPORA:
        if not find_corpus(other, settings):
            with suppress(UnavailableError):
                _adopt(other, folder / other, scratch, settings)


def _adopt(name: str, copy: Path, scratch: Path, settings: Settings) -> None:
    """Cache a folder or zip file as plain files that only their owner can write, as NLTK demands."""
    if not _is_good(name, copy):
        raise UnavailableError(f"its copy is damaged or is not {CORPORA[name].title}", "missing_data")
    draft = scratch / name
    if copy.is_dir():
        shutil.copytree(copy, draft, copy_function=shutil.copyfile)
    else:
        try:
            with zipfile.ZipFile(copy) as archive:
                members = [member for member in archive.namelist() if PurePosixPath(member).parts[0] == name]
                archive.extractall(scratch, members)
        except (zipfile.BadZipFile, zlib.error) as error:
            raise UnavailableError(f"{copy} is damaged: {error}", "missing_data") from error
    target = _cached(name, settings)
    target.parent.mkdir(parents=True, exist_ok=True)
    for path in (target.parent.parent, target.parent, draft, *draft.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    install(draft, target)
