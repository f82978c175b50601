"""When very many entries share a form, a cheap first cut by the words of their descriptions."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from wsd_service.disambiguation.lesk.signatures import Signatures
from wsd_service.types.semantics import Entry

SHORTLIST = 24
_PRIOR_WEIGHT = 0.01
_LEAST_PRIOR = 0.01  # of the mean, so that a clear context can still choose a rare entry


class Shortlist:
    def __init__(self, entries: Sequence[Entry], signatures: Signatures) -> None:
        self._entries, self._signatures = entries, signatures
        postings = defaultdict(list)
        for number, entry in enumerate(entries):
            for stem, weight in signatures.vector(" ".join([entry.description, *entry.examples])).items():
                postings[stem].append((number, weight))
        self._postings = {stem: np.array(rows, np.float32) for stem, rows in postings.items()}
        self._priors = _PRIOR_WEIGHT * np.array(log_priors(entries))

    def best(self, context: str) -> list[Entry]:
        """In their own order."""
        scores = self._priors.copy()
        for stem, weight in self._signatures.vector(context).items():
            if (rows := self._postings.get(stem)) is not None:
                scores[rows[:, 0].astype(np.intp)] += weight * rows[:, 1]
        return [self._entries[number] for number in np.sort(np.argpartition(-scores, SHORTLIST)[:SHORTLIST])]


def log_priors(entries: Sequence[Entry]) -> list[float]:
    """Each prior's log ratio to their mean, which an entry without one is taken to have."""
    given = [entry.prior for entry in entries if entry.prior is not None]
    mean = sum(given) / len(given) if any(given) else 0
    return [
        math.log(max(entry.prior / mean, _LEAST_PRIOR)) if mean and entry.prior is not None else 0.0
        for entry in entries
    ]
