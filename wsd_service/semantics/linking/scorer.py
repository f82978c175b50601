"""How well an entry fits a place in a text, as log odds against "none of the entries"."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.semantics.linking.overlap import Overlap
from wsd_service.semantics.linking.windows import Focus, Window
from wsd_service.types.semantics import Entry

_CACHED_PROFILES = 1024
_DESCRIPTION_CHARACTERS = 1_000
_SHORT_CONTEXT = 10  # content words; fewer make a chance resemblance no less likely
_EXAMPLES, _EXAMPLE_CHARACTERS = 8, 500
# A lone example resembles a context in more ways than matter, so it has to fit better than a description.
_EXAMPLE_HANDICAP = 0.3


class Evidence(Protocol):
    """One way to compare. It reads a window once, for all the mentions in and near it."""

    def read(self, window: Window) -> Any: ...
    def context(self, reading: Any, focus: Focus, /) -> Any: ...
    def profile(self, description: Window, form: str) -> Any: ...
    def compare(self, context: Any, entry: Any) -> list[float]: ...


class Weights(NamedTuple):
    """Longer texts resemble each other more by chance, which the weights of their log lengths take back."""

    comparisons: tuple[float, ...]  # in the order of the evidence
    context_length: float
    description_length: float
    constant: float


_OVERLAP_ALONE = Weights((0.6, 8.7, 3.0, 2.1, 3.1), -1.2, -0.75, 1.5)
_WITH_MEANING = Weights((0.5, 5.3, 0.3, 0.5, 0.5, 7.3, 2.6, 3.7), -0.9, -0.2, -0.62)


class Views(NamedTuple):
    """A text as each kind of evidence sees it."""

    each: list[Any]
    length: int  # in content words


class Scorer:
    def __init__(self, pipeline: Pipeline, overlap: Overlap, meaning: Evidence | None = None) -> None:
        self._pipeline = pipeline
        self._evidence: list[Evidence] = [overlap, meaning] if meaning else [overlap]
        self._weights = _WITH_MEANING if meaning else _OVERLAP_ALONE
        # Entries are read when a text first mentions them, so that a large file loads at once.
        self._profile = lru_cache(_CACHED_PROFILES)(self._read_profile)

    def read(self, text: str) -> Views:
        window = Window.read(text, self._pipeline)
        return Views([kind.read(window) for kind in self._evidence], len(window.words))

    def has_rivals(self, entry: Entry, form: str) -> bool:
        """Whether WordNet has a sense of `form` other than the one that `entry` describes."""
        return bool(self._profile(entry.description[:_DESCRIPTION_CHARACTERS], form).each[0].has_rivals)

    def scores(self, window: Views, focus: Focus, entries: Sequence[Entry]) -> list[float]:
        contexts = [kind.context(view, focus) for kind, view in zip(self._evidence, window.each, strict=True)]
        context = Views(contexts, max(window.length, _SHORT_CONTEXT))
        return [self._score(context, entry, focus.form) for entry in entries]

    def _score(self, context: Views, entry: Entry, form: str) -> float:
        """The best fit among the description, each example, and all of them together."""
        description = entry.description[:_DESCRIPTION_CHARACTERS]
        examples = [example[:_EXAMPLE_CHARACTERS] for example in entry.examples[:_EXAMPLES]]
        fits = [self._fit(context, self._profile(description, form))]
        if examples:
            fits.append(self._fit(context, self._profile("\n".join([description, *examples]), form)))
            fits += (self._fit(context, self._profile(text, form)) - _EXAMPLE_HANDICAP for text in examples)
        return max(fits)

    def _fit(self, context: Views, profile: Views) -> float:
        weights = self._weights
        kinds = zip(self._evidence, context.each, profile.each, strict=True)
        values = (value for kind, one, other in kinds for value in kind.compare(one, other))
        return (
            sum(weight * value for weight, value in zip(weights.comparisons, values, strict=True))
            + weights.context_length * math.log1p(context.length)
            + weights.description_length * math.log1p(profile.length)
            + weights.constant
        )

    def _read_profile(self, text: str, form: str) -> Views:
        window = Window.read(text, self._pipeline)
        return Views([kind.profile(window, form) for kind in self._evidence], len(window.words))
