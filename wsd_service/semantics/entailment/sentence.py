"""A sentence as entailment compares it: plain words, and the likely senses of the phrases that may differ."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wsd_service.disambiguation.analysis import Analysis, Judgement
from wsd_service.disambiguation.lesk.signatures import STOP_WORDS
from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.lexicon import Lexicon, normalize
from wsd_service.semantics.entailment.polarity import Clauses
from wsd_service.semantics.entailment.relations import Taxonomy
from wsd_service.semantics.forms import possible_tags, word_set
from wsd_service.text.multiwords import join_words
from wsd_service.text.passage import LONGEST_WORD, Passage, Span
from wsd_service.text.tokenizer import tokenize
from wsd_service.types.lexical import Pos

_LIKELY = 0.05
_SHARE_OF_BEST = 0.1
_LONGEST_PHRASE = 5
_SAME = {
    "an": "a",
    "n't": "not",
    "nt": "not",
    "ca": "can",
    "wo": "will",
    "'re": "are",
    "'m": "am",
    "'ve": "have",
}
_PERSON = word_set("someone somebody anyone anybody people")
_THING = word_set("something anything thing things")


class Phrase(NamedTuple):
    """Words `first` to `stop` of a Sentence, read in one part of speech."""

    first: int
    stop: int
    text: str
    lemma: str
    pos: Pos
    tags: list[str]
    synsets: dict[int, float]  # the likely ones
    is_tagged: bool  # whether the method itself read the words so


class Sentence:
    """`words` have each split particle moved next to its verb, and no closing full stop."""

    def __init__(self, analysis: Analysis, lexicon: Lexicon, taxonomy: Taxonomy) -> None:
        self._lexicon, self._taxonomy = lexicon, taxonomy
        self._passage, self._units = analysis.passage, analysis.judgements
        self._plain = [normalize(word[:LONGEST_WORD]) for word in self._passage.words]
        self._classes = analysis.classes
        self._order = list(range(len(self._plain)))
        for unit in self._units:
            if unit.particle >= 0:
                self._order.remove(unit.particle)
                self._order.insert(self._order.index(unit.stop - 1) + 1, unit.particle)
        while self._order and self._plain[self._order[-1]] in (".", "!"):
            self._order.pop()
        self.words = [_SAME.get(self._plain[token], self._plain[token]) for token in self._order]
        self._places = {token: place for place, token in enumerate(self._order)}
        self.phrases: defaultdict[int, list[Phrase]] = defaultdict(list)
        for unit in self._units:
            self._add(unit, is_tagged=True)
        self.polarities = self._clauses().polarities()
        for place, word in enumerate(self.words):
            if word in _PERSON or word in _THING:
                synsets = taxonomy.person if word in _PERSON else taxonomy.thing
                tags = ["NNS"] if word in ("people", "things") else ["NN", "NNS"]
                text = self._passage.words[self._order[place]]
                self.phrases[place].append(
                    Phrase(place, place + 1, text, word, "n", tags, dict.fromkeys(synsets, 1), True)
                )

    def changed_tokens(self, other: "Sentence") -> set[int]:
        surplus = Counter(self.words) - Counter(other.words)
        return {token for token, word in zip(self._order, self.words, strict=True) if word in surplus}

    def parts_of_speech(self, tokens: set[int]) -> set[Pos]:
        return {unit.pos for unit in self._units if not tokens.isdisjoint(range(unit.first, unit.stop))}

    def other_readings(self, tokens: set[int], parts_of_speech: set[Pos]) -> Passage:
        """The passage with a target for each WordNet phrase over `tokens` that the method passed over."""
        read = {
            (unit.first, unit.stop, unit.pos) for unit in self._units if unit.senses and unit.particle < 0
        }
        targets = [
            Span(first, stop, None, pos)
            for first, stop in self._spans_over(tokens)
            for pos in sorted(parts_of_speech)
            if (first, stop, pos) not in read
            and self._lexicon.entries(join_words(self._plain[first:stop]), pos)
        ]
        return dataclasses.replace(self._passage, targets=targets)

    def add_readings(self, analysis: Analysis) -> None:
        for reading in analysis.judgements:
            around = (u for u in self._units if u.first <= reading.first and reading.stop <= u.stop)
            whole = next((u for u in around if u.stop - u.first > reading.stop - reading.first), None)
            if whole and whole.pos == "n" and whole.senses:
                self._add_part(reading, whole)
            else:
                self._add(reading, is_tagged=False)

    def _add_part(self, part: Judgement, whole: Judgement) -> None:
        """A brown bear is a bear, but a hot dog is no dog, and need not be hot."""
        above = {synset for own in self._likely(whole) for synset in self._taxonomy.above(own)}
        head = part.senses if part.stop == whole.stop else self._senses_of(self._plain[whole.stop - 1])
        kept = [sense for sense in head if self._lexicon.sense_synset[sense] in above]
        if part.stop == whole.stop:
            part.senses, part.probabilities = kept, [1 / len(kept) for _ in kept]
        elif not kept:
            part.senses, part.probabilities = [], []
        self._add(part, is_tagged=part.pos == "n" or part.stop < whole.stop)

    def _senses_of(self, noun: str) -> list[int]:
        return [
            sense for entry in self._lexicon.entries(noun, "n") for sense in self._lexicon.entry_senses(entry)
        ]

    def _spans_over(self, tokens: set[int]) -> Iterator[tuple[int, int]]:
        for first in range(len(self._plain)):
            for stop in range(first + 1, min(first + _LONGEST_PHRASE, len(self._plain)) + 1):
                is_function_word = stop == first + 1 and self._plain[first] in STOP_WORDS
                if not tokens.isdisjoint(range(first, stop)) and not is_function_word:
                    yield first, stop

    def _likely(self, word: Judgement) -> dict[int, float]:
        ranked = zip(word.senses, word.probabilities, strict=True)
        best = max(word.probabilities, default=0)
        least = min(best, max(_LIKELY, _SHARE_OF_BEST * best))
        return {self._lexicon.sense_synset[sense]: chance for sense, chance in ranked if chance >= least}

    def _add(self, word: Judgement, is_tagged: bool) -> None:
        if word.reason or word.stop - 1 not in self._places:
            return
        text, first = self._passage.text[word.start : word.end], self._places[word.first]
        if word.particle >= 0:
            text += f" {self._passage.words[word.particle]}"
        stop = first + word.stop - word.first + (word.particle >= 0)
        lemma = self._lexicon.sense(word.senses[0]).lemma if word.senses else word.lemma
        tags = possible_tags(normalize(text), lemma, word.pos)
        self.phrases[first].append(
            Phrase(first, stop, text, lemma, word.pos, tags, self._likely(word), is_tagged)
        )

    def _clauses(self) -> Clauses:
        lemmas = list(self.words)
        tags: list[list[str]] = [[] for _ in lemmas]
        for unit in self._units:
            if unit.senses and unit.stop - 1 in self._places:
                phrase = self.phrases[self._places[unit.first]][0]
                head = phrase.stop - 1 if unit.pos == "n" else phrase.first
                lemmas[head], tags[head] = phrase.lemma.partition(" ")[0], phrase.tags
        return Clauses(self.words, lemmas, [self._classes[token] for token in self._order], tags)


def read_pair(
    premise: str, hypothesis: str, pipeline: Pipeline, lexicon: Lexicon, taxonomy: Taxonomy
) -> tuple[Sentence, Sentence]:
    """Each word is judged in its own sentence. Words that differ are read in every way that could match."""
    analyses = pipeline.analyse([tokenize(premise), tokenize(hypothesis)])
    first, second = (Sentence(analysis, lexicon, taxonomy) for analysis in analyses)
    changes = [(first, first.changed_tokens(second)), (second, second.changed_tokens(first))]
    parts_of_speech = {pos for sentence, tokens in changes for pos in sentence.parts_of_speech(tokens)}
    for sentence, tokens in changes:
        passage = sentence.other_readings(tokens, parts_of_speech)
        if passage.targets:
            sentence.add_readings(pipeline.analyse([passage])[0])
    return first, second
