"""The table of methods. Importing it loads none of them."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from wsd_service.errors import InvalidInputError
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings

if TYPE_CHECKING:
    from wsd_service.disambiguation.protocol import Method

# Each module has `load(lexicon, settings) -> Method`.
METHODS = {
    "mfs": "wsd_service.disambiguation.mfs",
    "random": "wsd_service.disambiguation.chance",
    "lesk": "wsd_service.disambiguation.lesk",
    "neural": "wsd_service.disambiguation.neural",
    "large": "wsd_service.disambiguation.neural.large",
}


def available_methods() -> list[str]:
    """The methods that this installation can run."""
    return [name for name in METHODS if name != "large" or find_spec("onnx")]


def check_method(name: str) -> str:
    if name not in METHODS:
        raise InvalidInputError(
            f"method: unknown method {name[:40]!r}; use {', '.join(METHODS)}", "unknown_method"
        )
    return name


def load_method(name: str, lexicon: Lexicon, settings: Settings) -> "Method":
    method: Method = import_module(METHODS[check_method(name)]).load(lexicon, settings)
    return method
