"""Ids, relations, closures and word lists."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_service.errors import InvalidInputError, NotFoundError
from wsd_service.lexicon import graph
from wsd_service.lexicon.relations import DOWN, INVERSES, RELATION_NAMES
from wsd_service.service.lookups import taxonomy
from wsd_service.types.lookups import WordLink


def ids(synsets):
    return [synset.id for synset in synsets]


def names(synsets):
    return [synset.name for synset in synsets]


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        *((form, "02084071-n") for form in ("02084071-n", "n02084071", "2084071n", "wn:02084071n")),
        *((form, "02084071-n") for form in ("dog.n.01", " Dog.N.1 ", "domestic_dog.n.01", "dog%1:05:00::")),
        ("02202047-a", "02202047-s"),
        ("first%5:00:00:ordinal:00", "02202047-s"),
        ("previous%5:00:00:preceding(a):00", "00127137-s"),
        ("emergent%3:00:00:nascent:00", "00003553-s"),
        ("amazing.a.01", "02359789-s"),
    ],
)
def test_id_forms(wsd, id, expected):
    assert wsd.synset(id).id == expected


@pytest.mark.parametrize("word", ["km/h", "24/7", ".45 caliber", "o'clock", "a.d.", "9/11"])
def test_odd_characters_inside_ids(wsd, word):
    sense = wsd.mfs(word)
    for id in (sense.key, f"{word}.{sense.pos}.01", sense.synset.name):
        assert wsd.synset(id).id == sense.synset.id
        assert wsd.paths(id)[0][-1] == sense.synset


@pytest.mark.parametrize(
    "id",
    [
        "02086723-n",
        "00000001-n",
        "99999999-r",
        "02084071-v",
        "dog.n.0",
        "junk.n.99",
        "dog.n.-1",
        "dog%1:05:99::",
        "dog",
    ],
)
def test_ids_that_do_not_exist(wsd, id):
    for _ in range(2):
        with pytest.raises(NotFoundError, match=r"WordNet 3\.0 has no synset"):
            wsd.synset(id)


@given(st.text("dog.nvs%:-0125()é\ud800", min_size=1, max_size=16))
def test_a_malformed_id_is_only_ever_not_found(lexicon, text):
    assert (lexicon.find_synset(text) or 0) in range(lexicon.synset_total)


def test_a_synset_with_its_relations(wsd):
    dog = wsd.synset("dog.n.01")
    assert dog.lemmas == ["dog", "domestic dog", "Canis familiaris"]
    assert dog.keys[0] == "dog%1:05:00::"
    assert dog.relations["hypernym"] == ["02083346-n", "01317541-n"]
    assert set(dog.relations) == {"hypernym", "hyponym", "part_meronym", "member_holonym"}
    assert wsd.synset("rain.v.01").frames["rain"][0] == "It is ----ing"


def test_credits_are_not_part_of_a_gloss(wsd):
    cacophonous = wsd.mfs("cacophonous").synset
    assert cacophonous.definition == "having an unpleasant sound"
    assert cacophonous.examples == ["as cacophonous as a henyard"]


def test_instances_are_marked(wsd):
    (physicist,) = wsd.hypernyms("einstein.n.01")
    assert (physicist.name, physicist.instance, physicist.depth) == ("physicist.n.01", True, 1)
    assert [(s.name, s.instance, s.depth) for s in wsd.hypernyms("einstein.n.01", 2)][1] == (
        "scientist.n.01",
        False,
        2,
    )
    assert wsd.hypernyms("einstein.n.01", instances=False).total == 0
    assert {s.instance for s in wsd.hyponyms("physicist.n.01", "all")} == {True, False}


def test_the_cycle_and_the_one_way_pointer(wsd):
    assert "02423762-v" in ids(wsd.hyponyms("00612841-v"))
    above, below = (ids(closure("02423762-v", "all")) for closure in (wsd.hypernyms, wsd.hyponyms))
    assert above[0] == "00612841-v"
    assert "02422663-v" in below
    assert len({*above, *below, "02423762-v"}) == len(above) + len(below) + 1
    assert ids(wsd.paths("02422663-v")[0][-2:]) == ["02423762-v", "02422663-v"]


@pytest.mark.parametrize(("relation", "inverse"), INVERSES.items())
def test_every_two_way_relation_holds_both_ways(lexicon, relation, inverse):
    forward = np.column_stack(lexicon.arrays.edges(relation))
    backward = np.column_stack(lexicon.arrays.edges(inverse)[::-1])
    assert np.array_equal(np.sort(forward @ (1 << 20, 1)), np.sort(backward @ (1 << 20, 1)))


def test_closures_page(wsd):
    whole = wsd.hyponyms("dog.n.01", "all")
    assert whole.total == len(whole) == 189
    page = wsd.hyponyms("dog.n.01", "all", limit=5, offset=20)
    assert (page.total, page.synsets) == (189, whole.synsets[20:25])
    assert wsd.hyponyms("dog.n.01", "all", offset=10**12).synsets == []
    assert wsd.hyponyms("entity.n.01", "all", limit=0).total == 82_114
    assert wsd.hypernyms("dog.n.01", "all").total == 14


@pytest.mark.parametrize("fields", [{"depth": 0}, {"depth": "deep"}, {"limit": -1}, {"offset": -1}])
def test_bad_paging_names_the_field(wsd, fields):
    with pytest.raises(InvalidInputError, match=next(iter(fields))):
        wsd.hyponyms("dog.n.01", **fields)


@given(st.data(), st.sampled_from([1, 2, 3]), st.booleans())
def test_the_vectorised_closure_is_the_plain_walk(facade, lexicon, data, depth, instances):
    top = int(data.draw(st.sampled_from(lexicon.arrays.edges("hyponym")[0][::7])))
    below = taxonomy(facade.parts).below(top, depth, instances=instances)
    steps = graph.walk(lexicon, top, DOWN if instances else DOWN[:1], depth)
    assert list(zip(*below, strict=True)) == [(s.synset, s.depth, s.relation != "hyponym") for s in steps]


@pytest.mark.parametrize(
    ("id", "relation", "expected"),
    [
        ("tree.n.01", "part_meronym", "trunk.n.01"),
        ("tree.n.01", "Parts", "trunk.n.01"),
        ("tree.n.01", "substance-meronyms", "heartwood.n.01"),
        ("tree.n.01", "holonym", "forest.n.01"),
        ("good.a.01", "antonym", "bad.a.01"),
        ("damp.s.01", "indirect_antonym", "dry.a.01"),
        ("damp.s.01", "antonym", "dry.a.01"),
        ("teach.v.01", "derivationally_related_forms", "teacher.n.01"),
        ("dental.a.01", "pertainym", "tooth.n.01"),
        ("snore.v.01", "entailment", "sleep.v.01"),
        ("kill.v.01", "cause", "die.v.01"),
        ("code.n.03", "domain", "computer_science.n.01"),
    ],
)
def test_relations(wsd, id, relation, expected):
    assert expected in names(wsd.related(id, relation))


def test_a_key_keeps_only_its_own_links(wsd):
    assert {link.source for s in wsd.related("large.a.01", "antonym") for link in s.links} == {"large", "big"}
    (small,) = wsd.related("big%3:00:01::", "antonym")
    assert small.links == (WordLink("big", "little"),)
    assert "teacher.n.01" in names(wsd.related("teach%2:32:00::", "derivation"))
    assert "teacher.n.01" not in names(wsd.related("learn%2:32:00::", "derivation"))
    assert wsd.related("dog%1:05:00::", "hypernym") == wsd.hypernyms("dog.n.01")


def test_an_unknown_relation_lists_the_valid_ones(wsd):
    with pytest.raises(InvalidInputError, match="unknown relation 'cousin'") as error:
        wsd.related("dog.n.01", "cousin")
    assert all(name in str(error.value) for name in RELATION_NAMES)


def test_paths_and_lowest_common_hypernyms(wsd):
    paths = wsd.paths("dog.n.01")
    assert [(p[0].name, p[-2].name, len(p)) for p in paths] == [
        ("entity.n.01", "canine.n.02", 14),
        ("entity.n.01", "domestic_animal.n.01", 9),
    ]
    assert names(wsd.lowest_common_hypernyms("dog.n.01", "cat.n.01")) == ["carnivore.n.01"]
    assert names(wsd.lowest_common_hypernyms("poodle.n.01", "dog.n.01")) == ["dog.n.01"]
    assert wsd.lowest_common_hypernyms("dog.n.01", "run.v.01") == []


@pytest.mark.parametrize(
    ("instances", "synsets", "words", "first_senses"),
    [(False, 6_978, 10_055, 9_455), (True, 10_296, 17_674, 17_022)],
)
def test_words_below_person(wsd, instances, synsets, words, first_senses):
    assert wsd.hyponyms("person.n.01", "all", instances=instances, limit=0).total == synsets
    everything = wsd.words("person.n.01", instances=instances)
    restricted = wsd.words("person.n.01", instances=instances, mfs_only=True)
    assert (everything.total, restricted.total) == (words, first_senses)
    assert everything.words == sorted(set(everything))
    assert {"vintager", "ceo", "horseback rider"} <= set(restricted)
    assert "dog" in set(everything) - set(restricted)
    assert wsd.words("person.n.01", instances=instances, limit=3, offset=7).words == everything.words[7:10]
