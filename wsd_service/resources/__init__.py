"""Finding, fetching and verifying the data that the package does not ship."""

from wsd_service.resources.cache import announce, build_once
from wsd_service.resources.corpora import corpus

__all__ = ["announce", "build_once", "corpus"]
