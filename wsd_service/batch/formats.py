"""The output formats. Each renders a piece without knowing its neighbours."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from wsd_service.batch.conllu import render_conllu
from wsd_service.batch.tagged import TaggedPiece
from wsd_service.batch.work import Job, Result
from wsd_service.display import printable, table_lines
from wsd_service.lexicon import WORDNET_VERSION
from wsd_service.types.documents import Document, Word

_COLUMNS = "id start end text lemma pos sense_key synset_id synset_name confidence reason definition"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_END_OF_WORDS = b"]}"


class Format(NamedTuple):
    render: Callable[[TaggedPiece, Job], bytes]
    header: Callable[[Job], bytes] = lambda job: b""
    separator: bytes = b""  # between the words of two pieces of one document


def _json_line(tagged: TaggedPiece, job: Job) -> bytes:
    """A long document is one line too: its first piece opens the list of words, and its last closes it."""
    piece = tagged.piece
    if piece.is_first:
        document = Document(
            id=piece.source.id, method=job.method, wordnet=WORDNET_VERSION, words=tagged.words
        )
        opened = msgspec.json.encode(document).removesuffix(_END_OF_WORDS)
    else:
        opened = msgspec.json.encode(tagged.words)[1:-1]
    return opened + _END_OF_WORDS + b"\n" if piece.is_last else opened


def _table(tagged: TaggedPiece, job: Job) -> bytes:
    piece = tagged.piece
    headers = ["word", "span", "lemma", "pos", "synset", "confidence", "definition", *_extra_columns(job)]
    rows = (
        (
            word.text,
            f"{word.start}-{word.end}",
            word.lemma,
            word.pos,
            word.sense and word.sense.synset.name,
            word.confidence or None,
            word.sense.synset.definition if word.sense else f"({word.reason})".replace("_", " "),
            *_extra_cells(word, job),
        )
        for word in tagged.words
    )
    lines = table_lines(headers, rows, job.width) if tagged.words else ["(no content words)"]
    if piece.source.id is not None:
        lines = [printable(f"{piece.source.id}{'' if piece.is_first else ' (continued)'}"), *lines, ""]
    return "\n".join([*lines, ""]).encode()


def _delimited_header(delimiter: str, job: Job) -> bytes:
    return _delimited(delimiter, [[*_COLUMNS.split(), *_extra_columns(job)]])


def _delimited_rows(delimiter: str, tagged: TaggedPiece, job: Job) -> bytes:
    id = tagged.piece.source.id
    id = _inert(id) if isinstance(id, str) else id
    rows = []
    for word in tagged.words:
        key = synset_id = name = definition = ""
        if sense := word.sense:
            synset = sense.synset
            key, synset_id, name, definition = sense.key, synset.id, synset.name, _inert(synset.definition)
        rows.append(
            (
                id, word.start, word.end, _inert(word.text), _inert(word.lemma), word.pos,
                key, synset_id, name, word.confidence, word.reason, definition,
                *map(_inert, _extra_cells(word, job)),
            )
        )  # fmt: skip
    return _delimited(delimiter, rows)


def _delimited(delimiter: str, rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


def _inert(text: str) -> str:
    """One line of text that no spreadsheet takes for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _extra_columns(job: Job) -> list[str]:
    return ["alternatives"] * bool(job.top_k) + ["evidence"] * job.explain


def _extra_cells(word: Word, job: Job) -> list[str]:
    cells = []
    if job.top_k:
        cells.append(
            ", ".join(f"{each.sense.synset.name} {each.confidence:.3f}" for each in word.alternatives)
        )
    if job.explain:
        cells.append(", ".join(f"{each.word} {each.weight:.2f}" for each in word.evidence or ()))
    return cells


FORMATS = {
    "table": Format(_table),
    "jsonl": Format(_json_line, separator=b","),
    "tsv": Format(partial(_delimited_rows, "\t"), partial(_delimited_header, "\t")),
    "csv": Format(partial(_delimited_rows, ","), partial(_delimited_header, ",")),
    "conllu": Format(render_conllu),
}


class Joiner:
    """Puts the format's separator between two pieces of a document if both have words."""

    def __init__(self, job: Job) -> None:
        separator = FORMATS[job.format].separator
        self._separator = separator and job.encode(separator)
        # Shards never end while this is False, so a resumed run starts right.
        self.has_words = True
        self.between_documents = True

    def join(self, result: Result) -> bytes:
        cut = result.cut
        if cut is None:
            return result.data
        had_words = self.has_words and cut.offset > 0
        self.between_documents = not cut.after
        self.has_words = had_words or result.words > 0 or self.between_documents
        return self._separator + result.data if had_words and result.words else result.data
