import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_service.errors import InvalidInputError, NotFoundError
from wsd_service.lexicon.measures import JCN_IDENTICAL, MEASURES


@pytest.mark.parametrize(
    ("measure", "score"),
    [("path", 0.2), ("wup", 0.857), ("lch", 2.028), ("res", 7.912), ("lin", 0.877), ("Jiang-Conrath", 0.450)],
)
def test_dog_and_cat(wsd, measure, score):
    result = wsd.similarity("dog.n.01", "cat.n.01", measure)
    assert result.score == pytest.approx(score, abs=1e-3)
    assert result.subsumer.name == "carnivore.n.01"
    assert [s.name for s in result.path] == [
        "dog.n.01",
        "canine.n.02",
        "carnivore.n.01",
        "feline.n.01",
        "cat.n.01",
    ]


@pytest.mark.parametrize("id", ["dog.n.01", "entity.n.01", "run.v.01", "basenji.n.01"])
def test_a_synset_with_itself(wsd, id):
    scores = {measure: wsd.similarity(id, id, measure).score for measure in MEASURES}
    assert (scores["path"], scores["wup"], scores["lin"], scores["jcn"]) == (1, 1, 1, JCN_IDENTICAL)
    assert scores["res"] < 20


@pytest.mark.parametrize("measure", MEASURES)
def test_no_comparison(wsd, measure):
    pairs = [
        ("dog.n.01", "run.v.01"),
        ("run.v.01", "dog.n.01"),
        ("good.a.01", "bad.a.01"),
        ("piano", "devour"),
    ]
    assert wsd.similarity_many(pairs, measure) == [None] * 4
    result = wsd.similarity(*pairs[0], measure)
    assert (result.score, result.subsumer, result.path) == (None, None, [])


def test_verbs_of_different_hierarchies_have_a_score_but_no_subsumer(wsd):
    result = wsd.similarity("run.v.01", "think.v.03")
    assert (0 < result.score < 1, result.subsumer, result.path) == (True, None, [])


def test_words_are_compared_by_their_best_pair(wsd):
    result = wsd.similarity("Cars", "automobile", "wup")
    assert (result.score, result.a.name, result.b.name) == (1, "car.n.01", "car.n.01")
    assert wsd.similarity("bank", "slope.n.01").a.name == "bank.n.01"
    assert wsd.similarity("bank", "slope", pos="v").a.pos == "v"


def test_bulk_equals_one_at_a_time(wsd):
    words = ["break", "cut", "bank", "dog.n.01", "good"]
    pairs = [(a, b) for a in words for b in words]
    assert wsd.similarity_many(pairs, "lin") == [wsd.similarity(a, b, "lin").score for a, b in pairs]
    assert wsd.similarity_many([]) == []
    assert wsd.similarity_many([("qqqq", "dog"), ("dog", "dog"), ("dog", "")]) == [None, 1, None]


def test_another_corpus(wsd):
    scores = {wsd.similarity("dog.n.01", "cat.n.01", "res", ic=ic).score for ic in ("brown", "semcor")}
    assert len(scores) == 2


def test_errors_name_the_cause(wsd):
    with pytest.raises(InvalidInputError, match="path, wup, lch, res, lin, jcn"):
        wsd.similarity("dog", "cat", "cosine")
    with pytest.raises(InvalidInputError, match="brown, brown-add1, semcor"):
        wsd.similarity("dog", "cat", "res", ic="../brown")
    with pytest.raises(NotFoundError, match="did you mean elephant"):
        wsd.similarity("dog", "elephent")
    with pytest.raises(NotFoundError, match=r"pairs\[1\]: WordNet 3\.0 has no synset 'dog\.n\.99'"):
        wsd.similarity_many([("dog", "cat"), ("cat", "dog.n.99")])


@settings(max_examples=40)
@given(st.sampled_from(list(MEASURES)), st.lists(st.integers(0, 117_000), min_size=1), st.integers(1, 600))
def test_symmetric_finite_and_highest_with_itself(facade, lexicon, measure, numbers, gap):
    # Neighbours in the files are close in the hierarchy, where the awkward cases are.
    pairs = [(lexicon.synset_id(n), lexicon.synset_id(n + step)) for n in numbers for step in (1, gap)]
    forward = facade.similarity_many(pairs, measure)
    assert forward == facade.similarity_many([(b, a) for a, b in pairs], measure)
    for score, own in zip(forward, facade.similarity_many([(a, a) for a, _ in pairs], measure), strict=True):
        assert score is None or (math.isfinite(own) and 0 <= score <= own)
