"""What WordNet and the disambiguator say about the words of a parse."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Generic, Literal, TypeVar

from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.lexicon import Lexicon
from wsd_service.pragmatics import syntax
from wsd_service.pragmatics.tree import Node
from wsd_service.pragmatics.triggers import SENSES, WORDS, StateChange
from wsd_service.text.passage import Passage, Span
from wsd_service.types.lexical import Pos

ClassT = TypeVar("ClassT")
Use = Literal["transitive", "of a person", "intransitive", "linking"]

# The WordNet frames that fit each use of a verb. They have gaps, so a sense without one is unlikely, not out.
_FRAMES: dict[Use, re.Pattern[str]] = {
    "transitive": re.compile(r"\w+ ----s some"),
    "of a person": re.compile(r"Somebody ----s(?! some)"),
    "intransitive": re.compile(r".*----(?:s|ing)(?! some)"),
    "linking": re.compile(r"\w+ ----s Adjective"),
}
_MISFIT = 0.05

_CACHED_WORDS = 20_000
_COMMON_SENSES = 2
# Where WordNet's counts are this one-sided, the context is not worth an encoder pass.
_SURELY_IN, _SURELY_OUT = 0.9, 0.06
_WINDOW = 12  # tokens on each side of a verb that the disambiguator sees


class SenseClasses(Generic[ClassT]):
    """Classes of verb senses. A troponym belongs to the class of its nearest listed ancestor."""

    def __init__(self, lexicon: Lexicon, members: Iterable[tuple[str, ClassT | None, bool]]) -> None:
        """`members` are a synset's name, its class, and whether its troponyms inherit that."""
        listed = [(lexicon.synset_by_id(name), label, inherits) for name, label, inherits in members]
        self.of_synset: dict[int, ClassT | None] = {synset: label for synset, label, _ in listed}
        queue = [synset for synset, _, inherits in listed if inherits]
        for synset in queue:
            for below in lexicon.related(synset, "hyponym"):
                if below not in self.of_synset:
                    self.of_synset[below] = self.of_synset[synset]
                    queue.append(below)
        self._lexicon = lexicon
        self.prior = functools.cache(self._prior)

    def weigh(self, senses: Mapping[int, float], use: Use) -> tuple[ClassT | None, float]:
        """The class with most of these senses' probability, and its share."""
        weights: dict[ClassT | None, float] = defaultdict(float)
        for sense, weight in senses.items():
            fits = any(map(_FRAMES[use].match, self._lexicon.sense_frames(sense)))
            weights[self.of_synset.get(self._lexicon.sense_synset[sense])] += (
                weight if fits else weight * _MISFIT
            )
        total = sum(weights.values())
        weights[None] = 0
        best = max(weights, key=weights.__getitem__)
        return best, weights[best] / total

    def _prior(self, entry: int, use: Use) -> tuple[ClassT | None, float]:
        senses = enumerate(self._lexicon.entry_senses(entry), 1)
        return self.weigh({sense: self._lexicon.sense_count[sense] + 1 / rank for rank, sense in senses}, use)


