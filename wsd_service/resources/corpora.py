import os
from pathlib import Path

from wsd_service.settings import Settings


def corpus(name: str, settings: Settings) -> Path:
    return Path(os.environ["NLTK_DATA"]) / "corpora" / name
