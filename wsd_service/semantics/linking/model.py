"""The files of linking's sentence encoder: found in the cache, or fetched from Hugging Face by name."""

import shutil
from pathlib import Path

from wsd_service.errors import UnavailableError
from wsd_service.resources import announce, build_once, check_may_download
from wsd_service.resources.cache import file_sha256
from wsd_service.resources.hub import from_hub
from wsd_service.settings import Settings

# The ONNX copy of sentence-transformers/all-MiniLM-L6-v2.
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
GRAPH, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
_SHA256 = {
    GRAPH: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}


def find_model(settings: Settings) -> Path | None:
    """The cached copy, if it is there and intact."""
    return _folder(settings) if _is_intact(_folder(settings)) else None


def model(settings: Settings) -> Path:
    """The encoder's folder, fetched first if the cache has no intact copy."""
    if found := find_model(settings):
        return found
    check_may_download("encoder", settings)

    def fetch(draft: Path) -> None:
        announce(f"fetching {REPOSITORY} for linking (24 MB; licence: Apache-2.0)")
        remedy = (
            "Run `wsd data fetch encoder` where it can be reached, "
            f"or save its files {' and '.join(_SHA256)} under {_folder(settings)}"
        )
        from_hub(REPOSITORY, REVISION, list(_SHA256), remedy, draft)
        if not _is_intact(draft):
            raise UnavailableError(f"the files of {REPOSITORY} are not the expected ones", "missing_data")
        shutil.rmtree(draft / ".cache", ignore_errors=True)

    return build_once(_folder(settings), fetch, _is_intact)


def _folder(settings: Settings) -> Path:
    return settings.cache / f"encoder-{REVISION[:8]}"


def _is_intact(folder: Path) -> bool:
    return all(file_sha256(folder / name) == expected for name, expected in _SHA256.items())
