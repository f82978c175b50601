"""UTF-8 text from a path, a gzip file, standard input or an upload."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from typing import IO, NamedTuple, TextIO, cast

from msgspec import Struct

from wsd_service.errors import InvalidInputError
from wsd_service.files.records import BadRecord, Record

NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"
_UNDECODED = re.compile("[\0\ud800-\udfff]")


class TextFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A file's content. The name appears in messages and its suffix tells the format; it is never opened."""

    name: str
    text: str


class OpenFile(NamedTuple):
    """A file that its owner keeps open, to watch how far it has been read."""

    name: str
    stream: IO[bytes]


# A path of "-" is standard input, and one that ends in .gz is decompressed.
Source = str | os.PathLike[str] | TextFile | OpenFile
SOURCE_TYPES = (str, os.PathLike, TextFile, OpenFile)


def source_name(source: Source) -> str:
    name = source.name if isinstance(source, TextFile | OpenFile) else os.fspath(source)
    return "stdin" if name == "-" else name


def suffix(source: Source) -> str:
    """The suffix that tells the format: `.csv` for `Labels.CSV.gz`."""
    return PurePath(source_name(source).lower().removesuffix(".gz")).suffix


def decode(name: str, content: bytes) -> TextFile:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadRecord(name, error.object.count(b"\n", 0, error.start) + 1, NOT_UTF8).error() from None
    if "\0" in text:
        raise BadRecord(name, text.count("\n", 0, text.index("\0")) + 1, NOT_UTF8).error()
    return TextFile(name, text)


def read_text(source: Source) -> TextFile:
    """The whole of a file."""
    if isinstance(source, TextFile):
        return TextFile(source.name, source.text.removeprefix("\ufeff"))
    with _open_bytes(source) as stream:
        return decode(source_name(source), stream.read())


@contextmanager
def open_text(source: Source) -> Iterator[TextIO]:
    """A stream with its line ends as saved. Bad bytes do not stop it: check each piece with `is_decoded`."""
    if isinstance(source, TextFile):
        yield io.StringIO(read_text(source).text, newline="")
        return
    with _open_bytes(source) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig", errors="surrogateescape", newline="")
        try:
            yield text
        finally:
            text.detach()


def is_decoded(text: str) -> bool:
    """Whether a piece from `open_text` came from good UTF-8."""
    return "\0" not in text if text.isascii() else not _UNDECODED.search(text)


def read_lines(source: Source, max_length: int | None = None) -> Iterator[Record[str] | BadRecord]:
    """Every line with its line end. One longer than `max_length` is bad, and is never held whole."""
    name = source_name(source)
    size = -1 if max_length is None else max_length + 2
    with open_text(source) as stream:
        number, after_cut_crlf = 0, False
        while line := stream.readline(size):
            if after_cut_crlf:
                after_cut_crlf = False
                if line == "\n":
                    continue
            number += 1
            if size > 0 and len(line.rstrip("\r\n")) > size - 2:
                rest = line
                while rest and not rest.endswith(("\n", "\r")):
                    rest = stream.readline(size)
                after_cut_crlf = rest.endswith("\r")
                yield BadRecord(name, number, f"the line is over {max_length:,} characters long", line[:200])
            elif is_decoded(line):
                # Files joined with `cat` keep their byte order marks.
                yield Record(number, line.removeprefix("\ufeff"))
            else:
                yield BadRecord(name, number, NOT_UTF8, line.encode(errors="replace").decode())


@contextmanager
def _open_bytes(source: str | os.PathLike[str] | OpenFile) -> Iterator[IO[bytes]]:
    name = source_name(source)
    try:
        with ExitStack() as opened:
            if isinstance(source, OpenFile):
                stream = source.stream
            elif os.fspath(source) == "-":
                stream = sys.stdin.buffer
            else:
                stream = opened.enter_context(Path(source).open("rb"))
            if name.lower().endswith(".gz"):
                stream = cast(IO[bytes], opened.enter_context(gzip.open(stream)))
            yield stream
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidInputError(f"cannot read {name}: {reason}", "unreadable_file") from None
