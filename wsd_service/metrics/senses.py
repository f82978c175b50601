"""The standard rule for word senses (Raganato, Camacho-Collados and Navigli 2017)."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from math import fsum
from typing import TypeVar

from wsd_service.metrics.ratios import average, scores
from wsd_service.types.scoring import Scores, Slice

Credit = float | None  # from 0 to 1, or None for an instance without an answer
GroupT = TypeVar("GroupT", bound=Hashable)


def credit(gold: Collection[str], answers: Collection[str]) -> Credit:
    """Any gold key is right, and several answers share the credit."""
    distinct = set(answers)
    return len(distinct.intersection(gold)) / len(distinct) if distinct else None


def tally(credits: Sequence[Credit]) -> Slice:
    """Unanswered instances cost recall but not precision."""
    given = [value for value in credits if value is not None]
    correct = fsum(given)
    return Slice(*scores(correct, len(given), len(credits)), len(credits), len(given), correct)


def breakdown(credits: Iterable[Credit], groups: Iterable[GroupT | None]) -> dict[GroupT, Slice]:
    """A tally for each group, in order of appearance. Instances whose group is None are in none."""
    members: defaultdict[GroupT, list[Credit]] = defaultdict(list)
    for value, group in zip(credits, groups, strict=True):
        if group is not None:
            members[group].append(value)
    return {group: tally(values) for group, values in members.items()}


def macro_by_sense(golds: Iterable[Collection[str]], answers: Iterable[Collection[str]]) -> Scores:
    """The mean over gold senses. An instance's credit goes to each of its gold keys."""
    earned: defaultdict[str, list[float]] = defaultdict(list)
    wrong: defaultdict[str, float] = defaultdict(float)
    for gold, given in zip(golds, answers, strict=True):
        share = credit(gold, given) or 0
        for key in gold:
            earned[key].append(share)
        for key in set(given).difference(gold):
            wrong[key] += 1 / len(given)
    return average(
        Scores(*scores(sum(values), sum(values) + wrong[key], len(values))) for key, values in earned.items()
    )
