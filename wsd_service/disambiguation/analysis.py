"""A method's full verdict on a passage, and the words that callers see of it."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from wsd_service.lexicon import Lexicon
from wsd_service.text.passage import Passage
from wsd_service.text.tagged import Tagged
from wsd_service.types.documents import Alternative, Evidence, Reason, Word
from wsd_service.types.lexical import Pos


class Judgement(msgspec.Struct, gc=False):
    """One target. `start` and `end` count characters; `first`, `stop` and `particle` its passage's tokens."""

    start: int
    end: int
    first: int
    stop: int
    particle: int  # "up" in "looked it up", or -1
    lemma: str
    pos: Pos
    senses: list[int]  # best first; none if there is a reason
    probabilities: list[float]
    reason: Reason | None
    evidence: list[Evidence] | None = None


@dataclass(slots=True)
class Analysis:
    passage: Passage
    judgements: list[Judgement]
    _tag: Callable[[], Tagged]
    _base: int

    @property
    def classes(self) -> list[int]:
        """Each token's word class."""
        words = len(self.passage.words)
        return self._tag().classes[self._base : self._base + words] if words else []

    def words(self, lexicon: Lexicon, top_k: int = 0, min_confidence: float = 0.0) -> list[Word]:
        passage, sense_of, words = self.passage, lexicon.sense, []
        for each in self.judgements:
            word = Word(
                passage.text[each.start : each.end], each.start, each.end, each.lemma, each.pos, None, 0.0, []
            )
            if each.senses:
                word.confidence, word.evidence = _rounded(each.probabilities[0]), each.evidence
                sense = sense_of(each.senses[0])
                word.lemma = sense.lemma
                if word.confidence >= min_confidence:
                    word.sense = sense
                else:
                    word.reason = "low_confidence"
                if top_k:
                    ranked = zip(each.senses[:top_k], each.probabilities, strict=False)
                    word.alternatives = [Alternative(sense_of(s), _rounded(p)) for s, p in ranked]
            else:
                word.reason = each.reason
            if each.particle >= 0:
                word.particle = passage.starts[each.particle], passage.ends[each.particle]
            words.append(word)
        return words


def _rounded(probability: float) -> float:
    """Down to six places, so that a word's confidences never sum to more than 1."""
    return int(probability * 1e6 + 1e-7) / 1e6
