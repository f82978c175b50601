"""What a first pass over a batch says about each token."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsd_service.types.lexical import Pos

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

CLASSES = ("noun", "proper noun", "verb", "adjective", "adverb", "other")
NOUN, PROPER, VERB, ADJECTIVE, ADVERB, OTHER = range(6)
OUTSIDE, FIRST, LATER = range(3)
CLASS_POS: tuple[Pos, ...] = ("n", "n", "v", "a", "r")
POS_CLASS: dict[Pos, int] = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "r": ADVERB}

_UNIVERSAL = {"NOUN": NOUN, "PROPN": PROPER, "VERB": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB}


def universal_class(tag: str) -> int:
    """The word class of a Universal Dependencies tag."""
    return _UNIVERSAL.get(tag, OTHER)


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=1, keepdims=True)
    normalised: Floats = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return normalised


@dataclass(slots=True)
class Reading:
    """One row for each token of a batch."""

    classes: Floats  # log-probabilities of CLASSES
    multiwords: Floats | None = None  # log-probabilities of OUTSIDE, FIRST and LATER
    names: Floats | None = None  # the probability of being part of a name
    state: Any = None  # the method's own, handed back to its `score`
