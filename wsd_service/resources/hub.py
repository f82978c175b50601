"""Pretrained models from Hugging Face, by name and at a fixed revision."""

from pathlib import Path

from wsd_service.errors import UnavailableError


def from_hub(name: str, revision: str, files: list[str], remedy: str, into: Path | None = None) -> Path:
    """The folder that holds the files: `into`, or else one in the hub's own cache."""
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=files, local_dir=into))
    except Exception as error:  # The hub's client lets its HTTP library's own errors through.
        reason = str(error).strip().partition("\n")[0]
        raise UnavailableError(
            f"cannot fetch {name} from Hugging Face ({reason}). {remedy}", "missing_data"
        ) from error
