"""The method `large`: a base-size encoder from Hugging Face with our adapter, merged once in the cache."""

from pathlib import Path

import onnxruntime

from wsd_service.disambiguation.methods import available_methods
from wsd_service.disambiguation.neural import shipped
from wsd_service.disambiguation.neural.backbone import LARGE
from wsd_service.disambiguation.neural.method import NeuralMethod
from wsd_service.disambiguation.neural.reader import Encoder
from wsd_service.disambiguation.neural.session import CPU
from wsd_service.errors import UnavailableError, missing_extra
from wsd_service.lexicon import Lexicon
from wsd_service.resources.cache import announce, build_once, check_may_download, file_sha256, run_apart
from wsd_service.settings import Settings

GRAPH, TOKENIZER = "encoder.onnx", "tokenizer.json"
_GPU = "CUDAExecutionProvider"
_FORMAT = 1  # raise whenever the graph changes
_ENCODER_SHA256 = "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658"


def load(lexicon: Lexicon, settings: Settings, folder: Path = shipped.FOLDER) -> NeuralMethod:
    weights = shipped.Shipped(folder)
    compiled = fetch_large(settings, folder)
    provider = _GPU if _GPU in onnxruntime.get_available_providers() else CPU
    encoder = Encoder(compiled / GRAPH, compiled / TOKENIZER, settings.threads, provider)
    return NeuralMethod(encoder, weights, "large", lexicon)


def find_large(settings: Settings) -> Path | None:
    target = _cached(settings, shipped.Shipped(shipped.FOLDER))
    return target if _is_whole(target) else None


def fetch_large(settings: Settings, folder: Path = shipped.FOLDER) -> Path:
    """The folder with the merged encoder, which is downloaded and compiled on first use."""
    if "large" not in available_methods():
        raise missing_extra("large", "the method large")
    weights = shipped.Shipped(folder)

    def build(draft: Path) -> None:
        source = _pretrained(settings)
        announce(f"adapting {LARGE.name} (once)")
        run_apart("wsd_service.disambiguation.neural.adapt", source, weights.path(shipped.ADAPTER), draft)

    return build_once(_cached(settings, weights), build, _is_whole)


def _cached(settings: Settings, weights: shipped.Shipped) -> Path:
    return settings.cache / f"large-v{_FORMAT}-{weights.manifest.files[shipped.ADAPTER][:12]}"


def _is_whole(folder: Path) -> bool:
    try:
        for name in (GRAPH, TOKENIZER):
            shipped.Shipped(folder).path(name)
    except UnavailableError:
        return False
    return True


def _pretrained(settings: Settings) -> Path:
    if settings.large_encoder:
        folder = Path(settings.large_encoder).expanduser()
    else:
        check_may_download("large", settings)
        announce(f"fetching {LARGE.name} (438 MB; licence: Apache-2.0)")
        folder = LARGE.download("Set WSD_LARGE_ENCODER to a folder with a copy of it")
    weights = folder / "model.safetensors"
    # The adapter fits these weights only; with any others it would give wrong senses and no error.
    if file_sha256(weights) != _ENCODER_SHA256:
        raise UnavailableError(
            f"{weights} is missing or is not {LARGE.name}; set WSD_LARGE_ENCODER to a copy of it",
            "damaged_weights",
        )
    return folder
