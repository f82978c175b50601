"""Similarity, beside NLTK."""

import random
from collections.abc import Iterable
from functools import partial
from typing import Any

from benchmarks.harness import Bench, Case, Figure, once
from wsd_service.service.lookups import lexicon

Pairs = list[tuple[str, str]]


def _noun_pairs(bench: Bench, size: int, seed: int) -> Pairs:
    wordnet = lexicon(bench.facade.parts)
    names = [
        wordnet.read_synset(n).name for n in random.Random(seed).sample(wordnet.synsets_of("n"), 2 * size)
    ]
    return list(zip(names[::2], names[1::2], strict=True))


def _nltk_scores(wordnet: Any, pairs: Pairs, measure: str, *counts: object) -> list[float]:
    return [getattr(wordnet.synset(a), f"{measure}_similarity")(wordnet.synset(b), *counts) for a, b in pairs]


def cases(bench: Bench) -> Iterable[Case]:
    wordnet, pairs = bench.wordnet, _noun_pairs(bench, 1_000, seed=0)
    file = bench.scratch / "pairs.tsv"
    file.write_text("".join(f"{a}\t{b}\n" for a, b in [("a", "b"), *pairs]), encoding="utf-8")

    def nltk_best_pair() -> float:
        return float(
            max(
                a.wup_similarity(b)
                for a in wordnet.synsets("bank", "n")
                for b in wordnet.synsets("shore", "n")
            )
        )

    yield Case(
        "similarity (wup)",
        "2 words",
        lambda w: w.similarity("bank", "shore", "wup", pos="n"),
        ["similarity", "bank", "shore", "--measure", "wup", "--pos", "n"],
        nltk_best_pair,
    )
    yield Case(
        "similarity (wup)",
        "1,000 pairs",
        lambda w: w.similarity_many(pairs, "wup"),
        ["similarity", "--pairs", str(file), "--measure", "wup"],
        partial(_nltk_scores, wordnet, pairs, "wup"),
    )


def figures(bench: Bench) -> Iterable[Figure]:
    wordnet = bench.wordnet
    from nltk.corpus import wordnet_ic

    for seed, (measure, counts) in enumerate(
        (("path", ()), ("wup", ()), ("lin", (wordnet_ic.ic("ic-brown.dat"),))), 1
    ):
        pairs = _noun_pairs(bench, 2_000, seed)
        bench.facade.similarity("dog", "cat", measure)
        yield Figure(
            f"bulk similarity ({measure}), pairs not seen before",
            len(pairs) / once(partial(bench.facade.similarity_many, pairs, measure)),
            "pairs/s",
            len(pairs) / once(partial(_nltk_scores, wordnet, pairs, measure, *counts)),
        )
