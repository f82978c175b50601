"""From a lemma to its forms, and the article that goes before a word."""

import functools
import gzip
import re
from importlib.metadata import distribution

# Penn tag -> the word class and the column of lemminflect's table that holds the form.
_COLUMNS = {
    "NNS": ("noun", 0),
    "VBD": ("verb", 0),
    "VBN": ("verb", 1),
    "VBG": ("verb", 2),
    "VBZ": ("verb", 3),
    "JJR": ("adj", 0),
    "JJS": ("adj", 1),
    "RBR": ("adv", 0),
    "RBS": ("adv", 1),
}
# Where the table has no row, or lists a rare form first.
_PREFERRED = {
    ("be", "VBD"): "was",
    ("be", "VBN"): "been",
    ("be", "VBG"): "being",
    ("be", "VBZ"): "is",
    ("be", "VBP"): "are",
    ("blend", "VBN"): "blended",
    ("bless", "VBN"): "blessed",
    ("broadcast", "VBD"): "broadcast",
    ("broadcast", "VBN"): "broadcast",
    ("burn", "VBN"): "burned",
    ("dream", "VBN"): "dreamed",
    ("fish", "NNS"): "fish",
    ("learn", "VBN"): "learned",
    ("person", "NNS"): "people",
    ("quit", "VBD"): "quit",
    ("quit", "VBN"): "quit",
    ("relay", "VBN"): "relayed",
    ("run", "VBN"): "run",
    ("ski", "VBN"): "skied",
    ("stay", "VBN"): "stayed",
    ("wake", "VBN"): "woken",
    ("weave", "VBD"): "wove",
}
_POSTMODIFIER = re.compile(r"(?<=\w)[ -](?:of|in|at|on|by|for|to|de)[ -]| (?:general|martial|laureate)$")
_VOWEL_SOUND = re.compile(
    r"(?i:hour|hono|honest|heir|un(?:id|im|in)|(?!eu|ewe|onc?e\b|u[bfgkrstv][aeiou]|uni|unanim|ukr)[aeiou])"
    r"|[AEFHILMNORSX](?:[A-Z]{1,2}s?)?(?![A-Za-z])|8|1[18](?!\d)"
)


def inflect(lemma: str, tag: str) -> str:
    """The form of `lemma` for a Penn Treebank tag; tags of base forms give the lemma itself.

    In a multiword the head changes: "gave up", "ice creams", "attorneys general".
    """
    if tag.startswith("V"):
        end = len(lemma.partition(" ")[0])
    elif tag == "NNS" and (postmodifier := _POSTMODIFIER.search(lemma)):
        end = postmodifier.start()
    elif tag.startswith(("J", "R")) and " " in lemma and tag in _COLUMNS:
        return _periphrastic(lemma, tag)
    else:
        end = len(lemma)
    start = lemma.rfind(" ", 0, end) + 1
    head = lemma[start:end]
    form = _inflect_word(head.lower(), tag)
    # Keep the capitals of the letters that did not change: "Frenchmen", "CEOs".
    if form.startswith(head.lower()):
        form = head + form[len(head) :]
    elif form[:1] == head[:1].lower():
        form = head[:1] + form[1:]
    return lemma[:start] + form + lemma[end:]


def indefinite_article(phrase: str) -> str:
    """The article that fits the sound at the start of `phrase`: an hour, a union, an MRI."""
    return "an" if _VOWEL_SOUND.match(phrase) and not re.match(r"U(?:[A-Z]+s?)?\b", phrase) else "a"


def may_be_uncountable(noun: str) -> bool:
    """Whether the noun has a use that takes no "a": the table then lists it among its own plurals."""
    return noun in _table().get((noun, "noun"), "").split("/")


@functools.cache
def _table() -> dict[tuple[str, str], str]:
    # Importing lemminflect would import spaCy wherever that is installed, so only its data is read.
    path = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    with gzip.open(str(path), "rt", encoding="utf-8") as lines:
        rows = (line.rstrip("\n").split(",", 2) for line in lines)
        return {(lemma, word_class): forms for lemma, word_class, forms in rows}


def _inflect_word(word: str, tag: str) -> str:
    if (word, tag) in _PREFERRED:
        return _PREFERRED[word, tag]
    if tag not in _COLUMNS:
        return word
    word_class, column = _COLUMNS[tag]
    forms = _table().get((word, word_class), ",,,").split(",")
    if form := forms[column].partition("/")[0]:
        return form
    if word_class in ("adj", "adv"):
        return _periphrastic(word, tag)
    prefix, hyphen, last = word.rpartition("-")
    if hyphen:
        return prefix + hyphen + _inflect_word(last, tag)
    return _inflect_word(word, "VBD") if tag == "VBN" else _regular(word, tag)


def _periphrastic(word: str, tag: str) -> str:
    return f"{'more' if tag.endswith('R') else 'most'} {word}"


def _regular(word: str, tag: str) -> str:
    if tag == "VBG":
        return re.sub(r"(?<=[^eoy])e$", "", word) + "ing"
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", word)
    if tag == "VBD":
        return stem.removesuffix("e") + "ed"
    if tag == "NNS" and word.endswith("man"):
        return word.removesuffix("man") + "men"
    return stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