class Knowledge:
    def __init__(self, lexicon: Lexicon, pipeline: Pipeline) -> None:
        self._lexicon = lexicon
        self._pipeline = pipeline
        changes = SENSES.change_of_state
        self.changes = SenseClasses[StateChange](
            lexicon,
            [(name, None, True) for name in changes.none]
            + [(name, change, not change.alone) for change in changes.classes for name in change.senses],
        )
        self.endings = SenseClasses[str](
            lexicon, [(name, role, True) for role, names in SENSES.ending.items() for name in names]
        )
        self.entry = functools.lru_cache(_CACHED_WORDS)(lexicon.entry)
        self.supersense = functools.lru_cache(_CACHED_WORDS)(self._supersense)
        self.broader = functools.lru_cache(_CACHED_WORDS)(self._broader)
        self.antonyms = functools.lru_cache(_CACHED_WORDS)(self._antonyms)

    def classify(self, verb: Node, classes: SenseClasses[ClassT], at_least: float) -> ClassT | None:
        """The likeliest class of the verb's sense in its sentence, if it has that much probability."""
        entry = self._verb_entry(verb)
        if entry is None:
            return None
        use = self._use(verb)
        label, share = classes.prior(entry, use)
        if _SURELY_OUT < share < _SURELY_IN and (senses := self._disambiguate(verb, entry)):
            label, share = classes.weigh(senses, use)
        return label if share >= at_least else None

    def is_person(self, noun: Node) -> bool:
        if noun.tag in ("PRP", "PRP$"):
            return noun.word not in ("it", "its")
        if noun.is_name and (noun.word in WORDS["male"] or noun.word in WORDS["female"]):
            return True
        kind = self.supersense(noun.lemma)
        if kind == "quantity" and (counted := syntax.object_of(noun, "of")):
            return self.is_person(counted)
        return (
            kind == "person"
            or noun.word == "people"
            or (noun.is_name and not noun.child("det") and kind in ("", "state", "animal"))
        )

    def is_time(self, noun: Node) -> bool:
        is_number = noun.tag == "CD" and not noun.child("prep")
        return is_number or self.supersense(noun.lemma) == "time" or noun.word in ("time", "o'clock", "noon")

    def is_mass(self, noun: Node) -> bool:
        if any(word.word in ("a", "an") for word in noun.dependents("det")):
            return False
        kind = self.supersense(noun.lemma)
        is_quality = kind in ("attribute", "feeling", "state") and noun.word.endswith(("ness", "nce", "ism"))
        return (
            noun.word in WORDS["mass"]
            or (kind == "substance" and not noun.word.endswith("ion"))
            or is_quality
        )

    def is_idiom(self, noun: Node) -> bool:
        """Whether WordNet has the phrase with the word before it: "kick the bucket", "by the way"."""
        phrase = noun.subtree()
        before = phrase[0].neighbour(-1)
        if before is None or len(phrase) > 2 or not noun.is_noun:
            return False
        words = (before.lemma, *(node.word for node in phrase))
        return self.entry(" ".join(words), "v" if before.is_verb else "r") is not None

    def idiom_object(self, verb: Node) -> list[Node]:
        """The words of an object that is only part of the verb."""
        thing = verb.child("dobj")
        return thing.subtree() if thing and self.is_idiom(thing) else []

    def direct_object(self, verb: Node) -> Node | None:
        return None if self.idiom_object(verb) else verb.child("dobj")

    def verb_lemma(self, word: str) -> str | None:
        return next(map(self._lexicon.entry_lemma, self._lexicon.entries(word, "v")), None)

    def time_adjuncts(self, verb: Node) -> list[Node | None]:
        """The phrases that date a verb's event, and so say nothing of the time before it."""
        return [child for child in verb.children if self._dates(child)]

    def _dates(self, phrase: Node) -> bool:
        if phrase.dep == "prep":
            noun = phrase.child("pobj")
            return phrase.word in ("after", "before", "since", "until", "during") or bool(
                noun
                and phrase.word in ("in", "on", "at", "by", "for", "within", "over")
                and self.is_time(noun)
            )
        if phrase.dep == "advcl":
            return not syntax.is_infinitive(phrase)
        return phrase.dep == "npadvmod" or (phrase.dep == "advmod" and phrase.word in WORDS["time_adverbs"])

    def _use(self, verb: Node) -> Use:
        if self.direct_object(verb) or syntax.is_passive(verb):
            return "transitive"
        if verb.child("acomp", "attr", "oprd"):
            return "linking"
        subject = syntax.subject_of(verb)
        return "of a person" if subject and self.is_person(subject) else "intransitive"

    def _verb_entry(self, verb: Node) -> int | None:
        """WordNet's entry for the verb, or for the idiom it opens: "pass away", "fall in love"."""
        if verb.child("prt"):
            return self.entry(syntax.phrasal_lemma(verb), "v")
        after, idiom = verb.neighbour(1), None
        if thing := self.idiom_object(verb):
            idiom = self.entry(" ".join((verb.lemma, *(node.word for node in thing))), "v")
        elif after and after.dep == "prep":
            idiom = self.entry(f"{verb.lemma} {after.word} {verb.word_at(2)}", "v")
            if idiom is None and after.word in ("for", "into"):
                idiom = self.entry(f"{verb.lemma} {after.word}", "v")
        elif after and after.dep in ("advmod", "acomp"):
            idiom = self.entry(f"{verb.lemma} {after.word}", "v")
        return self.entry(verb.lemma, "v") if idiom is None else idiom

    def _disambiguate(self, verb: Node, entry: int) -> dict[int, float]:
        first = max(verb.index - _WINDOW, 0)
        words = [node.text for node in verb.sentence[first : verb.index + _WINDOW + 1]]
        target = Span(verb.index - first, verb.index - first + 1, self._lexicon.entry_lemma(entry), "v")
        judgement = self._pipeline.analyse([Passage.from_sentences([words], [target])])[0].judgements[0]
        return dict(zip(judgement.senses, judgement.probabilities, strict=True))

    def _common_synsets(self, lemma: str, pos: Pos) -> list[int]:
        entry = self.entry(lemma, pos)
        senses = self._lexicon.entry_senses(entry)[:_COMMON_SENSES] if entry is not None else ()
        return [self._lexicon.sense_synset[sense] for sense in senses]

    def _supersense(self, noun: str) -> str:
        """The kind of thing that the noun's first sense is ("person", "time"), or "" if it is unknown."""
        for synset in self._common_synsets(noun, "n")[:1]:
            found = self._lexicon.synset(synset)
            return "person" if found.name == "person.n.01" else found.supersense.removeprefix("noun.")
        return ""

    def _broader(self, lemma: str, pos: Pos) -> frozenset[str]:
        """The lemma, its synonyms and its near hypernyms: who has no children has no son."""
        level = self._common_synsets(lemma, pos)[:1]
        synsets = list(level)
        for _ in range(2 if pos == "n" else 0):
            level = [above for synset in level for above in self._lexicon.related(synset, "hypernym")]
            synsets += level
        words = {word.lower() for synset in synsets for word in self._lexicon.synset(synset).lemmas}
        # A word counts only where this is one of its own common senses.
        return frozenset({lemma} | {w for w in words if set(self._common_synsets(w, pos)) & set(synsets)})

    def _antonyms(self, adjective: str) -> frozenset[str]:
        return frozenset(
            word
            for synset in self._common_synsets(adjective, "a")
            for opposite in self._lexicon.related(synset, "antonym")
            for word in self._lexicon.synset(opposite).lemmas
        )
