"""Words as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_service.errors import InvalidInputError, NotFoundError
from wsd_service.lexicon import normalize


def lemmas(senses):
    return list(dict.fromkeys(sense.lemma for sense in senses))


def test_a_sense_carries_the_key_of_the_word_in_hand(wsd):
    sense = wsd.senses("bank", pos="n")[1]
    assert (sense.key, sense.lemma, sense.pos, sense.rank, sense.count) == (
        "bank%1:14:00::",
        "bank",
        "n",
        2,
        20,
    )
    assert (sense.synset.id, sense.synset.name) == ("08420278-n", "depository_financial_institution.n.01")
    assert sense.synset.supersense == "noun.group"


@pytest.mark.parametrize(("word", "count"), [("next", 90), ("several", 112)])
def test_counts_come_from_index_sense(wsd, word, count):
    assert wsd.mfs(word, "a").count == count


@pytest.mark.parametrize(
    ("word", "pos", "name"),
    [
        ("was", None, "be.v.01"),
        ("has", None, "have.v.01"),
        ("does", None, "make.v.01"),
        ("are", None, "be.v.01"),
        ("saw", "v", "see.v.01"),
        ("saw", "n", "proverb.n.01"),
        ("found", "v", "find.v.01"),
        ("men", None, "man.n.01"),
        ("bank", None, "bank.n.01"),
    ],
)
def test_most_frequent_sense(wsd, word, pos, name):
    assert wsd.mfs(word, pos).synset.name == name


@pytest.mark.parametrize(
    ("word", "pos", "expected"),
    [
        ("numbers", "n", {"numbers", "number"}),
        ("axes", None, {"ax", "axe", "axis"}),
        ("leaves", "n", {"leaf", "leave"}),
        ("better", "a", {"better", "good", "well"}),
        ("mice", None, {"mouse"}),
        ("potatoes", None, {"potato"}),
        ("TVs", None, {"tv"}),
        ("cupsful", None, {"cupful"}),
        # No over-eager stripping.
        ("us", "n", {"us"}),
        ("catss", None, set()),
        ("was", "n", set()),
        ("his", None, set()),
        ("boss", "n", {"boss"}),
        ("gas", "n", {"gas"}),
        ("news", None, {"news"}),
        ("bed", "v", {"bed"}),
        ("hoping", "v", {"hope"}),
        ("hopping", "v", {"hop"}),
        ("planes", "v", {"plane"}),
        ("routing", "v", {"rout", "route"}),
        # Multiwords.
        ("ice cream", None, {"ice cream"}),
        ("Ice-Cream", None, {"ice cream"}),
        ("  ICE_cream\n", None, {"ice cream"}),
        ("ice\u00a0creams", None, {"ice cream"}),
        ("gave up", None, {"give up"}),
        ("kicked the bucket", None, {"kick the bucket"}),
        ("attorneys general", None, {"attorney general"}),
        ("mothers in law", None, {"mother-in-law"}),
        ("boxesful", None, {"boxful"}),
        ("well known", None, {"well-known"}),
        ("set up", None, {"set up"}),
        ("tooth brush", None, {"toothbrush"}),
        ("St Louis", None, {"st. louis"}),
        # Accents, quotes and odd characters.
        ("café", None, {"cafe"}),
        ("cafe\u0301s", None, {"cafe"}),
        ("o’clock", None, {"o'clock"}),
        ("hors d’œuvre", None, {"hors d'oeuvre"}),
        ("ﬁsh", "n", {"fish"}),
        ("hy\u00adphen", "n", {"hyphen"}),
        ("km/h", None, {"km/h"}),
        ("24/7", None, {"24/7"}),
        (".45 caliber", None, {".45 caliber"}),
        ("2.2", None, set()),
        ("", None, set()),
        ("犬", None, set()),
    ],
)
def test_lemmas_of_a_typed_word(wsd, word, pos, expected):
    senses = wsd.senses(word, pos)
    assert set(lemmas(senses)) == expected
    assert len({sense.key for sense in senses}) == len(senses)


def test_us_is_only_the_country(wsd):
    assert [sense.synset.id for sense in wsd.senses("us", "n")] == ["09044862-n"]


def test_exact_skips_base_forms(wsd):
    assert lemmas(wsd.senses("Numbers", "n", exact=True)) == ["numbers"]
    assert wsd.senses("dogs", exact=True) == []
    assert wsd.mfs("saw", "v", exact=True).lemma == "saw"


@pytest.mark.parametrize("pos", ["a", "s", "adj", "ADJ", "JJ", "adjective"])
def test_satellites_are_adjectives(wsd, pos):
    senses = wsd.senses("amazing", pos)
    assert [(sense.synset.id, sense.pos) for sense in senses] == [("02359789-s", "a"), ("01282510-s", "a")]


def test_unknown_pos(wsd):
    with pytest.raises(InvalidInputError, match="pos: unknown part of speech 'x'; use n, v"):
        wsd.senses("bank", "x")
    with pytest.raises(InvalidInputError, match=r"words\[1\]\.pos"):
        wsd.senses_many(["bank", {"word": "bank", "pos": "x"}])


def test_many_words(wsd):
    results = wsd.senses_many(["bank", "qqqq", {"word": "bank", "pos": "v"}], pos="n")
    assert results == [wsd.senses("bank", "n"), [], wsd.senses("bank", "v")]
    assert wsd.senses_many([]) == []
    with pytest.raises(InvalidInputError, match="not one string"):
        wsd.senses_many("bank")


def test_search(wsd):
    assert wsd.search("ban", 2) == ["bank", "band"]
    assert all(word.startswith("ice ") for word in wsd.search("Ice ", 50))
    assert "ice cream" in wsd.search("ice c")
    assert wsd.search("", 1) == ["be"]
    assert wsd.search("qqq") == wsd.search("犬") == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("recieve", "receive"),
        ("definately", "definitely"),
        ("accomodate", "accommodate"),
        ("bnak", "bank"),
        ("elefant", "elephant"),
        ("ice craem", "ice cream"),
        ("acheiving", "achieve"),
    ],
)
def test_did_you_mean(wsd, typed, meant):
    assert meant in wsd.suggest(typed, 3)
    with pytest.raises(NotFoundError, match=f"did you mean.*{meant}"):
        wsd.mfs(typed)


def test_a_word_in_the_wrong_part_of_speech(wsd):
    with pytest.raises(NotFoundError, match="no verb 'piano'; it has the noun 'piano'"):
        wsd.mfs("piano", "v")


@given(st.data())
def test_every_lemma_finds_itself_however_it_is_typed(lexicon, data):
    entry = data.draw(st.integers(0, lexicon.entry_total - 1))
    retype = data.draw(
        st.sampled_from([str, str.upper, str.title, lambda w: w.replace(" ", "_").replace("'", "’")])
    )
    assert entry in lexicon.entries(retype(lexicon.entry_lemma(entry)))


@given(st.text(st.characters(), max_size=20) | st.text("ab -._%:1nsé", max_size=12))
def test_any_text_is_safe_to_look_up(facade, text):
    assert facade.senses(text) == facade.senses(normalize(text))
    assert all(word.startswith(normalize(text)) for word in facade.search(text))
