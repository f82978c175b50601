"""The files that `--output` stands for."""

import os
import re
from pathlib import Path

from wsd_service.batch.manifest import Shard, draft_of
from wsd_service.batch.work import Job

_PART = re.compile(r"part-\d{5,}\.[a-z]+(\.gz)?")


class OneFile:
    """The shards are stretches of one draft, which gets its real name when the last is written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = path.parent
        self.draft = draft_of(path)
        self.manifest = path.with_name(f"{path.name}.manifest.json")
        self.rejects = path.with_name(f"{path.name}.rejects.jsonl")
        self.lock = path.with_name(f".{path.name}.lock")

    def results(self) -> list[Path]:
        """The files that hold output, finished or not."""
        return [each for each in (self.draft, self.path) if os.path.lexists(each)]

    def owns(self, path: Path) -> bool:
        names = (self.path, self.draft, self.manifest, draft_of(self.manifest), self.rejects)
        real = path.resolve() if path.is_symlink() else path
        return (
            any(real.name == each.name for each in names) and real.parent.resolve() == self.folder.resolve()
        )

    def locate(self, shards: list[Shard], number: int) -> tuple[Path, int]:
        """The file and offset of a shard that has been written."""
        return self.draft if self.draft.exists() else self.path, sum(each.size for each in shards[:number])


class Folder:
    """Each shard is a whole file of its own, drafted under another name."""

    def __init__(self, path: Path, job: Job) -> None:
        self.path = self.folder = path
        self.draft = path / "shard.partial"
        self.manifest = path / "manifest.json"
        self.rejects = path / "rejects.jsonl"
        self.lock = path / ".wsd-tag.lock"
        self._suffix = ("txt" if job.format == "table" else job.format) + ".gz" * job.compressed

    def results(self) -> list[Path]:
        return [each for each in self.path.iterdir() if each == self.draft or _PART.fullmatch(each.name)]

    def owns(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.path.resolve())

    def locate(self, shards: list[Shard], number: int) -> tuple[Path, int]:
        return self.path / f"part-{number:05}.{self._suffix}", 0


Destination = OneFile | Folder
