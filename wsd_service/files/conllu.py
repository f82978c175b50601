"""CoNLL-U, and formats such as STREUSLE's that add columns after its ten."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from wsd_service.files.records import BadRecord, Record
from wsd_service.files.text import Source, read_lines, source_name

COLUMNS = ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)


class Sentence(NamedTuple):
    lines: list[str]  # as they stood, without line ends

    @property
    def notes(self) -> dict[str, str]:
        """The comments of the form `# name = value`."""
        parts = (line[1:].partition("=") for line in self.lines if line[0] == "#")
        return {name.strip(): value.strip() for name, equals, value in parts if equals}

    @property
    def words(self) -> list[list[str]]:
        """The cells of each word: "do" and "n't", but neither "don't" nor an empty node."""
        return [line.split("\t") for line in self.lines if is_word(line)]


def is_word(line: str) -> bool:
    return line.partition("\t")[0].isdecimal()


def read_conllu(source: Source, max_length: int | None = None) -> Iterator[Record[Sentence] | BadRecord]:
    """Stream the sentences. One with a broken line, or of over `max_length` characters, is bad as a whole."""
    name = source_name(source)
    lines: list[str] = []
    first = length = 0
    has_rows = False
    fault: BadRecord | None = None
    for record in chain(read_lines(source, max_length), [Record(0, "")]):
        if isinstance(record, BadRecord):
            fault, line = fault or record, record.text.rstrip("\r\n")
        elif line := record.value.strip():
            if line[0] != "#":
                has_rows = True
                if not fault and (line.count("\t") < MISC or not line[0].isdecimal()):
                    reason = "expected a word number and nine more columns, separated by tabs"
                    fault = BadRecord(name, record.line, reason)
        else:
            # Comments that stand alone go with the next sentence.
            if fault or has_rows:
                yield fault._replace(text="\n".join(lines)) if fault else Record(first, Sentence(lines))
                lines, first, length, has_rows, fault = [], 0, 0, False, None
            continue
        first = first or record.line
        length += len(line)
        if max_length is None or length <= max_length:
            lines.append(line)
        elif not fault:
            fault = BadRecord(name, first, f"the sentence is over {max_length:,} characters long")
