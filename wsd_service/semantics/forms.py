"""Which form of its lemma a word has in its sentence."""

from collections.abc import Sequence

from wsd_service.lexicon import normalize
from wsd_service.text.inflection import inflect
from wsd_service.types.lexical import Pos


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = word_set("be am is are was were been being 's 're 'm")
MODALS = word_set("can ca could may might must shall should will wo would 'll 'd")
DO = word_set("do does did")
HAVE = word_set("have has had having 've")
PERSONAL_SUBJECTS = word_set("i you he she it we they")
_BEFORE_PARTICIPLE = BE | HAVE | word_set("get gets got getting a an the")
_WITHIN_VERB_GROUP = PERSONAL_SUBJECTS | word_set(
    "not n't never already just also always ever often all still"
)
_PLURAL_DETERMINERS = word_set(
    "these those many several few both two three four five six seven eight nine ten twelve twenty hundred"
)
_VERB_ENDINGS = {"ing": "VBG", "s": "VBZ"}


def possible_tags(phrase: str, lemma: str, pos: Pos) -> list[str]:
    """The Penn tags under which `lemma` is written as the plain `phrase`: "put" has three."""
    tags = {"n": ("NN", "NNS"), "v": ("VB", "VBD", "VBN", "VBG", "VBZ"), "a": ("JJ", "JJR", "JJS")}.get(
        pos, ("RB", "RBR", "RBS")
    )
    letters = _letters(phrase)
    if found := [tag for tag in tags if _letters(inflect(lemma, tag)) == letters]:
        return found
    # A second spelling, such as "learnt" or "cacti".
    head = phrase.partition(" ")[0]
    if pos == "v":
        if head in ("am", "are", "'m", "'re"):
            return ["VB"]
        return [tag for ending, tag in _VERB_ENDINGS.items() if head.endswith(ending)] or ["VBD", "VBN"]
    return [tags[-1] if head.endswith("st") else tags[1]]


def tag_in_context(phrase: str, lemma: str, pos: Pos, before: Sequence[str], after: Sequence[str]) -> str:
    """The likeliest of `possible_tags`, given the plain words of the sentence on either side."""
    tags = possible_tags(phrase, lemma, pos)
    if len(tags) == 1 or pos not in "nv":
        return tags[0]
    previous, following = before[-1] if before else "", after[0] if after else ""
    if pos == "n":
        counted = any(word in _PLURAL_DETERMINERS or (word.isdigit() and word != "1") for word in before[-2:])
        return "NNS" if counted or following in ("are", "were") else "NN"
    governor = next((w for w in reversed(before) if w not in _WITHIN_VERB_GROUP and not w.endswith("ly")), "")
    if "VB" in tags and (governor in MODALS | DO | {"to", "please"} or not before):
        return "VB"
    if "VBN" in tags and (governor in _BEFORE_PARTICIPLE or following == "by" or not before):
        return "VBN"
    if "VB" in tags and "VBD" not in tags and previous not in ("he", "she", "it"):
        return "VB"
    return "VBD" if "VBD" in tags else tags[0]


def _letters(phrase: str) -> str:
    return "".join(filter(str.isalnum, normalize(phrase)))
