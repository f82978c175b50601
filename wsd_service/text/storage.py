"""Arrays on disk: the weights that ship with the package, and the caches compiled from WordNet."""

import sys
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from wsd_service import resources
from wsd_service.errors import UnavailableError
from wsd_service.lexicon.store import Store, is_intact
from wsd_service.settings import Settings


def load_weights(path: Path) -> dict[str, NDArray[Any]]:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            return dict(arrays)
    except (OSError, ValueError, EOFError, BadZipFile, zlib.error) as error:
        raise UnavailableError(
            f"{path} is missing or damaged ({error}): reinstall wsd-service, or restore the file with git",
            "damaged_weights",
        ) from error


def pack_names(names: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def unpack_names(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def open_cache(name: str, version: int, compiler: str, settings: Settings) -> Store:
    """Map a cache, which `python -m COMPILER HOME PATH` writes if it is missing, outdated or damaged."""

    def compile_cache(draft: Path) -> None:
        resources.announce(f"compiling {name} from WordNet (once)")
        resources.run_apart(compiler, settings.cache, draft)

    path = settings.cache / f"{name}-v{version}-{sys.byteorder}.index"
    return Store(resources.build_once(path, compile_cache, is_intact))
