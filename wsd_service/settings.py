"""Settings: `WSD_*` environment variables, overridden by flags or keyword arguments."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec

from wsd_service.errors import InvalidInputError

Positive = Annotated[int, msgspec.Meta(ge=1)]


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    home: str | None = None
    data_source: Literal["auto", "nltk", "conda", "none"] = "auto"
    method: str = "neural"
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    threads: Positive | None = None
    entries: str | None = None
    large_encoder: str | None = None
    max_characters: Positive = 200_000
    max_documents: Positive = 1_000
    max_dataset_characters: Positive = 5_000_000
    # Download nothing. The server turns this on once it has prepared its data.
    offline: bool = False

    # The rest concerns only the server.
    host: str = "127.0.0.1"
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 8000
    workers: Positive | None = None
    max_body_bytes: Positive = 16 * 1024 * 1024
    max_items: Positive = 10_000
    max_queue: Positive = 64
    max_queue_bytes: Positive = 1024 * 1024
    graceful_seconds: Positive = 60
    api_key: str | None = None
    cors_origins: str = ""
    access_log: bool = True

    @classmethod
    def load(cls, **overrides: object) -> Self:
        """Read the environment, then apply the overrides that are not None."""
        values: dict[str, object] = {
            name: value for name in cls.__struct_fields__ if (value := os.environ.get(f"WSD_{name.upper()}"))
        }
        values.update((name, value) for name, value in overrides.items() if value is not None)
        try:
            return msgspec.convert(values, cls, strict=False)
        except msgspec.ValidationError as error:
            reason, _, field = str(error).partition(" - at `$.")
            name = field.rstrip("`")
            where = f" {name} (WSD_{name.upper()}) = {values[name]!r}" if name in values else ""
            raise InvalidInputError(f"bad setting{where}: {reason}", "invalid_setting") from None

    def __repr__(self) -> str:
        shown = msgspec.structs.asdict(self) | {"api_key": self.api_key and "hidden"}
        return f"Settings({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    @property
    def cache(self) -> Path:
        """The folder for downloads and compiled indexes."""
        if self.home:
            return Path(self.home).expanduser().absolute()
        import platformdirs

        return platformdirs.user_cache_path("wsd-service")
