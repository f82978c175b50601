from itertools import accumulate

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from wsd_service.disambiguation.neural import shipped
from wsd_service.disambiguation.neural.layout import MAX_WORD_PIECES, WINDOW, Vocabulary, windows
from wsd_service.disambiguation.neural.reader import sum_runs
from wsd_service.disambiguation.neural.vectors import SenseVectors, pack_vectors

VOCABULARY = Vocabulary(Tokenizer.from_file(str(shipped.FOLDER / shipped.TOKENIZER)))
SENTENCES = st.lists(
    st.lists(st.integers(1, MAX_WORD_PIECES), min_size=1, max_size=80), min_size=1, max_size=8
)


@given(SENTENCES, st.sampled_from([1, WINDOW - 2]))
def test_windows_cover_each_word_once_and_fit(sentences, room):
    sizes = [size for sentence in sentences for size in sentence]
    bounds = list(accumulate(map(len, sentences), initial=0))
    runs = list(windows(sizes, bounds[:-1], room))
    assert [word for run in runs for word in run] == list(range(len(sizes)))
    assert all(0 < sum(sizes[run.start : run.stop]) <= WINDOW - 2 for run in runs)
    for start, sentence in zip(bounds, sentences, strict=False):
        if sum(sentence) <= WINDOW - 2:
            assert any(start in run and start + len(sentence) - 1 in run for run in runs)


@given(st.text(st.characters(), max_size=200) | st.sampled_from(["[SEP]", "[CLS]", "\ud800", "\0"]))
def test_any_word_has_a_few_pieces_and_no_marker(word):
    pieces = VOCABULARY.pieces(word)
    assert 1 <= len(pieces) <= MAX_WORD_PIECES
    assert not {VOCABULARY.opening, VOCABULARY.closing} & set(pieces)


@given(st.lists(st.integers(1, 4), min_size=1, max_size=20))
def test_sum_runs_agrees_with_numpy(sizes):
    rows = np.arange(3 * sum(sizes), dtype=np.float32).reshape(-1, 3)
    bounds = np.cumsum([0, *sizes])
    assert np.array_equal(sum_runs(rows, bounds[:-1], bounds[1:]), np.add.reduceat(rows, bounds[:-1]))


def test_packed_vectors_keep_their_cosines(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(600, 384)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    kept = np.arange(600) % 3 > 0
    np.savez(tmp_path / "senses.npz", **pack_vectors(vectors, kept))
    cosines = SenseVectors(tmp_path / "senses.npz").cosines(vectors[:1], np.zeros(600, int), np.arange(600))
    exact = vectors[kept] @ vectors[0]
    assert np.abs(cosines[kept] - (exact - exact.mean())).max() < 0.03
    assert not cosines[~kept].any()
