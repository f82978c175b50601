"""Entailment by substitution. The labels of the sentences here are model-labelled."""

import json
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_service.errors import InvalidInputError, TooLargeError
from wsd_service.semantics.evaluation import PAIR_SAMPLES, score_entailment

UPWARD = [
    "I saw a {}.",
    "She fed a few {}s.",
    "Every child saw a {}.",
    "She gave every child a {}.",
    "They all saw a {}.",
    "A {} did not bark.",
    "I did not sing, but I saw a {}.",
    "I did not sing and she saw a {}.",
    "I did not sing. I saw a {}.",
    "The boy who did not sing bought a {}.",
    "A man not wearing a hat is walking a {}.",
    "A man with no hat is walking a {}.",
    "A man without a hat is walking a {}.",
    "If it rains, she will buy a {}.",
    "If it rains she will buy a {}.",
    "Every man who sings owns a {}.",
    "Not every {} barked.",
    "She never travels without a {}.",
    "Nobody came without a {}.",
    "She not only saw a {}.",
]
DOWNWARD = [
    "I did not see a {}.",
    "I didn’t see a {}.",
    "I can't see a {}.",
    "I never saw a {}.",
    "I saw no {}s.",
    "No {} barked.",
    "No child saw a {}.",
    "Nobody saw a {}.",
    "None of the children saw a {}.",
    "Neither child saw a {}.",
    "Every {} barked.",
    "All {}s barked.",
    "All the {}s in the yard barked.",
    "She fed each {}.",
    "Every man who owns a {} is happy.",
    "Everyone who owns a {} is happy.",
    "Any {} can bark.",
    "Few {}s barked.",
    "Few children saw a {}.",
    "At most three {}s barked.",
    "Fewer than three children saw a {}.",
    "She left without a {}.",
    "She left without feeding a {}.",
    "If she sees a {}, she will run.",
    "She will run if she sees a {}.",
    "She refused to buy a {}.",
    "She denied that she saw a {}.",
    "She rarely sees a {}.",
    "I do not think that she saw a {}.",
    "I did not buy a hat, a coat or a {}.",
    "The boy who did not see a {} sang.",
    "Not every child saw a {}.",
]
NEITHER = [
    "Most {}s barked.",
    "Exactly three {}s barked.",
    "It is the biggest {} in town.",
    "Only {}s barked.",
]


def label(wsd, premise, hypothesis):
    return wsd.entailment(premise, hypothesis).label


@pytest.mark.parametrize(
    ("frame", "widening", "narrowing"),
    [
        *((frame, "entailment", "neutral") for frame in UPWARD),
        *((frame, "neutral", "entailment") for frame in DOWNWARD),
        *((frame, "neutral", "neutral") for frame in NEITHER),
    ],
)
def test_the_context_sets_the_direction(facade, frame, widening, narrowing):
    specific, general = frame.format("poodle"), frame.format("mammal")
    assert (label(facade, specific, general), label(facade, general, specific)) == (widening, narrowing)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "expected"),
    [
        ("I drank cocoa", "I drank hot chocolate", "entailment"),
        ("I drank hot chocolate.", "i drank cocoa", "entailment"),
        ("I went to my bank", "I went to my financial institution", "entailment"),
        ("I went to my financial institution", "I went to my bank", "neutral"),
        ("I saw a poodle.", "I saw an animal.", "entailment"),
        ("I saw two geese.", "I saw two birds.", "entailment"),
        ("I ate a warm muffin.", "I ate warm food.", "entailment"),
        ("The sofas are old.", "The furniture is old.", "entailment"),
        ("I saw a poodle.", "I saw animals.", "neutral"),
        ("I saw a poodle.", "I saw something.", "entailment"),
        ("I did not see anyone.", "I did not see a nurse.", "entailment"),
        ("I met Einstein.", "I met a physicist.", "entailment"),
        ("I saw a brown bear.", "I saw a brown animal.", "entailment"),
        ("A toddler purchased a huge sofa.", "A child bought a large couch.", "entailment"),
        ("Every mammal ate a carrot.", "Every poodle ate a vegetable.", "entailment"),
        ("A poodle ate a vegetable.", "A mammal ate a carrot.", "neutral"),
        ("She strolled home.", "She walked home.", "entailment"),
        ("She did not walk home.", "She did not stroll home.", "entailment"),
        ("He was snoring.", "He was sleeping.", "entailment"),
        ("They called the wedding off.", "They cancelled the wedding.", "entailment"),
        ("Poodles eat meat.", "Mammals eat meat.", "neutral"),
        ("I saw a cat.", "I saw a horse.", "neutral"),
        ("The soup is hot.", "The soup is cold.", "contradiction"),
        ("The poodle is alive.", "The dog is dead.", "contradiction"),
        ("He is happy.", "He is sad.", "contradiction"),
        ("We won the game.", "We lost the game.", "contradiction"),
        ("The house is huge.", "The house is tiny.", "contradiction"),
        ("The soup is not hot.", "The soup is not cold.", "neutral"),
        ("Some soups are hot.", "Some soups are cold.", "neutral"),
        ("I saw a dog.", "I saw a dog", "entailment"),
        ("The dog bit the man.", "The man bit the dog.", "unknown"),
        ("The cat slept.", "The market crashed.", "unknown"),
        ("I saw a dog.", "I did not see a dog.", "unknown"),
        ("I saw a dog.", "I saw a dog in the park.", "unknown"),
        ("I saw a poodle.", "Did I see a dog?", "unknown"),
        ("Some dogs barked.", "All dogs barked.", "unknown"),
        ("She bought a car.", "She buys a car.", "unknown"),
        ("I saw a blorf.", "I saw a dog.", "unknown"),
        (" ", ".", "unknown"),
    ],
)
def test_labels(facade, premise, hypothesis, expected):
    assert label(facade, premise, hypothesis) == expected


