"""From the paths on the command line to the files to read, in a fixed order."""

import os
import stat
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from wsd_service.errors import InvalidInputError
from wsd_service.files import source_name, suffix
from wsd_service.resources import announce

STDIN = "-"
KINDS = {
    "": "text",
    ".txt": "text",
    ".text": "text",
    ".md": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".conllu": "conllu",
}


class InputFile(NamedTuple):
    path: str
    kind: str
    size: int | None  # unknown for a pipe


class Input(msgspec.Struct, frozen=True):
    """One path of the command line."""

    path: str
    formats: list[str]
    files: int
    size: int


def name_of(path: str) -> str:
    """A path as ids and manifests give it, which have to be UTF-8."""
    return source_name(path).encode(errors="backslashreplace").decode()


def describe(argument: str, files: list[InputFile]) -> Input:
    kinds = sorted({file.kind for file in files})
    return Input(name_of(str(Path(argument))), kinds, len(files), sum(file.size or 0 for file in files))


def find_files(argument: str, kind: str | None, is_output: Callable[[Path], bool]) -> list[InputFile]:
    """The file itself, or all below a folder. Without a `kind`, suffixes tell it."""
    if argument == STDIN:
        return [InputFile(STDIN, kind or "text", None)]
    if not os.path.lexists(argument):
        hint = "; to tag a sentence, use --text" if " " in argument else ""
        raise InvalidInputError(f"{argument[:200]}: no such file or folder{hint}", "unreadable_file")
    path = Path(argument)
    if is_output(path):
        raise InvalidInputError(f"{argument} is both an input and part of the output")
    if not path.is_dir():
        return [_input_file(argument, kind)]
    files, skipped = [], []
    for each in _walk(path, is_output):
        if each.is_file() and (kind or suffix(each) in KINDS):
            files.append(_input_file(each, kind))
        else:
            skipped.append(each)
    if skipped:
        announce(
            f"skipping {len(skipped):,} in {argument}, such as {skipped[0].name!r}: "
            "linked folders, and suffixes that are unknown without --input-format"
        )
    if not files:
        raise InvalidInputError(f"{argument}: the folder holds no file to tag")
    return files


def _input_file(path: str | Path, kind: str | None) -> InputFile:
    status = Path(path).stat()
    size = status.st_size if stat.S_ISREG(status.st_mode) else None
    return InputFile(os.fspath(path), kind or KINDS.get(suffix(path), "text"), size)


def _walk(folder: Path, is_output: Callable[[Path], bool]) -> Iterator[Path]:
    for name in sorted(each.name for each in folder.iterdir()):
        path = folder / name
        if name.startswith(".") or is_output(path):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _walk(path, is_output)
        else:
            yield path
