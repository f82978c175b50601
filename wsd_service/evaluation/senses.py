"""A system's answers held against the gold senses: every figure, breakdown and example of a report."""

import random
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from wsd_service.evaluation.gold import Answer, Instance
from wsd_service.lexicon import POS_ORDER, Lexicon
from wsd_service.metrics import bootstrap
from wsd_service.metrics.confidence import assess
from wsd_service.metrics.ratios import average
from wsd_service.metrics.senses import Credit, breakdown, credit, macro_by_sense, tally
from wsd_service.types.scoring import Confidence, Difference, LemmaCost, Meaning, Mistake, Slice, SystemScore

TUNING_SET = "semeval2007"
COSTLY_LEMMAS = 20
_SENSE_BANDS = {"1": 1, "2": 2, "3-4": 4, "5-8": 8, "9-16": 16, "17+": 1000}
_KEY_POS = dict(zip("12345", "nvara", strict=True))


class Options(NamedTuple):
    seed: int
    precision: float
    errors: int


class _Facts(NamedTuple):
    lemma: str
    pos: str | None
    band: str | None
    rank: str | None


class Judge:
    """Scores any number of systems on the same instances. Answers come in the order of the instances."""

    def __init__(
        self, instances: Sequence[Instance], mfs: Sequence[Answer], lexicon: Lexicon, options: Options
    ) -> None:
        self._instances, self._mfs, self._lexicon, self._options = instances, mfs, lexicon, options
        self._facts = [_facts(instance, lexicon) for instance in instances]

    def score(self, answers: Sequence[Answer]) -> SystemScore:
        credits, facts = self._credits(answers), self._facts
        lemmas = breakdown(credits, ((each.lemma, each.pos) for each in facts))
        costs = [
            LemmaCost(*lemma, part.instances, part.instances - part.correct) for lemma, part in lemmas.items()
        ]
        return SystemScore(
            **msgspec.structs.asdict(tally(credits)),
            ci95=bootstrap.interval(credits, self._options.seed),
            vs_mfs=self.compare(answers, self._mfs),
            macro=average(lemmas.values()),
            macro_by_sense=macro_by_sense(
                (each.keys for each in self._instances), (each.keys for each in answers)
            ),
            by_pos=_ordered(breakdown(credits, (each.pos for each in facts)), POS_ORDER),
            by_dataset=self._by_dataset(credits),
            by_senses=_ordered(breakdown(credits, (each.band for each in facts)), list(_SENSE_BANDS)),
            by_rank=_ordered(breakdown(credits, (each.rank for each in facts)), ("first", "not_first")),
            costly_lemmas=sorted((cost for cost in costs if cost.lost), key=lambda cost: -cost.lost)[
                :COSTLY_LEMMAS
            ],
            confidence=self._confidence(answers, credits),
            errors=self._errors(answers, credits),
        )

    def compare(self, answers: Sequence[Answer], others: Sequence[Answer]) -> Difference:
        return bootstrap.difference(self._credits(answers), self._credits(others), self._options.seed)

    def _credits(self, answers: Sequence[Answer]) -> list[Credit]:
        return [credit(gold.keys, answer.keys) for gold, answer in zip(self._instances, answers, strict=True)]

    def _by_dataset(self, credits: list[Credit]) -> dict[str, Slice]:
        parts = breakdown(credits, (each.part for each in self._instances))
        if TUNING_SET in parts and len(parts) > 1:
            rest = (None if each.part == TUNING_SET else f"without_{TUNING_SET}" for each in self._instances)
            parts |= breakdown(credits, rest)
        return parts

    def _confidence(self, answers: Sequence[Answer], credits: list[Credit]) -> Confidence | None:
        given = [
            (answer.confidence, value) for answer, value in zip(answers, credits, strict=True) if answer.keys
        ]
        if not given or any(confidence is None for confidence, _ in given):
            return None
        confidences, earned = zip(*given, strict=True)
        return assess(confidences, earned, len(credits), self._options.precision)

    def _errors(self, answers: Sequence[Answer], credits: list[Credit]) -> list[Mistake]:
        wrong = [at for at, value in enumerate(credits) if value != 1]
        sample = random.Random(self._options.seed).sample(wrong, min(self._options.errors, len(wrong)))
        return [self._mistake(at, answers[at]) for at in sorted(sample)]

    def _mistake(self, at: int, answer: Answer) -> Mistake:
        instance = self._instances[at]
        gold, chosen = (list(map(self._meaning, keys)) for keys in (instance.keys, answer.keys))
        return Mistake(
            instance.id, self._facts[at].lemma, gold, chosen, answer.confidence, *instance.context()
        )

    def _meaning(self, key: str) -> Meaning:
        sense = self._lexicon.sense_by_key(key)
        return Meaning(key, None if sense is None else self._lexicon.sense(sense).synset.definition)


def known_senses(instance: Instance, lexicon: Lexicon) -> list[int]:
    """Those of the gold keys that WordNet has."""
    return [sense for key in instance.keys if (sense := lexicon.sense_by_key(key)) is not None]


def _facts(instance: Instance, lexicon: Lexicon) -> _Facts:
    senses = known_senses(instance, lexicon)
    if not senses:
        lemma, _, tail = instance.keys[0].partition("%")
        return _Facts(instance.span.lemma or lemma, instance.span.pos or _KEY_POS.get(tail[:1]), None, None)
    entries = [lexicon.sense_entry[sense] for sense in senses]
    band = list(_SENSE_BANDS)[bisect_left(list(_SENSE_BANDS.values()), len(lexicon.entry_senses(entries[0])))]
    is_first = not {lexicon.entry_senses(entry)[0] for entry in entries}.isdisjoint(senses)
    lemma, pos = lexicon.entry_lemma(entries[0]), lexicon.entry_pos(entries[0])
    return _Facts(lemma, pos, band, "first" if is_first else "not_first")


def _ordered(parts: dict[str, Slice], order: Sequence[str]) -> dict[str, Slice]:
    return {name: parts[name] for name in order if name in parts}
