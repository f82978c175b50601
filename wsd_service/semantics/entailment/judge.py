"""From the replacements between two sentences, and where they stand, to a verdict."""

from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.lexicon import Lexicon
from wsd_service.semantics.entailment.alignment import Replacement, align
from wsd_service.semantics.entailment.polarity import DOWNWARD, NEITHER, UPWARD
from wsd_service.semantics.entailment.relations import Taxonomy
from wsd_service.semantics.entailment.sentence import Sentence, read_pair
from wsd_service.semantics.forms import word_set
from wsd_service.types.semantics import Direction, Entailment, Link, Step

_DIRECTIONS: dict[int, Direction] = {UPWARD: "upward", DOWNWARD: "downward", NEITHER: "neither"}
_CONTEXTS = {
    "upward": "an upward context",
    "downward": "a downward context",
    "neither": "a context that is neither upward nor downward",
}
_PRESERVING = {"upward": "hypernym", "downward": "hyponym"}
# After these, a word and its opposite can both hold: some doors are open, and some are closed.
_COMPATIBLE = word_set(
    "some someone somebody something several many may might can could if or sometimes often"
)
_SINGULAR = word_set("a one another")


class Judge:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._taxonomy = Taxonomy(lexicon)

    def judge(self, premise: str, hypothesis: str, pipeline: Pipeline) -> Entailment:
        first, second = read_pair(premise, hypothesis, pipeline, self._lexicon, self._taxonomy)
        replacements = align(first, second, self._taxonomy) if first.words and second.words else None
        if replacements is None:
            return Entailment(
                "unknown", "The sentences differ in more than words that WordNet can compare.", []
            )
        steps = [self._step(each, first, second) for each in replacements]
        if not steps:
            return Entailment("entailment", "The sentences are the same.", [])
        opposed = [each for each in replacements if each.relation.name == "antonym"]
        if len(opposed) == 1 and all(step.path for step in steps) and _excludes(opposed[0], first):
            step = steps[replacements.index(opposed[0])]
            return Entailment("contradiction", _explain(step), steps)
        for step, replacement in zip(steps, replacements, strict=True):
            if step.relation not in ("synonym", _PRESERVING.get(step.context)):
                return Entailment("neutral", _explain(step), steps)
            if step.context == "upward" and _one_to_many(replacement, first):
                return Entailment(
                    "neutral", f"“{step.premise}” is one, and “{step.hypothesis}” are several.", steps
                )
        return Entailment("entailment", " ".join(map(_explain, steps)), steps)

    def _step(self, replacement: Replacement, first: Sentence, second: Sentence) -> Step:
        one, other, relation = replacement
        polarities = first.polarities[one.stop - 1], second.polarities[other.stop - 1]
        # An odd word can mislead the tagger, and so hide an operator's scope in one of the sentences.
        polarity = min(polarities)
        path = [Link(name, self._lexicon.synset(synset)) for name, synset in relation.path]
        confidence = round(min(relation.probability, 1.0), 6)
        return Step(one.text, other.text, relation.name, _DIRECTIONS[polarity], confidence, path)


def _excludes(opposed: Replacement, premise: Sentence) -> bool:
    first = opposed.premise.first
    return premise.polarities[first] == UPWARD and _COMPATIBLE.isdisjoint(premise.words[:first])


def _one_to_many(replacement: Replacement, premise: Sentence) -> bool:
    one, other, _ = replacement
    is_counted = not _SINGULAR.isdisjoint(premise.words[max(one.first - 2, 0) : one.first])
    is_same_noun = replacement.relation.name == "synonym"
    return one.tags == ["NN"] and other.tags == ["NNS"] and (is_counted or is_same_noun)


def _explain(step: Step) -> str:
    one, other = f"“{step.premise}”", f"“{step.hypothesis}”"
    if step.relation == "unrelated":
        return f"WordNet links no likely sense of {one} to one of {other}."
    if step.relation in ("synonym", "antonym"):
        return f"{one} and {other} are {step.relation}s here."
    comparison = "more general" if step.relation == "hypernym" else "more specific"
    return f"{other} is {comparison} than {one}, in {_CONTEXTS[step.context]}."
