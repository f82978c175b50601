"""The record of a run: what it was given, and which shards are safely on disk."""

import os
from pathlib import Path
from typing import IO

import msgspec

from wsd_service.batch.inputs import Input
from wsd_service.batch.reading import Layout
from wsd_service.batch.work import Job
from wsd_service.errors import InvalidInputError

FORMAT = 1  # raise whenever a field changes its meaning, or the inputs are cut differently


class Plan(msgspec.Struct, frozen=True):
    job: Job
    layout: Layout
    inputs: list[Input]


class Shard(msgspec.Struct):
    chunks: int = 0
    characters: int = 0
    input_sha256: str = ""
    size: int = 0
    crc32: int = 0
    documents: int = 0
    words: int = 0
    rejects: int = 0
    rejects_size: int = 0


class Manifest(msgspec.Struct, kw_only=True):
    manifest_version: int = FORMAT
    plan: Plan
    complete: bool = False
    shards: list[Shard] = []

    def save(self, path: Path) -> None:
        draft = draft_of(path)
        with draft.open("wb") as file:
            file.write(msgspec.json.format(msgspec.json.encode(self)) + b"\n")
            sync(file)
        draft.replace(path)


class _Versioned(msgspec.Struct):
    manifest_version: int


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def refusal(reason: str) -> InvalidInputError:
    return InvalidInputError(
        f"{reason}. Choose another --output, or add --overwrite to start again", "output_conflict"
    )


def load_manifest(path: Path) -> Manifest:
    content = path.read_bytes()
    try:
        version = msgspec.json.decode(content, type=_Versioned).manifest_version
        if version != FORMAT:
            raise refusal(f"{path} has manifest version {version}, and this wsd-service reads {FORMAT}")
        return msgspec.json.decode(content, type=Manifest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise refusal(f"{path} is not a manifest of `wsd tag` ({error})") from None


def differences(old: Plan, new: Plan) -> list[str]:
    before, now = _fields(old), _fields(new)
    return [
        f"{name} was {before.get(name, 'absent')} and is now {now.get(name, 'absent')}"
        for name in before | now
        if before.get(name) != now.get(name)
    ]


def _fields(plan: Plan) -> dict[str, object]:
    inputs = {
        f"input {number}": f"{each.path} ({'+'.join(each.formats)}, files: {each.files}, bytes: {each.size})"
        for number, each in enumerate(plan.inputs, 1)
    }
    return msgspec.structs.asdict(plan.job) | msgspec.structs.asdict(plan.layout) | inputs
