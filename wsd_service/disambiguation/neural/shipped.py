"""The weights inside the package, and the manifest that vouches for them."""

from pathlib import Path

import msgspec

from wsd_service.errors import UnavailableError
from wsd_service.resources.cache import file_sha256

FOLDER = Path(__file__).with_name("weights")
MANIFEST = "manifest.json"
ENCODER = "neural.onnx"
TOKENIZER = "neural-tokenizer.json"
ADAPTER = "large-adapter.npz"
SENSES = "senses.npz"


class Manifest(msgspec.Struct):
    files: dict[str, str]  # SHA-256 by name
    blends: dict[str, dict[str, float]]  # for each method, the calibrated weight of each feature


def write_manifest(folder: Path, blends: dict[str, dict[str, float]]) -> None:
    files = {
        path.name: digest
        for path in sorted(folder.iterdir())
        if path.name != MANIFEST and (digest := file_sha256(path))
    }
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(Manifest(files, blends))) + b"\n")


class Shipped:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
        except (OSError, msgspec.DecodeError):
            raise self._broken(MANIFEST) from None

    def path(self, name: str) -> Path:
        """The file, once it has matched its hash."""
        path = self.folder / name
        if file_sha256(path) != self.manifest.files.get(name, ""):
            raise self._broken(name)
        return path

    def _broken(self, name: str) -> UnavailableError:
        return UnavailableError(
            f"the model file {self.folder / name} is missing or damaged. In a clone of wsd-service, run "
            "`git restore wsd_service/disambiguation/neural/weights`; otherwise reinstall the package",
            "damaged_weights",
        )
