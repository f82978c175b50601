"""The index file: named flat arrays behind a table of contents, read through one memory map."""

import mmap
import os
from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate
from pathlib import Path
from zlib import crc32

import msgspec

# Type code, first byte and end of each array. The table follows the arrays, and its own position ends the
# file, so a truncated file never opens.
_Contents = dict[str, tuple[str, int, int]]
_POSITION_BYTES = 8
_EMPTY = -1
_SLOTS = 1 << 19

Sections = dict[str, "array[int]"]


def write_store(path: Path, sections: Mapping[str, "array[int]"]) -> None:
    contents: _Contents = {}
    checksum = 0
    with path.open("wb") as file:
        for name, values in sections.items():
            file.write(bytes(-file.tell() % 8))
            start = file.tell()
            values.tofile(file)
            contents[name] = (values.typecode, start, file.tell())
            checksum = crc32(values, checksum)
        position = file.tell()
        file.write(msgspec.msgpack.encode((contents, checksum)) + position.to_bytes(_POSITION_BYTES))
        file.flush()
        os.fsync(file.fileno())


def pack_rows(name: str, rows: Iterable[Iterable[int]], typecode: str = "B") -> Sections:
    """Rows of differing length (bytes, by default), as `Rows` reads them."""
    packed = [array(typecode, row) for row in rows]
    return {
        name: array(typecode, b"".join(packed)),
        f"{name}.start": array("i", accumulate(map(len, packed), initial=0)),
    }


def pack_hash_table(keys: Iterable[bytes]) -> "array[int]":
    """An open-addressed table of each key's position, as `probe` reads it."""
    slots = array("i", [_EMPTY]) * _SLOTS
    for position, key in enumerate(keys):
        slot = crc32(key) % _SLOTS
        while slots[slot] != _EMPTY:
            slot = (slot + 1) % _SLOTS
        slots[slot] = position
    return slots


def probe(slots: memoryview, key: bytes) -> list[int]:
    """The positions that may hold `key`."""
    slot = crc32(key) % _SLOTS
    found = []
    while (position := slots[slot]) != _EMPTY:
        found.append(position)
        slot = (slot + 1) % _SLOTS
    return found


class Rows:
    def __init__(self, values: memoryview, start: memoryview) -> None:
        self.values = values
        self.start = start

    def __len__(self) -> int:
        return len(self.start) - 1

    def __getitem__(self, row: int) -> memoryview:
        return self.values[self.start[row] : self.start[row + 1]]

    def text(self, row: int) -> str:
        return str(self.values[self.start[row] : self.start[row + 1]], "ascii")


class Store:
    """Read-only and without a file position, so threads and forked workers share it safely."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            self._bytes = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        position = int.from_bytes(self._bytes[-_POSITION_BYTES:])
        table = self._bytes[position:-_POSITION_BYTES]
        self._contents, self._checksum = msgspec.msgpack.decode(table, type=tuple[_Contents, int])

    def is_unchanged(self) -> bool:
        """Whether every array is as it was written. This reads the whole file."""
        checksum = 0
        for name in self._contents:
            checksum = crc32(self[name], checksum)
        return checksum == self._checksum

    def __getitem__(self, name: str) -> memoryview:
        typecode, start, end = self._contents[name]
        view: memoryview = self._bytes[start:end].cast(typecode)  # type: ignore[call-overload]
        return view

    def rows(self, name: str) -> Rows:
        return Rows(self[name], self[f"{name}.start"])


def is_intact(path: Path, *, thorough: bool = False) -> bool:
    """Whether the file opens and, if `thorough`, matches its checksum."""
    try:
        store = Store(path)
    except (OSError, ValueError, msgspec.DecodeError):
        return False
    return not thorough or store.is_unchanged()
