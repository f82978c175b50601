"""What a reader yields: a record with its line, or a bad one that the caller may raise or set aside."""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from wsd_service.errors import InvalidInputError

ValueT = TypeVar("ValueT")


class Record(NamedTuple, Generic[ValueT]):
    line: int  # where it starts, from 1
    value: ValueT


class BadRecord(NamedTuple):
    file: str
    line: int
    reason: str
    text: str = ""  # as it stood in the file; only its start, if it was too long to read

    def error(self) -> InvalidInputError:
        return InvalidInputError(f"{self.file}, line {self.line}: {self.reason}")


def strict(records: Iterable[Record[ValueT] | BadRecord]) -> Iterator[Record[ValueT]]:
    """The records, stopping with an error at the first bad one."""
    for record in records:
        if isinstance(record, BadRecord):
            raise record.error()
        yield record
