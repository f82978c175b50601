"""Reading the forms in which people name a synset or a sense."""

import re
from typing import NamedTuple

from wsd_service.lexicon.pos import POS_BY_SPELLING
from wsd_service.lexicon.spelling import normalize
from wsd_service.types.lexical import Pos

# The forms in which ids go out, which bulk requests send back by the thousand.
USUAL_OFFSET = re.compile(r"([0-9]{8})-([nvasr])").fullmatch
USUAL_NAME = re.compile(r"([a-z]+(?:[-_][a-z]+)*)\.([nvar])\.([0-9]{2})").fullmatch
_OFFSET = re.compile(r"(?:wn:)?(?:([0-9]{1,8})[-.]?([nvasr])|([nvasr])-?([0-9]{1,8}))")
_NAME = re.compile(r"(.+)\.([nvasr])\.([0-9]{1,3})")
_KEY = re.compile(r"([^%]+)%([1-5]):([0-9]{1,2}):([0-9]{1,2})(?::([^:(]*)(?:\([a-z]+\))?(?::([0-9]{0,2}))?)?")
KEY_POS: dict[str, Pos] = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


class Offset(NamedTuple):
    offset: int
    pos: Pos


class Name(NamedTuple):
    lemma: str
    pos: Pos
    number: int
    satellite: bool  # then `number` counts the lemma's satellites only, as NLTK does


class Key(NamedTuple):
    lemma: str
    pos: Pos
    tail: str  # what follows the % in WordNet's own spelling of the key


def parse_id(text: str) -> Offset | Name | Key | None:
    """None if `text` has the form of no id."""
    text = normalize(text)
    if match := _NAME.fullmatch(text):
        lemma, letter, number = match.groups()
        return Name(lemma, POS_BY_SPELLING[letter], int(number), letter == "s")
    if match := _OFFSET.fullmatch(text):
        return Offset(int(match[1] or match[4]), POS_BY_SPELLING[match[2] or match[3]])
    if match := _KEY.fullmatch(text):
        lemma, kind, file, number, head, head_number = match.groups()
        # Corpora write satellites as plain adjectives, and leave markers such as (a) on the head word.
        end = f"{head.replace(' ', '_')}:{int(head_number or 0):02}" if head else ":"
        tail = f"{5 if head and kind == '3' else kind}:{int(file):02}:{int(number):02}:{end}"
        return Key(lemma, KEY_POS[kind], tail)
    return None
