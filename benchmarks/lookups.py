"""Words, synsets and the graph, beside NLTK."""

import os
import random
import subprocess
import sys
from collections.abc import Iterable
from typing import Any

from benchmarks.harness import WSD_COMMAND, Bench, Case, Figure, command_seconds, once
from wsd_service import WSD
from wsd_service.service.lookups import lexicon

_NLTK_LOOKUP = "from nltk.corpus import wordnet as wn; print([s.definition() for s in wn.synsets('bank')])"
# Each prints the seconds of one closure, in a process that has loaded WordNet but read no synset.
_TIMED = "import time; {load}; start = time.perf_counter(); {job}; print(time.perf_counter() - start)"
_OUR_CLOSURE = _TIMED.format(
    load="import numpy, wsd_service; wsd = wsd_service.WSD(); wsd.senses('entity')",
    job="wsd.hyponyms('entity.n.01', 'all')",
)
_NLTK_CLOSURE = _TIMED.format(
    load="from nltk.corpus import wordnet as wn; root = wn.synset('entity.n.01')",
    job="list(root.closure(lambda s: s.hyponyms() + s.instance_hyponyms()))",
)


def _nltk_senses(wordnet: Any, word: str) -> list[object]:
    """What `senses` returns: each sense's key and count with its synset."""
    lemmas = (lemma for s in wordnet.synsets(word) for lemma in s.lemmas() if lemma.name().lower() == word)
    return [(lemma.key(), lemma.count(), lemma.synset().definition()) for lemma in lemmas]


def _nltk_below(wordnet: Any, name: str) -> list[Any]:
    return list(wordnet.synset(name).closure(lambda s: s.hyponyms() + s.instance_hyponyms()))


def _sample_words(bench: Bench, size: int, seed: int) -> list[str]:
    words = random.Random(seed).sample(lexicon(bench.facade.parts).words(), size)
    return [word.replace(" ", "_") for word in words]


def cases(bench: Bench) -> Iterable[Case]:
    wordnet, words = bench.wordnet, _sample_words(bench, 1_000, seed=0)
    yield Case(
        "senses",
        "1 word",
        lambda w: w.senses("bank"),
        ["lookup", "bank"],
        lambda: _nltk_senses(wordnet, "bank"),
    )
    yield Case(
        "senses",
        "1,000 words",
        lambda w: w.senses_many(words),
        peer=lambda: [_nltk_senses(wordnet, word) for word in words],
    )
    yield Case("synset", "with relations", lambda w: w.synset("dog.n.01"), ["lookup", "dog.n.01"])
    yield Case(
        "paths",
        "dog.n.01",
        lambda w: w.paths("dog.n.01"),
        ["lookup", "dog.n.01", "--tree"],
        lambda: wordnet.synset("dog.n.01").hypernym_paths(),
    )
    yield Case(
        "hyponyms",
        "189 synsets",
        lambda w: w.hyponyms("dog.n.01", "all"),
        ["lookup", "dog.n.01", "--relation", "hyponym", "--depth", "all"],
        lambda: _nltk_below(wordnet, "dog.n.01"),
    )
    yield Case(
        "words",
        "17,674 words",
        lambda w: w.words("person.n.01"),
        ["words", "person.n.01"],
        lambda: sorted({n.lower() for s in _nltk_below(wordnet, "person.n.01") for n in s.lemma_names()}),
    )
    yield Case("search", "prefix ban", lambda w: w.search("ban"), ["search", "ban"])
    yield Case("did you mean", "1 word", lambda w: w.suggest("recieve"), ["search", "recieve", "--fuzzy"])


def figures(bench: Bench) -> Iterable[Figure]:
    peer_env = {"NLTK_DATA": bench.nltk_data}
    yield Figure(
        "`wsd lookup bank` from a cold process",
        command_seconds(*WSD_COMMAND, "lookup", "bank") * 1000,
        "ms",
        command_seconds(sys.executable, "-c", _NLTK_LOOKUP, env=peer_env) * 1000,
        higher_is_better=False,
    )

    words, fresh, wordnet = _sample_words(bench, 2_000, seed=1), WSD(), bench.wordnet
    fresh.senses("entity")
    yield Figure(
        "senses of words not seen before",
        len(words) / once(lambda: [fresh.senses(word) for word in words]),
        "words/s",
        len(words) / once(lambda: [_nltk_senses(wordnet, word) for word in words]),
    )

    ours, theirs = (
        float(
            subprocess.check_output(
                [sys.executable, "-W", "ignore", "-c", program], env=os.environ | peer_env
            )
        )
        for program in (_OUR_CLOSURE, _NLTK_CLOSURE)
    )
    yield Figure(
        "closure of entity.n.01, all 82,114 synsets, first pass",
        ours * 1000,
        "ms",
        theirs * 1000,
        higher_is_better=False,
    )
