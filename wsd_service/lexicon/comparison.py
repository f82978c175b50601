"""Comparing words or ids: each stands for some synsets, and the best pair of them counts."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from wsd_service.errors import NotFoundError
from wsd_service.lexicon.arrays import spans
from wsd_service.lexicon.ids import parse_id
from wsd_service.lexicon.index import Lexicon, no_synset
from wsd_service.lexicon.measures import Scorer, Scores
from wsd_service.types.lexical import Pos

# Pairs of synsets scored at once, which keeps the arrays small however ambiguous the words are.
_CHUNK = 4096


def synsets_named(lexicon: Lexicon, text: str, pos: Pos | None) -> list[int]:
    """The synset of an id, or those of a word, likeliest first. An id that does not exist is an error."""
    if (synset := lexicon.find_synset(text)) is not None:
        return [synset]
    entries = lexicon.entries(text, pos)
    if not entries and parse_id(text):
        raise no_synset(text)
    return [lexicon.sense_synset[sense] for entry in entries for sense in lexicon.entry_senses(entry)]


def best_pair(left: Sequence[int], right: Sequence[int], score: Scorer) -> tuple[float, int, int]:
    """The highest score and its synsets. A tie goes to the likelier senses, whichever word comes first."""
    row, column = np.divmod(np.arange(len(left) * len(right)), len(right))
    a, b = np.array(left)[row], np.array(right)[column]
    scores = score(a, b)
    best = np.lexsort((np.maximum(a, b), np.minimum(a, b), row + column, -scores))[0]  # NaN sorts last.
    return float(scores[best]), int(a[best]), int(b[best])


def best_scores(lexicon: Lexicon, pairs: Sequence[tuple[str, str]], pos: Pos | None, score: Scorer) -> Scores:
    """The highest score of each pair of words or ids; NaN where nothing can be compared."""
    texts = list(chain.from_iterable(pairs))
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    meanings = []
    for text in numbers:
        try:
            meanings.append(synsets_named(lexicon, text, pos))
        except NotFoundError as error:
            raise NotFoundError(f"pairs[{texts.index(text) // 2}]: {error}", error.code) from None
    synsets = np.fromiter(chain.from_iterable(meanings), np.intp)
    sizes = np.fromiter(map(len, meanings), np.intp)
    starts = sizes.cumsum() - sizes
    left, right = np.fromiter(map(numbers.__getitem__, texts), np.intp).reshape(-1, 2).T

    best = np.full(len(pairs), np.nan)
    products = sizes[left] * sizes[right]
    known = np.flatnonzero(products)
    breaks = np.flatnonzero(np.diff(products[known].cumsum() // _CHUNK)) + 1
    for chunk in filter(len, np.split(known, breaks)):
        owner, cell = spans(np.zeros_like(chunk), products[chunk])
        pair = chunk[owner]
        row, column = np.divmod(cell, sizes[right[pair]])
        scores = score(synsets[starts[left[pair]] + row], synsets[starts[right[pair]] + column])
        best[chunk] = np.fmax.reduceat(scores, np.flatnonzero(cell == 0))
    return best
