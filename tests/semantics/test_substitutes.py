"""Substitutes. Most rows use `mfs`, so that they test the grammar and not a model's judgement."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_service.errors import InvalidInputError, TooLargeError


def sentences(result):
    kinds = (result.synonyms, result.hypernyms, result.hyponyms, result.antonyms)
    return {each.word: each.sentence for kind in kinds for each in kind}


def test_the_sense_in_context_decides(wsd):
    money = wsd.substitutes("I went to the bank to deposit money.", "bank")
    river = wsd.substitutes("She sat on the bank of the river.", {"start": 15, "end": 19})
    assert money.sense.synset.id == "08420278-n"
    assert (
        sentences(money)["financial institution"] == "I went to the financial institution to deposit money."
    )
    assert "slope" in sentences(river)
    assert "financial institution" not in sentences(river)


@pytest.mark.parametrize(
    ("text", "target", "word", "expected"),
    [
        ("She bought a car.", "car", "automobile", "She bought an automobile."),
        ("An automobile stopped.", "automobile", "car", "A car stopped."),
        ('She bought a "car".', "car", "auto", 'She bought an "auto".'),
        ("Cars are parked outside.", "Cars", "motor vehicle", "Motor vehicles are parked outside."),
        ("SHE BOUGHT A CAR", "car", "automobile", "SHE BOUGHT AN AUTOMOBILE"),
        ("A CAR STOPPED", "car", "automobile", "AN AUTOMOBILE STOPPED"),
        ("The kids played.", "kids", "child", "The children played."),
        ("The kids' toys broke.", "kids", "child", "The children's toys broke."),
        ("The children's toys broke.", "children", "kid", "The kids' toys broke."),
        ("She purchased a house.", "purchased", "buy", "She bought a house."),
        ("She is buying a house.", "buying", "purchase", "She is purchasing a house."),
        ("She buys a house.", "buys", "sell", "She sells a house."),
        ("They started the work.", "started", "begin", "They began the work."),
        ("They have already started the work.", "started", "begin", "They have already begun the work."),
        ("She put the cup there.", "put", "place", "She placed the cup there."),
        ("She will put the cup there.", "put", "place", "She will place the cup there."),
        ("They started it.", "started", "set out", "They set it out."),
        ("She looked it up.", "looked", "consult", "She consulted it."),
        ("This house is bigger than ours.", "bigger", "small", "This house is smaller than ours."),
        ("It is more difficult than that.", "difficult", "easy", "It is easier than that."),
        ("It was a happy day.", "happy", "unhappy", "It was an unhappy day."),
        ("It was a huge house.", "huge", "small", "It was a small house."),
        ("She ran quickly.", "quickly", "slowly", "She ran slowly."),
        ("We read about Einstein.", "Einstein", "physicist", "We read about the physicist."),
        ("It rained. 🙂 I sold the car. Then I walked.", "car", "auto", "🙂 I sold the auto."),
    ],
)
def test_each_word_is_put_back_in_the_right_form(facade, text, target, word, expected):
    assert sentences(facade.substitutes(text, target, method="mfs"))[word] == expected


def test_a_word_of_a_document_can_be_sent_back(wsd):
    text = "She looked it up."
    word = wsd.disambiguate(text).words[0]
    result = wsd.substitutes(
        text, {"start": word.start, "end": word.end, "lemma": word.lemma, "pos": word.pos}
    )
    assert result.sense == word.sense


def test_the_most_usual_words_come_first(wsd):
    result = wsd.substitutes("She drove the motorcar.", "motorcar", limit=3)
    assert [each.word for each in result.synonyms] == ["car", "automobile", "auto"]
    assert len(result.hyponyms) == 3


def test_a_word_without_a_sense_says_why(wsd):
    result = wsd.substitutes("She took a selfie.", "selfie")
    assert (result.sense, result.reason, result.synonyms) == (None, "unknown_word", [])


@pytest.mark.parametrize(
    ("target", "message"),
    [("cat", "target: 'cat' is not a word"), ({"start": 2, "end": 99}, "target: start 2"), ({}, "target")],
)
def test_a_bad_target_is_named(wsd, target, message):
    with pytest.raises(InvalidInputError, match=message):
        wsd.substitutes("A dog barked.", target)


def test_long_texts(facade):
    result = facade.substitutes("very " * 500 + "old car " + "and " * 500, "car", method="mfs")
    assert max(map(len, sentences(result).values())) < 1_100
    with pytest.raises(TooLargeError, match="WSD_MAX_CHARACTERS"):
        facade.substitutes("car " * 60_000, "car")


@settings(max_examples=40)
@given(
    st.text(max_size=12), st.sampled_from(["dogs", "ran", "Best", "ICE CREAM", "put"]), st.text(max_size=12)
)
def test_any_surroundings_give_distinct_words(facade, before, word, after):
    start = len(before) + 1
    result = facade.substitutes(
        f"{before} {word} {after}", {"start": start, "end": start + len(word)}, method="mfs"
    )
    for kind in (result.synonyms, result.hypernyms, result.hyponyms, result.antonyms):
        words = [each.word for each in kind]
        assert len(set(words)) == len(words)
        assert not result.sense or result.sense.lemma not in words


def test_the_command(cli):
    assert "She bought an automobile." in cli("substitutes", "She bought a car.", "car").stdout
    piped = cli("substitutes", "-", "--start", 13, "--end", 16, "--json", input="She bought a car.")
    assert json.loads(piped.stdout)["sense"]["lemma"] == "car"
    assert "give WORD" in cli("substitutes", "A car.", check=False).stderr
