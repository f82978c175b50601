from itertools import count, islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_service import WSD, Settings
from wsd_service.disambiguation.methods import available_methods
from wsd_service.errors import InvalidInputError, TooLargeError
from wsd_service.types.documents import Source, Target, Token

METHODS = [name for name in available_methods() if name != "large"]
CONTEXTUAL = [name for name in METHODS if name not in ("mfs", "random")]
RIVER = "She sat on the bank of the river."
TEXTS = [
    RIVER,
    "",
    "Mr. Baker looked it up in Paris, Texas.",
    "...",
    "He gave",
    "up the plant.",
    "Michael",
    "Jordan",
]


def only(wsd, text, word, method="lesk", **options):
    (found,) = wsd.disambiguate(text, targets=[{"word": word}], method=method, **options).words
    return found


def test_every_content_word_gets_a_sense(wsd):
    document = wsd.disambiguate(RIVER, method="mfs")
    assert (document.method, document.wordnet) == ("mfs", "3.0")
    assert [(w.text, w.start, w.end, w.lemma, w.pos, w.sense.rank) for w in document.words] == [
        ("sat", 4, 7, "sit", "v", 1),
        ("bank", 15, 19, "bank", "n", 1),
        ("river", 27, 32, "river", "n", 1),
    ]


@pytest.mark.parametrize("method", METHODS)
class TestEveryMethod:
    @pytest.mark.parametrize("text", ["", " \r\n", "?!", "\0", "😀 https://example.org/bank"])
    def test_no_words(self, wsd, method, text):
        assert wsd.disambiguate(text, method=method).words == []

    def test_function_words_get_no_sense(self, facade, method):
        words = facade.disambiguate("It is in us, as I may be.", method=method).words
        assert {word.lemma for word in words} <= {"be"}

    def test_word_class_decides_and_no_stop_list(self, facade, method):
        words = facade.disambiguate("They have sold it, and they only have other plans.", method=method).words
        assert [word.text for word in words if word.sense] == ["sold", "only", "have", "other", "plans"]

    def test_satellites_are_candidates(self, facade, method):
        targets = [{"word": "amazing", "pos": "a"}]
        (word,) = facade.disambiguate("an amazing view", targets=targets, method=method).words
        assert word.sense.synset.id in ("02359789-s", "01282510-s")

    def test_top_k_ranks(self, wsd, method):
        word = only(wsd, RIVER, "bank", method, top_k=100)
        confidences = [each.confidence for each in word.alternatives]
        assert len(confidences) == 10
        assert confidences == sorted(confidences, reverse=True)
        assert sum(confidences) == pytest.approx(1, abs=1e-4)
        assert (word.alternatives[0].sense, confidences[0]) == (word.sense, word.confidence)
        assert only(wsd, RIVER, "bank", method, top_k=3).alternatives == word.alternatives[:3]

    def test_an_answer_does_not_depend_on_its_batch(self, facade, method):
        options = {"method": method, "top_k": 5, "explain": True}
        alone = [facade.disambiguate(text, **options) for text in TEXTS]
        assert list(facade.disambiguate_many(TEXTS * 3, **options)) == alone * 3

    def test_a_target_within_an_unknown_name(self, facade, method):
        word = only(facade, "Michael Jordan scored again.", "Jordan", method)
        assert (word.sense, word.reason) == (None, "unknown_name")

    def test_one_enormous_token(self, facade, method):
        words = facade.disambiguate("a" * 150_000 + " sat on the bank.", method=method).words
        assert (words[-1].text, words[-1].lemma) == ("bank", "bank")

    @settings(max_examples=60)
    @given(
        st.lists(
            st.sampled_from(
                ["bank", "gave", "up", "it", "Mr.", "New", "York", "''", '"', "-", "n't", "'s", "&"]
            )
            | st.sampled_from([" ", " ", "\r\n", "\n\n", ". ", "👨‍👩‍👧", "cafe\u0301", "\ufeff", "\0"])
            | st.text(max_size=3),
            max_size=25,
        ).map("".join)
    )
    def test_offsets_cut_out_each_word(self, facade, method, text):
        words = facade.disambiguate(text, method=method).words
        assert all(word.text and text[word.start : word.end] == word.text for word in words)
        assert all(one.end <= other.start for one, other in pairwise(words))
        assert all((word.sense is None) == (word.reason is not None) for word in words)


@pytest.mark.parametrize("method", CONTEXTUAL)
@pytest.mark.parametrize(
    ("text", "synset"),
    [
        ("The bank approved a loan for the house.", "08420278-n"),
        ("I went to the bank to deposit money.", "08420278-n"),
        (RIVER, "09213565-n"),
    ],
)
def test_bank(facade, method, text, synset):
    assert only(facade, text, "bank", method).sense.synset.id == synset


def test_lesk_explains(wsd):
    word = only(wsd, "The bank approved a loan for the house.", "bank", explain=True)
    assert word.evidence[0].word == "loan"
    assert all(each.weight > 0 and each.word not in ("The", "a", "for", "bank") for each in word.evidence)
    assert only(wsd, RIVER, "bank").evidence is None


def test_min_confidence_abstains(wsd):
    _, bank, river = wsd.disambiguate(RIVER, method="mfs", min_confidence=0.9, top_k=1).words
    assert (bank.sense, bank.reason) == (None, "low_confidence")
    assert 0 < bank.confidence == bank.alternatives[0].confidence < 0.9
    assert (river.sense.lemma, river.reason) == ("river", None)


def test_a_tie_goes_to_the_earlier_sense(facade):
    # `random` gives all but its pick the same probability.
    ranks = [each.sense.rank for each in only(facade, RIVER, "bank", "random", top_k=10).alternatives]
    assert ranks[1:] == sorted(ranks[1:])


