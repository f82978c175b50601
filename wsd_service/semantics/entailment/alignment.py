"""The cheapest way to turn one sentence into the other by replacing phrases."""

import heapq
from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

from wsd_service.semantics.entailment.relations import Relation, Taxonomy
from wsd_service.semantics.entailment.sentence import Phrase, Sentence

# Sentences with two replacements that WordNet cannot link are simply different sentences.
_LINKED, _UNLINKED, _BUDGET = 1.0, 100.0, 200.0
_ADJUSTMENT = 0.6
_AGREEING = {"are": "is", "were": "was", "have": "has", "do": "does", "these": "this", "those": "that"}
_NOUN_WITHIN = 3


class Replacement(NamedTuple):
    premise: Phrase
    hypothesis: Phrase
    relation: Relation


def align(premise: Sentence, hypothesis: Sentence, taxonomy: Taxonomy) -> list[Replacement] | None:
    """None if the sentences differ in other ways."""
    ties = count()
    queue: list[tuple[float, int, int, int, tuple[Replacement, ...]]] = [(0, next(ties), 0, 0, ())]
    seen = set()
    while queue:
        cost, _, i, j, made = heapq.heappop(queue)
        if (i, j) in seen:
            continue
        seen.add((i, j))
        if (i, j) == (len(premise.words), len(hypothesis.words)):
            return list(made) if made or not cost else None
        left, right = premise.words[i : i + 1], hypothesis.words[j : j + 1]
        if left == right:
            heapq.heappush(queue, (cost, next(ties), i + 1, j + 1, made))
        elif made and left and right and _agree(left[0], right[0], premise, hypothesis, i, j):
            heapq.heappush(queue, (cost + _ADJUSTMENT, next(ties), i + 1, j + 1, made))
        for extra, replacement in _replacements(premise, hypothesis, i, j, taxonomy):
            if cost + extra < _BUDGET:
                stops = replacement.premise.stop, replacement.hypothesis.stop
                heapq.heappush(queue, (cost + extra, next(ties), *stops, (*made, replacement)))
    return None


def _agree(left: str, right: str, premise: Sentence, hypothesis: Sentence, i: int, j: int) -> bool:
    """Whether two verbs differ only in number, as after "the chairs" and "the furniture"."""
    if _AGREEING.get(left, left) == _AGREEING.get(right, right):
        return True
    return any(
        {*one.tags[:1], *other.tags[:1]} == {"VB", "VBZ"} and one.lemma == other.lemma
        for one, other in product(premise.phrases[i], hypothesis.phrases[j])
    )


def _replacements(
    premise: Sentence, hypothesis: Sentence, i: int, j: int, taxonomy: Taxonomy
) -> Iterator[tuple[float, Replacement]]:
    for (left, right), is_bare in _starts(premise.words, hypothesis.words, i, j):
        for one, other in product(premise.phrases[left], hypothesis.phrases[right]):
            if one.pos != other.pos or not (one.is_tagged or other.is_tagged) or (is_bare and one.pos != "n"):
                continue
            if premise.words[left : one.stop] == hypothesis.words[right : other.stop]:
                continue
            if one.pos != "n" and set(one.tags).isdisjoint(other.tags):
                continue
            relation = taxonomy.relate(one.synsets, other.synsets)
            cost = _LINKED - relation.probability / 2 if relation.path else _UNLINKED
            yield cost + is_bare * _ADJUSTMENT, Replacement(one, other, relation)


def _starts(
    premise: list[str], hypothesis: list[str], i: int, j: int
) -> Iterator[tuple[tuple[int, int], bool]]:
    """Here, or past an article that goes with one of the nouns only: "a muffin", "food"."""
    yield (i, j), False
    left, right = premise[i : i + 1] == ["a"], hypothesis[j : j + 1] == ["a"]
    if left != right:
        i, j = i + left, j + right
        for _ in range(_NOUN_WITHIN):
            yield (i, j), True
            if premise[i : i + 1] != hypothesis[j : j + 1]:
                break
            i, j = i + 1, j + 1
