"""Public data sets, fetched on demand from fixed addresses and checked against their hashes."""

import csv
import sys
from pathlib import Path
from typing import NamedTuple

from wsd_service.errors import UnavailableError
from wsd_service.resources.cache import announce, build_once, check_may_download, file_sha256
from wsd_service.settings import Settings

_TIMEOUT_SECONDS = 30


class Download(NamedTuple):
    file: str
    size: int
    sha256: str
    url: str
    licence: str

    @property
    def group(self) -> str:
        """The name under which `wsd data` knows this file and its companions."""
        return "gloss-corpus" if self.file.endswith(".xml.gz") else self.file.partition(".")[0]


def _read_table() -> dict[str, Download]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.reader(lines[1:], delimiter="\t")
    return {
        file: Download(file, int(size), sha256, url, licence) for file, size, sha256, url, licence in rows
    }


DOWNLOADS = _read_table()


def find_download(file_name: str, settings: Settings) -> Path | None:
    """The cached copy of a file in `DOWNLOADS`, if it is there and intact."""
    path = _cached(file_name, settings)
    return path if _is_intact(path) else None


def download(file_name: str, settings: Settings) -> Path:
    """The path of a file in `DOWNLOADS`, fetched first if the cache has no intact copy."""
    if found := find_download(file_name, settings):
        return found
    row, target = DOWNLOADS[file_name], _cached(file_name, settings)
    check_may_download(row.group, settings)

    def fetch(draft: Path) -> None:
        import pooch

        announce(f"fetching {row.file} ({row.size / 1e6:.1f} MB; licence: {row.licence})")
        pooch.get_logger().setLevel("WARNING")
        downloader = pooch.HTTPDownloader(progressbar=sys.stderr.isatty(), timeout=_TIMEOUT_SECONDS)
        try:
            pooch.retrieve(row.url, f"sha256:{row.sha256}", draft.name, draft.parent, downloader=downloader)
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"cannot fetch {row.url}: {error}. A copy got another way can be saved as {target}",
                "missing_data",
            ) from error
        draft.chmod(0o644)

    return build_once(target, fetch, _is_intact)


def _cached(file_name: str, settings: Settings) -> Path:
    return settings.cache / "downloads" / file_name


def _is_intact(path: Path) -> bool:
    return file_sha256(path) == DOWNLOADS[path.name].sha256
