"""What `wsd data` can report on and fetch. No route does this: a server never downloads for a request."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from wsd_service import resources
from wsd_service.disambiguation.neural.large import fetch_large, find_large
from wsd_service.errors import NotFoundError, UnavailableError
from wsd_service.lexicon import Lexicon
from wsd_service.lexicon.index import index_path
from wsd_service.lexicon.store import is_intact
from wsd_service.pragmatics import model as parser
from wsd_service.semantics.linking import model as encoder
from wsd_service.service.parts import Parts
from wsd_service.service.topics import each_topic
from wsd_service.settings import Settings


class DataItem(Struct):
    name: str
    purpose: str
    path: str | None  # None while it is missing


class DataStatus(Struct):
    home: str
    data: list[DataItem]


class _Source(NamedTuple):
    purpose: str
    find: Callable[[Settings], Path | None]
    fetch: Callable[[Settings], object]


def status(settings: Settings) -> DataStatus:
    items = [DataItem(name, source.purpose, _where(source, settings)) for name, source in _sources().items()]
    return DataStatus(str(settings.cache), items)


def fetch(names: Sequence[str], settings: Settings) -> None:
    """Get the named data. With no names, get and compile all that a server needs."""
    sources = {name.lower(): source for name, source in _sources().items()}
    if unknown := [name for name in names if name.lower() not in sources]:
        raise NotFoundError(
            f"no data is called {unknown[0]!r}; the names are {', '.join(_sources())}", "unknown_data"
        )
    for name in names or ("wordnet", "wordnet_ic"):
        sources[name.lower()].fetch(settings)
    if not names:
        each_topic("prepare", Parts(settings))


def _sources() -> dict[str, _Source]:
    def corpus(name: str, purpose: str) -> _Source:
        return _Source(purpose, partial(resources.find_corpus, name), partial(resources.corpus, name))

    sources = {
        "wordnet": _Source("everything", _find_index, partial(Lexicon.open, verify=True)),
        "wordnet_ic": corpus("wordnet_ic", "similarity: res, lin, jcn"),
        "spacy": _Source("presuppositions", parser.find_model, parser.model),
        "encoder": _Source("linking", encoder.find_model, encoder.model),
        "large": _Source("the method large", find_large, fetch_large),
        "semcor": corpus("semcor", "training"),
    }
    for group in dict.fromkeys(row.group for row in resources.DOWNLOADS.values()):
        files = [row.file for row in resources.DOWNLOADS.values() if row.group == group]
        purpose = "training" if group == "gloss-corpus" else "evaluation"
        sources[group] = _Source(purpose, partial(_find_files, files), partial(_fetch_files, files))
    return sources


def _where(source: _Source, settings: Settings) -> str | None:
    try:
        path = source.find(settings)
    except UnavailableError:  # One damaged item must not hide the others.
        return None
    return str(path) if path else None


def _find_index(settings: Settings) -> Path | None:
    path = index_path(settings)
    return path if is_intact(path, thorough=True) else None


def _find_files(files: list[str], settings: Settings) -> Path | None:
    found = [resources.find_download(file, settings) for file in files]
    return found[0] if all(found) else None


def _fetch_files(files: list[str], settings: Settings) -> None:
    for file in files:
        resources.download(file, settings)
