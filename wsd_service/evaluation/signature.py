"""The line that says what a score was computed from, so that two scores can be told comparable."""

from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

import msgspec

from wsd_service.resources.cache import file_sha256
from wsd_service.version import __version__

_NOT_WEIGHTS = (".py", ".pyc", ".md")


def digest(content: object) -> str:
    """A hash of data as it was understood, which line ends and separators do not change."""
    return sha256(msgspec.json.encode(content)).hexdigest()[:12]


def signature(**parts: object) -> str:
    return "|".join(f"{name}:{value}" for name, value in {**parts, "wsd-service": __version__}.items())


@cache
def model_digest(module: str) -> str | None:
    """A hash of the weights that lie in a method's package, if it has any."""
    spec = find_spec(module)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    if folder.name == "disambiguation":
        return None
    weights = sorted(
        path for path in folder.rglob("*.*") if path.is_file() and path.suffix not in _NOT_WEIGHTS
    )
    return digest([file_sha256(path) for path in weights]) if weights else None
