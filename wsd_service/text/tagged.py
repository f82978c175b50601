"""A batch with what is known about each token, as plain lists for the rules that walk through it."""

from bisect import bisect_right
from functools import cached_property

import numpy as np

from wsd_service.text.passage import Batch
from wsd_service.text.reading import CLASS_POS, OTHER, PROPER, Reading
from wsd_service.text.tagger import HEADLINE, letter_cases
from wsd_service.text.vocabulary import Form, Vocabulary
from wsd_service.text.word_lists import PERSONAL_PRONOUNS
from wsd_service.types.lexical import Pos

_IMPOSSIBLE = -30.0


class Tagged:
    """The caller's own word classes override the method's."""

    def __init__(self, batch: Batch, reading: Reading, vocabulary: Vocabulary) -> None:
        distinct, numbers = batch.distinct
        forms = [vocabulary.form(word) for word in distinct]
        scores = reading.classes.copy()
        names = np.exp(scores[:, PROPER]) if reading.names is None else reading.names.copy()
        self.sentence_starts = frozenset(batch.sentences)
        pronouns = [
            index
            for index, word in enumerate(batch.words)
            if word in PERSONAL_PRONOUNS
            and (index in self.sentence_starts or batch.words[index - 1].lower() != "the")
        ]
        scores[pronouns], scores[pronouns, OTHER], names[pronouns] = _IMPOSSIBLE, 0, 0
        self.lemmas: dict[int, str] = {}
        for base, passage in zip(batch.bounds, batch.passages, strict=False):
            for index, (lemma, word_class) in passage.hints.items():
                if lemma:
                    self.lemmas[base + index] = lemma
                if word_class is not None:
                    scores[base + index] = _IMPOSSIBLE
                    scores[base + index, word_class] = 0
                    # "noun" says nothing against a name, as many tag sets have no other word for one.
                    if word_class >= PROPER:
                        names[base + index] = word_class == PROPER
        self.batch = batch
        self.forms: list[Form] = [forms[number] for number in numbers.tolist()]
        self.scores = scores
        self.classes: list[int] = scores.argmax(axis=1).tolist()
        self.names: list[float] = names.tolist()
        self.links = reading.multiwords

    @cached_property
    def _headline(self) -> list[bool]:
        flags: list[bool] = (letter_cases(self.batch) == HEADLINE).tolist()
        return flags

    def has_telling_capital(self, index: int) -> bool:
        """Whether a capital was the writer's choice, and not that of a first word or a headline."""
        words = self.batch.words
        return (
            words[index][0].isupper()
            and index not in self.sentence_starts
            and words[index - 1] not in ('"', "“", "(", ":", "-", "*", "•")
            and not self._headline[index]
        )

    def neighbour(self, index: int, edge: int) -> str:
        """A function word itself, or a content word's class; nothing if a sentence starts at `edge`."""
        if edge in self.sentence_starts:
            return "."
        plain = self.forms[index].plain
        return str(self.classes[index]) if self.classes[index] != OTHER else plain if plain.isalpha() else "."

    def around(self, first: int, stop: int, reach: int) -> list[int]:
        """The tokens of the same passage within `reach` of those from `first` to `stop`."""
        bounds = self.batch.bounds
        passage = bisect_right(bounds, first)
        before = range(max(first - reach, bounds[passage - 1]), first)
        return [*before, *range(stop, min(stop + reach, bounds[passage]))]

    def likeliest_pos(self, index: int, form: Form, least: float) -> Pos | None:
        """The likeliest part of speech in which WordNet has `form`, if its score reaches `least`."""
        scores = self.scores[index].tolist()
        known = [(score, pos) for score, pos in zip(scores, CLASS_POS, strict=False) if pos in form.entries]
        score, pos = max(known, key=lambda pair: pair[0], default=(least, None))
        return pos if score >= least else None
