from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_service.corpora.ewt import read_ewt
from wsd_service.text.tokenizer import tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can't, don’t and cannot.", "I ca n't , do n’t and can not ."),
        ("Mr. O'Brien's well-known e-mail", "Mr. O'Brien 's well - known e-mail"),
        ("''good muffins\"", "'' good muffins \""),
        (
            "See https://example.org/a?b=1, or a.b@example.org.",
            "See https://example.org/a?b=1 , or a.b@example.org .",
        ),
        ("hi👨‍👩‍👧🇫🇷👍🏽 :)", "hi 👨‍👩‍👧 🇫🇷 👍🏽 :)"),
        ("\ufeffcafe\u0301\r\nU.S. $3.50 24/7", "cafe\u0301 U.S. $ 3.50 24/7"),
        ("im gonna dont", "i m gon na do nt"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text).words == tokens.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee met J. Smith in the U.S. last May. ", '"Why?" she asked. ', "Who knows!"],
        [
            "A heading\r\n",
            "Then a line that is long enough for an editor to wrap it at\r\nParis\r\n\r\n",
            "and more",
        ],
        ["They sell pens, ink, etc. ", "The shop is small... and dark."],
    ],
)
def test_sentences(sentences):
    passage = tokenize("".join(sentences))
    spans = [(passage.starts[first], passage.ends[stop - 1]) for first, stop in pairwise(passage.sentences)]
    assert [passage.text[start:end] for start, end in spans] == [sentence.strip() for sentence in sentences]


@given(st.text() | st.text("an't .-@/:\"’\n\u0301\u200d😀w1A"))
def test_tokens_are_ordered_slices_that_lose_no_letter(text):
    passage = tokenize(text)
    spans = list(zip(passage.starts, passage.ends, strict=True))
    assert [text[start:end] for start, end in spans] == passage.words
    assert all(passage.words)
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert [c for word in passage.words for c in word if c.isalnum()] == [c for c in text if c.isalnum()]
    assert passage.sentences == sorted({0, *passage.sentences, len(spans)})


def test_tokens_agree_with_the_treebank(shared_data):
    shared = total = 0
    for sentence in read_ewt(shared_data / "ud-ewt", "dev"):
        shared += (
            Counter(token.form for token in sentence.tokens) & Counter(tokenize(sentence.text).words)
        ).total()
        total += len(sentence.tokens)
    assert shared / total >= 0.985


def test_a_very_long_run_without_whitespace_is_one_token():
    blob = "a-" * 500
    assert tokenize(f"See {blob} here").words == ["See", blob, "here"]
