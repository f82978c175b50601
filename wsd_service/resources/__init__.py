"""Finding, fetching and verifying the data that the package does not ship."""

from wsd_service.resources.cache import announce, build_once, check_may_download, run_apart
from wsd_service.resources.corpora import CORPORA, corpus, find_corpus
from wsd_service.resources.downloads import DOWNLOADS, download, find_download

__all__ = [
    "CORPORA",
    "DOWNLOADS",
    "announce",
    "build_once",
    "check_may_download",
    "corpus",
    "download",
    "find_corpus",
    "find_download",
    "run_apart",
]
