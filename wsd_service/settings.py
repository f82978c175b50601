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
    method: str = "lesk"
    seed: Annotated[int, msgspec.Meta(ge=0)] = 0
    threads: Positive | None = None
    entries: str | None = None
    large_encoder: str | None = None
    max_characters: Positive = 200_000
    max_documents: Positive = 1_000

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
            raise InvalidInputError(f"bad setting: {error}", "invalid_setting") from None

    @property
    def cache(self) -> Path:
        """The folder for downloads and compiled indexes."""
        if self.home:
            return Path(self.home).expanduser().absolute()
        import platformdirs

        return platformdirs.user_cache_path("wsd-service")
