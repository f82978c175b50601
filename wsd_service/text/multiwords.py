"""WordNet's multiwords in running text, and whether each is meant: "gave up", but not "looked up at"."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wsd_service.text.reading import FIRST, LATER, OTHER, VERB, Floats
from wsd_service.text.tagged import Tagged
from wsd_service.text.vocabulary import COMMON, Vocabulary
from wsd_service.text.word_lists import DETERMINERS, OBJECT_PRONOUNS, PARTICLES
from wsd_service.types.lexical import Pos

_LONGEST_OBJECT = 4
_METHOD_SHARE = 0.5  # of the log-odds, when a method scores multiwords too


class Match(NamedTuple):
    """Tokens that spell a multiword of WordNet, as `phrase`, in this part of speech."""

    first: int
    stop: int
    particle: int
    phrase: str
    pos: Pos
    entry: int


def join_words(words: list[str]) -> str:
    """Tokens as a lemma would spell them."""
    return " ".join(words).replace(" - ", "-").replace(" '", "'").replace(" n't", "n't")


def find_matches(tagged: Tagged, vocabulary: Vocabulary) -> Iterator[Match]:
    """Every match, meant or not, by its first token."""
    forms, openings = tagged.forms, vocabulary.openings
    for start, end in pairwise(tagged.batch.sentences):
        for first in range(start, end - 1):
            spellings: Sequence[str] = forms[first].bases
            for last in range(first + 1, end):
                if forms[last].plain == "-" and forms[last - 1].plain != "-":
                    continue
                bases = forms[last].bases
                spellings = [s for one in spellings for two in bases if (s := f"{one} {two}") in openings]
                if not spellings:
                    break
                if any(openings[spelling] for spelling in spellings):
                    phrase = join_words([form.plain for form in forms[first : last + 1]])
                    for pos, entries in vocabulary.form(phrase).entries.items():
                        yield Match(first, last + 1, -1, phrase, pos, entries[0])
            if tagged.classes[first] == VERB:
                yield from _split(tagged, vocabulary, first, end)


def _split(tagged: Tagged, vocabulary: Vocabulary, verb: int, end: int) -> Iterator[Match]:
    """A verb, a short object, and a particle: "looked it up", "turned the old radio off"."""
    for index in range(verb + 1, min(end, verb + _LONGEST_OBJECT + 2)):
        word, word_class = tagged.forms[index].plain, tagged.classes[index]
        if word in PARTICLES and index > verb + 1:
            if any(vocabulary.openings.get(f"{base} {word}") for base in tagged.forms[verb].bases):
                phrase = f"{tagged.forms[verb].plain} {word}"
                if entries := vocabulary.form(phrase).entries.get("v"):
                    yield Match(verb, verb + 1, index, phrase, "v", entries[0])
            return
        if word_class == VERB or (
            word_class == OTHER and word not in OBJECT_PRONOUNS and word not in DETERMINERS
        ):
            return


def match_features(match: Match, tagged: Tagged, vocabulary: Vocabulary) -> list[str]:
    """What decides whether a match is meant."""
    first, stop, particle, phrase, pos, entry = match
    forms, classes = tagged.forms, tagged.classes
    last = max(stop - 1, particle)
    shape = pos + ("-" if "-" in phrase else " ")
    if particle >= 0:
        shape = "vp" if forms[particle - 1].plain in OBJECT_PRONOUNS else f"v{classes[particle - 1]}"
    before, after = tagged.neighbour(first - 1, first), tagged.neighbour(last + 1, last + 1)
    head, tail = (forms[at].plain if classes[at] == OTHER else str(classes[at]) for at in (first, last))
    inflected = not vocabulary.lexicon.entry_lemma(entry).startswith(forms[first].plain)
    return [
        shape,
        f"e {entry}",
        f"es {entry} {particle >= 0}",
        f"ea {entry} {after}",
        f"c {shape} {classes[first]} {classes[last]} {min(stop - first, 3)}",
        f"h {pos} {head} {tail}",
        f"t {shape} {forms[last].plain if pos == 'v' else tail}",
        f"ta {pos} {tail} {after}",
        f"a {shape} {after}",
        f"b {pos} {classes[first]} {before}",
        f"i {pos} {inflected} {classes[first]}",
    ]


def meant_matches(tagged: Tagged, vocabulary: Vocabulary, weights: Mapping[str, float]) -> dict[int, Match]:
    """For each token that begins a multiword that is meant, the longest and then likeliest one."""
    best: dict[int, tuple[tuple[int, float], Match]] = {}
    for match in find_matches(tagged, vocabulary):
        odds = sum([weights.get(feature, 0.0) for feature in match_features(match, tagged, vocabulary)])
        if tagged.links is not None:
            odds += _METHOD_SHARE * (_method_odds(match, tagged.links) - odds)
        if _is_known_name(match, tagged, vocabulary):
            odds = max(odds, 10.0)
        merit = (match.stop, odds)
        if odds > 0 and (match.first not in best or merit > best[match.first][0]):
            best[match.first] = merit, match
    return {first: match for first, (_, match) in best.items()}


def _method_odds(match: Match, links: Floats) -> float:
    later = [match.particle] if match.particle >= 0 else range(match.first + 1, match.stop)
    chances = np.exp([links[match.first, FIRST], *(links[index, LATER] for index in later)])
    return float(np.mean(np.log((chances + 1e-3) / (1 - chances + 1e-3))))


def _is_known_name(match: Match, tagged: Tagged, vocabulary: Vocabulary) -> bool:
    """Such names as "New York" and "Statue of Liberty" need no weighing."""
    first_sense = vocabulary.lexicon.entry_senses(match.entry)[0]
    return (
        match.pos == "n"
        and vocabulary.kinds[first_sense] != COMMON
        and (tagged.names[match.first] > 0.5 or tagged.names[match.stop - 1] > 0.5)
        and tagged.batch.words[match.first][0].isupper() == tagged.batch.words[match.stop - 1][0].isupper()
    )
