"""What the encoders read and write. Training and inference both follow it."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

WINDOW = 96  # word pieces, with the two that open and close it
MAX_WORD_CHARACTERS = 40
MAX_WORD_PIECES = 10

# The columns of an encoder's output: a vector in sense space, then logits.
DIMENSIONS = 384
QUERY = slice(0, DIMENSIONS)
CLASSES = slice(DIMENSIONS, DIMENSIONS + 6)  # noun, proper noun, verb, adjective, adverb, other
LINKS = slice(CLASSES.stop, CLASSES.stop + 3)  # outside, first in, later in a multiword
NAMES = slice(LINKS.stop, LINKS.stop + 2)  # outside, inside a name
OUTPUTS = NAMES.stop

SCALE = 20.0  # turns a cosine into a logit
PRIOR_WEIGHT = 0.5  # of the log prior, which training adds so that the vectors need not learn frequency

CASES = 3
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")  # the training texts know no others


def letter_case(word: str) -> int:
    """0 for lower case, 1 for a capital first, 2 for capitals. The vocabularies have no case."""
    if not word[:1].isupper():
        return 0
    return 2 if len(word) > 1 and word.isupper() else 1


def log_prior(counts: NDArray[np.integer], ranks: NDArray[np.integer]) -> NDArray[np.float32]:
    prior: NDArray[np.float32] = np.log(counts + ranks**-0.5, dtype=np.float32)
    return prior


class Vocabulary:
    """Words to word pieces."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.opening, self.closing = tokenizer.encode("").ids
        # A user's "[SEP]" is text, not a marker.
        tokenizer.encode_special_tokens = True
        self._blank: list[int] = tokenizer.encode("-", add_special_tokens=False).ids

    def pieces(self, word: str) -> list[int]:
        """At least one piece, and few enough that no word can fill a window."""
        plain = word[:MAX_WORD_CHARACTERS].translate(_PLAIN_QUOTES).encode(errors="replace").decode()
        ids: list[int] = self.tokenizer.encode(plain, add_special_tokens=False).ids
        return ids[:MAX_WORD_PIECES] or self._blank


def windows(sizes: Sequence[int], sentence_starts: Sequence[int], room: int = WINDOW - 2) -> Iterator[range]:
    """Runs of words that cover a document: whole sentences while they fit, a long one in even parts.

    `sizes` holds each word's number of pieces.
    """
    first = used = 0
    for start, stop in zip(sentence_starts, [*sentence_starts[1:], len(sizes)], strict=True):
        size = sum(sizes[start:stop])
        if used and used + size > room:
            yield range(first, start)
            first, used = start, 0
        if size <= WINDOW - 2:
            used += size
            continue
        share = size / -(-size // (WINDOW - 2 - MAX_WORD_PIECES))
        for word in range(start, stop):
            if used >= share:
                yield range(first, word)
                first, used = word, 0
            used += sizes[word]
    if used:
        yield range(first, len(sizes))
