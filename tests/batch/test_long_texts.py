"""Readers and pieces: every character and every word once, at its right offset."""

import gzip
import json
import re
import tracemalloc
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_service.batch.formats import Joiner
from wsd_service.batch.inputs import InputFile
from wsd_service.batch.model import model_of
from wsd_service.batch.pieces import pieces
from wsd_service.batch.reading import Corpus, Layout
from wsd_service.batch.tagging import tag_chunk
from wsd_service.batch.work import Job, Piece, chunks
from wsd_service.files import BadRecord, TextFile
from wsd_service.files.conllu import read_conllu
from wsd_service.types.documents import Source
from wsd_service.version import __version__

BITS = ["ice cream", "gave up", "looked it up", "New York", "dog", "the", "café", "e\u0301", "🙂", "isn't"]
BITS += [" "] * 8 + [". ", ",", "\n", "\n\n", "\t", "\u2028"]
texts = st.lists(st.sampled_from(BITS), max_size=80).map("".join)


@given(st.lists(texts, max_size=4), st.integers(8, 60), st.integers(1, 4))
def test_pieces_cover_the_text_however_it_arrives(fragments, size, context):
    text = "".join(fragments)
    found = list(pieces(fragments, size, context))
    assert found == list(pieces([text], size, context))
    assert "".join(own for own, _ in found) == text
    for own, cut in found:
        assert len(own) <= size + context
        if cut:
            assert text.startswith(cut.before + own + cut.after, cut.offset - len(cut.before))


@settings(max_examples=60)
@given(texts, st.integers(20, 80))
def test_words_of_pieces_never_overlap_and_lie_where_they_say(text, size):
    job = Job(version=__version__, method="mfs", model=model_of("mfs"))
    items = [Piece("a", 1, Source("a", own), cut) for own, cut in pieces([text], size, 10)]
    joiner = Joiner(job)
    line = b"".join(joiner.join(tag_chunk(job, 1, chunk.payload)) for chunk in chunks(items, int))
    words = json.loads(line)["words"]
    assert all(text[word["start"] : word["end"]] == word["text"] for word in words)
    assert all(text[slice(*word["particle"])] == "up" for word in words if "particle" in word)
    assert all(left["end"] <= right["start"] for left, right in pairwise(words))


@given(texts, st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["paragraph", "line"]), st.booleans())
def test_plain_text_gives_its_paragraphs_or_lines(tmp_path_factory, text, line_end, unit, marked):
    path = tmp_path_factory.getbasetemp() / "plain.txt"
    path.write_bytes(("\ufeff" * marked + text.replace("\n", line_end)).encode())
    pattern = r"^.*\S.*(\n.*\S.*)*" if unit == "paragraph" else r"^.*\S.*"
    expected = [(text.count("\n", 0, m.start()) + 1, m[0]) for m in re.finditer(pattern, text, re.MULTILINE)]
    with patch("wsd_service.batch.reading.PIECE_CHARACTERS", 40):
        found = list(Corpus([InputFile(str(path), "text", None)], Layout(unit)))
    assert [(each.line, each.source.text) for each in found] == expected


@given(st.lists(st.sampled_from(["# a = b", "1\tdog" + "\t_" * 8, "1\tdog", "", " "])))
def test_conllu_rows_are_read_or_rejected_and_never_lost(lines):
    kept = []
    for record in read_conllu(TextFile("a", "\r\n".join(lines))):
        kept += record.text.split("\n") if isinstance(record, BadRecord) else record.value.lines
        assert isinstance(record, BadRecord) or all(len(word) == 10 for word in record.value.words)
    assert [line for line in kept if line[0] == "1"] == [line for line in lines if line[:1] == "1"]


def test_a_long_line_has_the_words_of_an_uncut_text(tag, documents, facade, prose):
    text = prose(110_000)
    Path("a.txt").write_text(text)
    (document,) = documents("a.txt")
    expected = [(w.start, w.end, w.lemma) for w in facade.disambiguate(text, method="mfs").words]
    assert [(w["start"], w["end"], w["lemma"]) for w in document["words"]] == expected

    conllu = tag("a.txt", "--format", "conllu").out
    tokens = re.findall(r"^\d+\t(.*?)\t.*TokenRange=(\d+):(\d+)", conllu, re.MULTILINE)
    assert all(text[int(start) : int(end)] == form for form, start, end in tokens)
    assert "".join(form for form, _, _ in tokens) == text.replace(" ", "")
    ids = re.findall("# sent_id = (.*)", conllu)
    assert (len(set(ids)), conllu.count("# newdoc")) == (len(ids), 1)


@pytest.mark.parametrize("filler", [b" ", b"\xff "])
def test_stretches_without_words_leave_good_json(tag, filler):
    gap = filler * (130_000 // len(filler))
    Path("a.txt").write_bytes(gap + b"A dog. " + b" " * 110_000 + b"A cat." + b" " * 60_000 + gap)
    tag("a.txt", "--output", "out.jsonl.gz", status=0 if filler == b" " else 3)
    words = json.loads(gzip.decompress(Path("out.jsonl.gz").read_bytes()))["words"]
    assert (words[-1]["text"], words[-1]["start"]) == ("cat", 240_009)


def test_an_enormous_line_is_never_held(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("The dog barked at strangers. " * 400_000)
    tracemalloc.start()
    try:
        corpus = Corpus([InputFile(str(path), "text", None)], Layout())
        characters = sum(chunk.characters for chunk in chunks(corpus, corpus.position))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert characters > 11_000_000 > 10 * peak
