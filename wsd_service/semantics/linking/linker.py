"""From the occurrences of forms in a text to linked mentions."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wsd_service.disambiguation.lesk.signatures import Signatures
from wsd_service.semantics.linking.catalogue import Catalogue, Occurrence
from wsd_service.semantics.linking.scorer import Scorer
from wsd_service.semantics.linking.shortlist import SHORTLIST, log_priors
from wsd_service.semantics.linking.windows import Focus, window_spans
from wsd_service.text.reading import Floats, log_softmax
from wsd_service.text.vocabulary import Vocabulary
from wsd_service.types.semantics import Candidate, Entry, Mention

# In log odds.
_REST_OF_TEXT = 0.8
_REST_OF_TEXT_IF_BARE = 2.6
_CONVINCING_NEIGHBOUR = 3.0
_UNAMBIGUOUS_FORM = 3.0
_WRONG_CASE = 1.0

_BARE_SENTENCE = 3  # content words: "Jordan arrived late" says nothing about who that is
_CANDIDATES_SHOWN = 5


class _Fit(NamedTuple):
    """A mention's candidates: their log odds from its own sentence, and their support nearby, from 0 to 1."""

    entries: Sequence[Entry]
    odds: Floats
    nearby: Floats
    is_bare: bool


class Linker:
    def __init__(self, scorer: Scorer, signatures: Signatures, vocabulary: Vocabulary) -> None:
        self._scorer, self._signatures, self._vocabulary = scorer, signatures, vocabulary

    def link(self, text: str, catalogue: Catalogue) -> list[Mention]:
        found = list(catalogue.find(text, self._vocabulary.lexicon))
        if not found:
            return []
        spans = list(window_spans(text))
        starts = [start for start, _ in spans]
        homes = [max(bisect_right(starts, occurrence.start) - 1, 0) for occurrence in found]
        mentioned = {(occurrence.form, home) for occurrence, home in zip(found, homes, strict=True)}
        read = lru_cache(4)(lambda window: self._scorer.read(text[slice(*spans[window])]))

        def fit(occurrence: Occurrence, entries: Sequence[Entry], window: int) -> Floats:
            focus = Focus(occurrence.form, occurrence.start - starts[window], occurrence.end - starts[window])
            return np.array(self._scorer.scores(read(window), focus, entries))

        fits = []
        for occurrence, home in zip(found, homes, strict=True):
            sentence = text[slice(*spans[home])]
            entries = occurrence.entries
            if len(entries) > SHORTLIST:
                entries = catalogue.shortlist(occurrence.form, self._signatures).best(sentence)
            # A neighbour that has the form itself speaks through its own mention.
            beside = [
                w
                for w in (home - 1, home + 1)
                if 0 <= w < len(spans) and (occurrence.form, w) not in mentioned
            ]
            support = np.max([np.zeros(len(entries)), *(fit(occurrence, entries, w) for w in beside)], axis=0)
            written, opens = text[occurrence.start : occurrence.end], occurrence.start == starts[home]
            odds = (
                fit(occurrence, entries, home)
                + log_priors(entries)
                + _UNAMBIGUOUS_FORM * self._is_unambiguous(occurrence)
                - _WRONG_CASE * np.array(_case_clashes(written, opens, sentence, entries))
            )
            nearby = np.minimum(support / _CONVINCING_NEIGHBOUR, 1)
            fits.append(_Fit(entries, odds, nearby, read(home).length <= _BARE_SENTENCE))
        linked = zip(found, fits, _with_rest_of_text(fits), strict=True)
        return [_mention(text, occurrence, each.entries, odds) for occurrence, each, odds in linked]

    def _is_unambiguous(self, occurrence: Occurrence) -> bool:
        """A term such as "EBITDA" has little else to mean, but any number of people may share a name."""
        words = occurrence.form.split()
        if len(occurrence.entries) > 1 or words[0] in self._vocabulary.given_names:
            return False
        is_name = len(words) > 1 and all(form.istitle() for form in occurrence.entries[0].forms)
        return not is_name and not self._scorer.has_rivals(occurrence.entries[0], occurrence.form)


def _case_clashes(written: str, opens: bool, sentence: str, entries: Sequence[Entry]) -> list[bool]:
    """Whether the writer's capital, or lack of one, speaks against each entry: "Apple" and "apple"."""
    if opens or sentence.islower() or sentence.isupper() or sentence.istitle():
        return [False] * len(entries)
    is_name = [all(form[0].isupper() for form in entry.forms) for entry in entries]
    if written[0].isupper():
        return [any(is_name) and not name for name in is_name]
    return is_name


def _with_rest_of_text(fits: Sequence[_Fit]) -> Iterator[Floats]:
    """A text tends to keep to its subjects: an entry gains from nearby sentences or another mention."""
    links: defaultdict[str | int, list[tuple[float, int]]] = defaultdict(list)
    for number, fit in enumerate(fits):
        chances = _probabilities(fit.odds)
        if (best := int(chances.argmax())) < len(fit.entries):
            top = links[fit.entries[best].id]
            top[:] = sorted([*top, (float(chances[best]), number)], reverse=True)[:2]
    for number, fit in enumerate(fits):
        elsewhere = [next((c for c, other in links[each.id] if other != number), 0.0) for each in fit.entries]
        weight = _REST_OF_TEXT_IF_BARE if fit.is_bare else _REST_OF_TEXT
        yield fit.odds + weight * np.maximum(fit.nearby, elsewhere)


def _probabilities(odds: Floats) -> Floats:
    """Of each entry, and last of none."""
    chances: Floats = np.exp(log_softmax(np.append(odds, 0.0)[None]))[0]
    return chances


def _mention(text: str, occurrence: Occurrence, entries: Sequence[Entry], odds: Floats) -> Mention:
    """The answer is null when that is likelier than all the entries together."""
    *chances, none = _probabilities(odds).round(6).tolist()
    ranked = sorted(
        map(Candidate, (entry.id for entry in entries), chances), key=lambda each: -each.confidence
    )
    id, confidence = (None, none) if none > 0.5 else (ranked[0].id, ranked[0].confidence)
    start, end = occurrence.start, occurrence.end
    return Mention(text[start:end], start, end, id, confidence, ranked[:_CANDIDATES_SHOWN])
