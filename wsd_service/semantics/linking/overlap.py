"""Evidence that needs no download: overlap between a context and an entry, each extended through WordNet."""

import math
from typing import NamedTuple

import numpy as np

from wsd_service.disambiguation.lesk.signatures import NO_STEM, Signatures
from wsd_service.semantics.linking.windows import Focus, Window, form_synsets
from wsd_service.text.reading import Floats, Ints

_SENSES_A_WORD = 3
_OTHER_THAN_NOUN = 0.5
_UNKNOWN_IDF = 5.0
_REACH = 150
_SAME_CONCEPT = 0.15


class Bag(NamedTuple):
    """Distinct stems in ascending order, with weights of unit length."""

    stems: Ints
    weights: Floats

    @classmethod
    def of(cls, stems: Ints, weights: Floats, without: Ints) -> "Bag":
        distinct, places = np.unique(stems, return_inverse=True)
        sums = np.bincount(places, weights, len(distinct)).astype(np.float32)
        sums[(distinct[:, None] == without).any(1)] = 0
        return cls(distinct, sums / (np.linalg.norm(sums) or 1))

    def cosine(self, other: "Bag") -> float:
        if not len(other.stems):
            return 0.0
        places = np.minimum(np.searchsorted(other.stems, self.stems), len(other.stems) - 1)
        return float(self.weights @ (other.weights[places] * (other.stems[places] == self.stems)))


class Stems(NamedTuple):
    """A window's own stems; and those of its words' glosses, each with the number of its word."""

    window: Window
    own: tuple[Ints, Floats]
    extended: Ints
    weights: Floats
    owners: Ints


class Bags(NamedTuple):
    """A text about a form, less that form's own stems."""

    own: Bag
    extended: Bag


class Profile(NamedTuple):
    own: Bag
    extended: Bag
    gloss: Bag  # of the form's sense that the description seems to mean
    has_rivals: bool  # whether WordNet knows other meanings of the form


class Overlap:
    """Compares each side's own and extended stems, and the context with the entry's likely gloss."""

    def __init__(self, signatures: Signatures) -> None:
        self._signatures = signatures
        self._lexicon = signatures.lexicon

    def read(self, window: Window) -> Stems:
        stems: list[Ints] = [np.zeros(0, np.int64)]
        weights, owners = [np.zeros(0, np.float32)], [np.zeros(0, np.intp)]
        for number, word in enumerate(window.words):
            stem = self._signatures.describe(word.lemma.rpartition(" ")[2])[0]
            weight = _UNKNOWN_IDF if stem == NO_STEM else float(self._signatures.idf[stem])
            weight *= 1 if word.pos == "n" else _OTHER_THAN_NOUN
            for sense, probability in zip(word.senses[:_SENSES_A_WORD], word.probabilities, strict=False):
                gloss_stems, gloss_weights = self._signature(self._lexicon.sense_synset[sense])
                stems.append(gloss_stems)
                weights.append(gloss_weights * np.float32(weight * probability))
                owners.append(np.full(len(gloss_stems), number))
        own = self._stems(window.text)
        return Stems(window, own, np.concatenate(stems), np.concatenate(weights), np.concatenate(owners))

    def context(self, stems: Stems, focus: Focus) -> Bags:
        starts, ends = (
            np.array([(word.start, word.end) for word in stems.window.words], np.intp).reshape(-1, 2).T
        )
        shares = focus.nearness(starts, ends, _REACH)
        return self._bags(stems, focus.form, shares)

    def profile(self, description: Window, form: str) -> Profile:
        own, extended = self._bags(self.read(description), form, np.ones(len(description.words)))
        without = self._stems(form)[0]
        glosses = [Bag.of(*self._signature(synset), without) for synset in form_synsets(form, self._lexicon)]
        likeness = [gloss.cosine(own) + gloss.cosine(extended) for gloss in glosses]
        is_known = max(likeness, default=0) > _SAME_CONCEPT
        return Profile(
            own, extended, glosses[np.argmax(likeness)] if is_known else own, len(glosses) > is_known
        )

    def compare(self, context: Bags, entry: Profile) -> list[float]:
        """Roots of cosines, because the first shared word tells the most."""
        cosines = (
            context.own.cosine(entry.own),
            context.extended.cosine(entry.extended),
            context.own.cosine(entry.extended),
            entry.own.cosine(context.extended),
            context.own.cosine(entry.gloss),
        )
        return [*map(math.sqrt, cosines)]

    def _bags(self, stems: Stems, form: str, shares: Floats) -> Bags:
        shares = shares * np.array([word.lemma != form for word in stems.window.words])
        without = self._stems(form)[0]
        return Bags(
            Bag.of(*stems.own, without), Bag.of(stems.extended, stems.weights * shares[stems.owners], without)
        )

    def _stems(self, text: str) -> tuple[Ints, Floats]:
        vector = self._signatures.vector(text)
        return np.fromiter(vector, np.int64), np.fromiter(vector.values(), np.float32)

    def _signature(self, synset: int) -> tuple[Ints, Floats]:
        row = slice(*self._signatures.start[synset : synset + 2])
        return self._signatures.stems[row], self._signatures.weights[row]