def test_random_follows_its_seed():
    def ranks(seed):
        return [
            w.sense.rank for w in WSD(Settings.load(seed=seed)).disambiguate(RIVER * 9, method="random").words
        ]

    assert ranks(1) == ranks(1) != ranks(2)


def test_a_surname_follows_its_introduction(facade):
    words = facade.disambiguate("Michael Jordan scored. Later Jordan rested.", method="lesk").words
    assert [word.text for word in words if word.reason == "unknown_name"] == ["Michael Jordan", "Jordan"]


def test_a_town_that_wordnet_places_elsewhere(facade):
    assert only(facade, "They live in Dublin, Ohio.", "Dublin").reason == "unknown_name"


def test_a_number_gets_a_sense_when_it_counts_something(facade):
    words = facade.disambiguate("One should keep two dogs.", method="mfs").words
    assert [(word.lemma, word.pos) for word in words] == [("keep", "v"), ("two", "a"), ("dog", "n")]


def test_a_split_phrasal_verb(wsd):
    (word,) = wsd.disambiguate("I looked it up.", method="mfs").words
    assert (word.text, word.lemma, word.particle) == ("looked", "look up", (12, 14))


def test_tokens_with_their_own_lemmas_and_tags(wsd):
    tokens = [
        "They",
        Token("saw", "saw", "VB"),
        {"text": "the", "pos": "DT"},
        {"text": "ice cream", "pos": "noun"},
    ]
    words = wsd.disambiguate(tokens=tokens, method="mfs").words
    assert [(w.lemma, w.pos, w.start, w.end) for w in words] == [
        ("saw", "v", 5, 8),
        ("ice cream", "n", 13, 22),
    ]


def test_targets_come_back_in_their_order(wsd):
    targets = [
        Target(start=23, end=27),
        {"word": "GAVE UP"},
        {"word": "zorped"},
        {"word": "us"},
        {"word": "the"},
    ]
    words = wsd.disambiguate(
        "We gave up by the riverbank; the dog zorped us.", targets=targets, method="mfs"
    ).words
    assert [(word.text, word.sense.lemma if word.sense else word.reason) for word in words] == [
        ("bank", "bank"),
        ("gave up", "give up"),
        ("zorped", "unknown_word"),
        ("us", "function_word"),
        ("the", "function_word"),
        ("the", "function_word"),
    ]


def test_a_target_by_token_with_a_lemma_gets_the_first_sense(wsd):
    targets = [{"token": 1, "lemma": "china", "pos": "NOUN"}]
    (word,) = wsd.disambiguate(tokens=["fine", "china"], targets=targets, method="mfs").words
    assert word.sense == wsd.mfs("china", pos="n")


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({}, "`text` or `tokens`"),
        ({"text": "a", "tokens": ["a"]}, "`text` or `tokens`"),
        ({"text": "a\ud83d"}, "lone surrogate"),
        ({"tokens": ["a\ud83d"]}, "surrogate"),
        ({"tokens": [""]}, r"tokens\[0\]"),
        ({"tokens": [{"text": "a", "pos": "nown"}]}, r"tokens\[0\].pos"),
        ({"text": "a", "method": "best"}, "method.*mfs, random, lesk"),
        ({"text": "a", "top_k": -1}, "top_k"),
        ({"text": "a", "min_confidence": 2}, "min_confidence"),
        ({"text": "bank", "targets": [{"start": 2, "end": 9}]}, r"targets\[0\].*4 characters"),
        ({"text": "bank", "targets": [{"start": 2}]}, r"targets\[0\]"),
        ({"text": "a  b", "targets": [{"start": 1, "end": 3}]}, "holds no word"),
        ({"text": "bank", "targets": [{"word": "tank"}]}, "'tank' is not a word of the text"),
        ({"text": "bank", "targets": [{"token": 1}]}, r"targets\[0\].token"),
        ({"text": "bank", "targets": [{"word": "bank", "pos": "q"}]}, r"targets\[0\].pos"),
    ],
)
def test_bad_input_names_its_field(wsd, fields, named):
    with pytest.raises(InvalidInputError, match=named):
        wsd.disambiguate(**fields)


def test_many_is_lazy_and_keeps_ids(wsd):
    endless = ({"id": number, "text": RIVER} for number in count())
    assert [each.id for each in islice(wsd.disambiguate_many(endless, method="mfs"), 300)] == list(range(300))


def test_many_answers_all_before_a_bad_document(wsd):
    bad = Source(id="x", text="a", targets=[Target(word="b")])
    results = wsd.disambiguate_many([RIVER, RIVER, bad, RIVER], method="mfs")
    assert len(list(islice(results, 2))) == 2
    with pytest.raises(InvalidInputError, match=r"document 'x': targets\[0\]"):
        next(results)


def test_many_refuses_one_string(wsd):
    with pytest.raises(InvalidInputError, match="iterable of texts"):
        wsd.disambiguate_many(RIVER)


def test_limits():
    small = WSD(Settings.load(max_characters=70, max_documents=2, method="mfs"))
    assert len(list(small.disambiguate_many([RIVER] * 3 + ["a"] * 5))) == 8
    with pytest.raises(TooLargeError, match="WSD_MAX_CHARACTERS"):
        small.disambiguate(RIVER * 3)
    with pytest.raises(TooLargeError, match="WSD_MAX_CHARACTERS"):
        small.disambiguate(tokens=["bank"] * 15)
    with pytest.raises(TooLargeError, match="targets"):
        small.disambiguate("bank " * 10, targets=[{"word": "bank"}] * 50)