def test_the_steps_follow_wordnet(wsd):
    (step,) = wsd.entailment("I did not see a canine.", "I did not see a poodle.").steps
    assert (step.premise, step.hypothesis, step.relation, step.context) == (
        "canine",
        "poodle",
        "hyponym",
        "downward",
    )
    assert [(link.relation, link.synset.name) for link in step.path] == [
        (None, "canine.n.02"),
        ("hyponym", "dog.n.01"),
        ("hyponym", "poodle.n.01"),
    ]


def test_a_link_of_another_sense_is_refused_and_one_of_the_right_sense_is_not(facade):
    judge = partial(facade.entailment, method="neural")
    other_sense, same_sense = (score_entailment(path, judge) for path in PAIR_SAMPLES)
    assert other_sense.pairs == 40
    assert other_sense.two_way >= 0.8
    assert same_sense.accuracy >= 0.8


@pytest.mark.parametrize("name", ["pmonli.jsonl", "nmonli_train.jsonl"])
def test_monli(facade, shared_data, tmp_path, name):
    # The two directions of a pair stand together, so an odd stride keeps the labels balanced.
    sample = tmp_path / name
    sample.write_text("\n".join((shared_data / "monli" / name).read_text().splitlines()[::3]))
    assert score_entailment(sample, partial(facade.entailment, method="neural")).accuracy >= 0.9


WORDS = "a an the no not every if , . who dog dogs animal hot cold ran gave up it is are and without only"
SENTENCES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=9).map(" ".join)


@settings(max_examples=150)
@given(SENTENCES, st.sampled_from(["dog", "hot", "ran", "gave up"]), SENTENCES)
def test_a_verdict_rests_on_its_steps(facade, before, word, after):
    result = facade.entailment(f"{before} {word} {after}", f"{before} animal {after}", method="lesk")
    if result.label == "entailment":
        assert result.steps
        assert all(step.path and step.relation != "antonym" for step in result.steps)
    assert (result.label == "unknown") == (not result.steps)


def test_bad_input(wsd):
    with pytest.raises(InvalidInputError, match="premise"):
        wsd.entailment("", "A dog.")
    with pytest.raises(TooLargeError, match="hypothesis: 4,000 characters"):
        wsd.entailment("A dog.", "dog " * 1_000)


def test_the_commands(cli):
    shown = cli("entailment", "I saw a poodle.", "I saw a dog.").stdout
    assert shown.startswith("entailment: ")
    assert "poodle.n.01 –hypernym→ dog.n.01" in shown
    assert [row["pairs"] for row in json.loads(cli("evaluate-entailment", "--json").stdout)] == [40, 40]
