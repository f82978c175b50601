"""Plain text rebuilt from a corpus's tokens, as its writer would have typed it."""

import re
from collections.abc import Iterator, Sequence

from wsd_service.text.passage import Passage

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_QUOTES = {"``": '"', "''": '"', "`": "'"}
_JOINS_LEFT = re.compile(r"[,.;:!?%)\]}”’]+|n['’]t|['’](?:s|re|ve|ll|d|m)?", re.IGNORECASE)
_JOINS_RIGHT = frozenset("([{$£“‘`")
_FINAL = re.compile(r"""[.!?:;]["'”’)\]]*$""")


def prose(sentences: Sequence[Sequence[str]]) -> Passage:
    """The tokens, in their sentences, within ordinary text. A heading is followed by a blank line."""
    passage = Passage("", [], [], [], [0])
    pieces: list[str] = []
    length = 0
    for sentence in filter(None, sentences):
        before = "" if not pieces else " " if _FINAL.search("".join(pieces[-3:])) else "\n\n"
        for at, (token, spaced) in enumerate(zip(sentence, _spacing(sentence), strict=True)):
            word = _ESCAPES.get(token) or _QUOTES.get(token) or token
            pieces.append((" " * spaced if at else before) + word)
            length += len(pieces[-1])
            passage.words.append(word)
            passage.starts.append(length - len(word))
            passage.ends.append(length)
        passage.sentences.append(len(passage.words))
    passage.text = "".join(pieces)
    return passage


def _spacing(sentence: Sequence[str]) -> Iterator[bool]:
    """Whether a space comes before each token."""
    quoting = joined = False
    for at, token in enumerate(sentence, 1):
        word = _ESCAPES.get(token, token)
        if _QUOTES.get(word, word) == '"':
            # Some corpora write `` for both ends.
            closes = (
                quoting or word == "''" or at == len(sentence) or bool(_JOINS_LEFT.fullmatch(sentence[at]))
            )
            yield not (closes or joined)
            quoting = joined = not closes
        else:
            yield not (joined or _JOINS_LEFT.fullmatch(word))
            joined = word in _JOINS_RIGHT
