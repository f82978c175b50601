"""Evidence from a sentence encoder: how near a context's meaning is to an entry's."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from wsd_service.disambiguation.lesk.signatures import STOP_WORDS
from wsd_service.lexicon import Lexicon
from wsd_service.semantics.linking.encoder import Encoding, SentenceEncoder, Vectors, unit
from wsd_service.semantics.linking.windows import Focus, Window, form_synsets

_REACH = 10  # characters
_PHRASE_WORDS = 4
_SAME_CONCEPT = 0.35
_MOST_DESCRIBING_WORDS = 24
_CACHED_VECTORS = 1 << 12
_WORD = regex.compile(r"\p{L}{3,40}")


class Reading(NamedTuple):
    window: Window
    encoding: Encoding


class Meanings(NamedTuple):
    """A text about a form."""

    whole: Vectors  # less what the bare form means, which every candidate shares
    words: Vectors


class Context(NamedTuple):
    sentence: Meanings
    phrase: Vectors  # the mention with its nearest words alone


class Meaning:
    """Compares an entry with the sentence, with the mention's phrase, and word by word."""

    def __init__(self, encoder: SentenceEncoder, lexicon: Lexicon) -> None:
        self._encoder = encoder
        self._lexicon = lexicon
        self._vector = lru_cache(_CACHED_VECTORS)(encoder.embed)
        # What all short texts have in common.
        self._common = unit(np.mean([encoder.embed(word) for word in sorted(STOP_WORDS)[::8]], axis=0))

    def read(self, window: Window) -> Reading:
        return Reading(window, self._encoder.encode(window.text))

    def context(self, reading: Reading, focus: Focus) -> Context:
        text, (states, starts, ends) = reading.window.text, reading.encoding
        near = unit(focus.nearness(starts, ends, _REACH).astype(np.float32) @ states)
        sentence = self._meanings(near, text, focus.form)
        if not 0 <= focus.start < len(text):
            return Context(sentence, sentence.whole)
        before, after = (
            text[: focus.start].split()[-_PHRASE_WORDS:],
            text[focus.end :].split()[:_PHRASE_WORDS],
        )
        phrase = self._encoder.embed(" ".join([*before, text[focus.start : focus.end], *after]))
        return Context(sentence, self._beyond(phrase, focus.form))

    def profile(self, description: Window, form: str) -> Meanings:
        states, starts, _ = self._encoder.encode(f"{form}: {description.text}")
        whole = unit(unit(states[starts > len(form)].mean(0)) + self._encoder.embed(description.text))
        glosses = [self._gloss(synset) for synset in form_synsets(form, self._lexicon)]
        if glosses:
            # A short description gains from WordNet's definition of the same concept.
            likeness = self._beyond(np.stack(glosses), form) @ self._beyond(whole, form)
            if likeness.max() > _SAME_CONCEPT:
                whole = unit(whole + glosses[likeness.argmax()] * np.float32(0.5))
        meanings = self._meanings(whole, description.text, form)
        return meanings._replace(words=meanings.words[:_MOST_DESCRIBING_WORDS].copy())

    def compare(self, context: Context, entry: Meanings) -> list[float]:
        whole, words = context.sentence
        nearest = (words @ entry.words.T).max(0).mean() if len(words) and len(entry.words) else 0
        return [float(whole @ entry.whole), float(context.phrase @ entry.whole), float(nearest)]

    def _meanings(self, whole: Vectors, text: str, form: str) -> Meanings:
        own = {part.removesuffix("s") for part in form.split()}
        words = dict.fromkeys(_WORD.findall(text.lower()))
        vectors = [
            self._vector(word)
            for word in words
            if word not in STOP_WORDS and word.removesuffix("s") not in own
        ]
        rows = np.array(vectors, np.float32).reshape(-1, len(whole))
        return Meanings(self._beyond(whole, form), _without(rows, self._common))

    def _gloss(self, synset: int) -> Vectors:
        record = self._lexicon.synset(synset)
        return self._vector(f"{', '.join(record.lemmas)}: {record.definition}")

    def _beyond(self, vectors: Vectors, form: str) -> Vectors:
        return _without(vectors, self._vector(form))


def _without(vectors: Vectors, direction: Vectors) -> Vectors:
    return unit(vectors - (vectors @ direction)[..., None] * direction)
