import csv
import gzip
import io

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_service.errors import InvalidInputError
from wsd_service.files import (
    BadRecord,
    TextFile,
    parse_fraction,
    read_columns,
    read_json,
    read_json_lines,
    read_lines,
    read_table,
    read_text,
    strict,
    suffix,
)


def table(text, **options):
    return list(read_table(TextFile("t.csv", text), ["id", "text"], ["note"], **options))


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"a, b"\n2,c\n',
        '\ufeffID,Text\r\n1,"a, b"\r\n\r\n2,c',
        "id\ttext\r1\ta, b\r2\tc\r",
        "My corpus;;\n;;\n id ;TEXT;\n1;a, b;\n;;\n2;c;\n",
        "sep=|\ntext|other|id\na, b|x|1\nc|y|2\n",
        'id, text\n1, "a, b"\n2, c\n',
        'id,text\n1,"a, b"\n\ufeffid,text\n2,c\n',
    ],
)
def test_tables_as_people_save_them(text):
    assert [row.value for row in table(text)] == [{"id": "1", "text": "a, b"}, {"id": "2", "text": "c"}]
    assert read_columns(TextFile("t", text), ["id", "text"]).cells == {
        "id": ["1", "2"],
        "text": ["a, b", "c"],
    }


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from("123"), st.text('ab ,;"\né', max_size=6)), max_size=6),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_wrote_is_read_back(rows, separator):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows([("id", "text"), *rows])
    records = table(stream.getvalue())
    assert [tuple(record.value.values()) for record in records] == rows
    columns = read_columns(TextFile("t", stream.getvalue()), ["id", "text"])
    assert list(zip(*columns.cells.values(), strict=True)) == rows
    assert list(columns.lines) == [record.line for record in records]


def test_quotes_in_unquoted_tsv_are_text():
    texts = ['"Stop," he said', '"It began', 'and ended"', '"']
    rows = table("id\ttext\n" + "".join(f"1\t{text}\n" for text in texts))
    assert [row.value["text"] for row in rows] == texts


def test_a_bad_row_costs_only_itself():
    rows = table('id,text\n1,"open\n2,fine\n3,too,many\n4,fine\n')
    assert [(row.line, isinstance(row, BadRecord)) for row in rows] == [
        (2, True),
        (3, False),
        (4, True),
        (5, False),
    ]
    with pytest.raises(InvalidInputError, match=r"t\.csv, line 2: a quoted cell"):
        list(strict(rows))


def test_an_open_quote_holds_no_more_than_the_limit():
    rows = table('id,text\n1,"open\n' + "2,fine\n" * 10 + '3,"two\nlines"\n', max_length=30)
    assert [row.value["text"] for row in rows[1:]] == ["fine"] * 10 + ["two\nlines"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("a,b\n1,2\n", "no header row naming 'id', 'text'"), ("id,text,Text\n", "line 1: two")],
)
def test_bad_headers(text, message):
    with pytest.raises(InvalidInputError, match=message):
        table(text)


def test_an_alias_yields_to_the_real_name():
    assert table("id,sentence\n1,a\n", aliases={"sentence": "text"})[0].value["text"] == "a"
    assert table("id,sentence,text\n1,a,b\n", aliases={"sentence": "text"})[0].value["text"] == "b"


def test_gzip_and_bad_bytes(tmp_path):
    path = tmp_path / "Lines.TXT.gz"
    path.write_bytes(gzip.compress(b"\xef\xbb\xbfone\r\ncaf\xe9\nthree"))
    one, bad, three = read_lines(path)
    assert (one.value, bad.line, three.value, suffix(path)) == ("one\r\n", 2, "three", ".txt")
    with pytest.raises(InvalidInputError, match="line 2: this is not UTF-8"):
        read_text(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InvalidInputError, match="cannot read"):
        list(read_lines(path))


@pytest.mark.parametrize("length", range(6, 16))
def test_a_long_line_is_skipped_and_lines_keep_their_numbers(length):
    bad, good = read_lines(TextFile("t", "x" * length + "\r\n12345\r\n"), max_length=5)
    assert isinstance(bad, BadRecord)
    assert good == (2, "12345\r\n")


class Item(msgspec.Struct):
    id: int


def test_json_lines():
    text = '{"id": 1}\n\n{"id": "x"}\n{"id"\n{"other": ' + "[" * 100_000
    good, *bad = read_json_lines(TextFile("t", text), Item)
    assert good == (1, Item(1))
    assert [record.line for record in bad] == [3, 4, 5]
    assert "$.id" in bad[0].reason


def test_broken_json_names_its_line():
    with pytest.raises(InvalidInputError, match="t, line 3"):
        read_json(TextFile("t", '[\n{"id": 1},\n{id}\n]'), list[Item])


def test_fractions():
    assert {parse_fraction(cell) for cell in ("0.25", " 0,25", "25%", "2.5E-01")} == {0.25}
    for cell in ("25", "nan", "high", ""):
        with pytest.raises(ValueError, match="from 0 to 1"):
            parse_fraction(cell)
