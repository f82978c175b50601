"""Which tokens get a sense, and which senses they may get."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from wsd_service.text.choices import Choice, Chooser, Mention
from wsd_service.text.multiwords import Match, join_words, meant_matches
from wsd_service.text.names import Name, Names
from wsd_service.text.passage import LONGEST_WORD, Batch, Span
from wsd_service.text.reading import ADJECTIVE, ADVERB, CLASS_POS, NOUN, OTHER, PROPER
from wsd_service.text.storage import load_weights, unpack_names
from wsd_service.text.tagged import Tagged
from wsd_service.text.vocabulary import COMMON, Vocabulary
from wsd_service.text.word_lists import NUMBERS
from wsd_service.types.lexical import Pos

USAGE = Path(__file__).with_name("usage.npz")
_PLAUSIBLE = math.log(0.001)  # a word class that WordNet has is taken down to this probability
_FUNCTION_WORD = math.log(0.95)
_AUXILIARIES = ("be", "have", "do")


class TargetFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        usage = load_weights(USAGE)
        lemma_counts, self._multiword_weights = (
            dict(zip(unpack_names(usage[f"{table}_names"]), usage[table].tolist(), strict=True))
            for table in ("lemmas", "multiwords")
        )
        self._vocabulary = vocabulary
        self._chooser = Chooser(vocabulary, lemma_counts)
        self._names = Names(vocabulary, self._chooser)

    def find(self, batch: Batch, tag: Callable[[], Tagged]) -> list[list[Mention]]:
        """For each passage, its explicit targets in their order, or else all its content words.

        `tag` is not called if every target comes with its lemma and part of speech.
        """
        matches = cache(lambda: meant_matches(tag(), self._vocabulary, self._multiword_weights))
        found: list[list[Mention]] = []
        for start, end, passage in zip(batch.bounds, batch.bounds[1:], batch.passages, strict=False):
            if start == end:
                found.append([])
            elif passage.targets is None:
                found.append(self._content_words(tag(), matches(), start, end))
            else:
                names: dict[int, Name] | None = None
                mentions = []
                for span in passage.targets:
                    first, stop = start + span.first, start + span.stop
                    if span.lemma and span.pos:
                        choice = self._chooser.given(span.lemma, span.pos)
                    else:
                        if names is None:
                            names = self._names_by_token(tag(), matches(), start, end)
                        choice = self._explicit(
                            tag(), span._replace(first=first, stop=stop), names.get(first)
                        )
                    mentions.append(Mention(first, stop, -1, choice))
                found.append(mentions)
        return found

    def _content_words(
        self, tagged: Tagged, matches: dict[int, Match], start: int, end: int
    ) -> list[Mention]:
        units = list(_units(matches, start, end))
        names = {name.mention.first: name.mention for name in self._find_names(tagged, units)}
        mentions: list[Mention] = []
        classes, forms, common = tagged.classes, tagged.forms, self._chooser.common
        covered = start
        for first, stop, match in units:
            if first < covered:
                continue
            if first in names:
                mentions.append(names[first])
                covered = names[first].stop
            elif match:
                mentions.append(Mention(first, stop, match.particle, common(match.phrase, match.pos)))
            elif classes[first] != OTHER:
                pos = CLASS_POS[classes[first]]
                if pos in forms[first].entries and first not in tagged.lemmas:
                    mentions.append(Mention(first, stop, -1, common(forms[first].plain, pos)))
                elif choice := self._unusual(tagged, first):
                    mentions.append(Mention(first, stop, -1, choice))
            elif forms[first].plain in NUMBERS and _counts_something(tagged, first):
                mentions.append(Mention(first, stop, -1, common(forms[first].plain, "a")))
        return mentions

    def _unusual(self, tagged: Tagged, index: int) -> Choice | None:
        """A content word with the caller's own lemma, or one that WordNet lacks in its likeliest class."""
        form, lemma = tagged.forms[index], tagged.lemmas.get(index)
        pos = tagged.likeliest_pos(
            index, self._vocabulary.form(lemma[:LONGEST_WORD]) if lemma else form, _PLAUSIBLE
        )
        # WordNet lacks few adverbs but "when" and its like, which are function words.
        if not pos and (tagged.classes[index] == ADVERB or not form.plain.replace("-", "").isalpha()):
            return None
        pos = pos or CLASS_POS[tagged.classes[index]]
        return self._chooser.given(lemma, pos) if lemma else self._chooser.common(form.plain, pos)

    def _find_names(self, tagged: Tagged, units: list[tuple[int, int, Match | None]]) -> list[Name]:
        return self._names.find(tagged, [(first, stop) for first, stop, m in units if not m or m.pos == "n"])

    def _names_by_token(
        self, tagged: Tagged, matches: dict[int, Match], start: int, end: int
    ) -> dict[int, Name]:
        names = self._find_names(tagged, list(_units(matches, start, end)))
        return {index: name for name in names for index in range(name.mention.first, name.mention.stop)}

    def _explicit(self, tagged: Tagged, span: Span, name: Name | None) -> Choice:
        """The best answer for a target that the caller chose."""
        first, stop, lemma, pos = span
        lemma = lemma or (tagged.lemmas.get(first) if stop - first == 1 else None)
        text = (lemma or join_words([form.plain for form in tagged.forms[first:stop]]))[:LONGEST_WORD]
        if name and not span.lemma and pos in (None, "n") and stop <= name.mention.stop:
            choice = name.mention.choice
            is_whole = (first, stop) == (name.mention.first, name.mention.stop)
            if name.personal or (is_whole and choice.senses):
                return choice
            if not choice.senses:
                # "Bank" in "Deutsche Bank" is a bank, but "Sydney" in "Sydney Water" may be anything.
                senses = [
                    s for s in self._chooser.common(text, "n").senses if self._vocabulary.kinds[s] == COMMON
                ]
                return self._chooser.among(senses, [0.0] * len(senses)) if senses and not is_whole else choice
        pos = pos or self._explicit_pos(tagged, first, stop, text)
        if pos is None:
            return Choice(text, "n", reason="function_word")
        return self._chooser.given(lemma, pos) if lemma else self._chooser.common(text, pos)

    def _explicit_pos(self, tagged: Tagged, first: int, stop: int, text: str) -> Pos | None:
        form = self._vocabulary.form(text)
        if stop - first == 1 and tagged.scores[first, OTHER] > _FUNCTION_WORD:
            # Numbers, "not" and auxiliaries mean what WordNet says; "us" and "may" do not.
            if "v" in form.entries and any(base in _AUXILIARIES for base in form.bases):
                return "v"
            return "a" if "a" in form.entries else "r" if "r" in form.entries else None
        # A multiword verb goes by its first word, and any other by its last.
        head = first if "v" in form.entries and tagged.classes[first] not in (NOUN, PROPER) else stop - 1
        return tagged.likeliest_pos(head, form, -math.inf) or (*CLASS_POS, "n")[tagged.classes[head]]


def _counts_something(tagged: Tagged, index: int) -> bool:
    """WordNet has the numbers of "two dogs" and "a million old coins" as adjectives."""
    following = index + 1
    return following not in tagged.sentence_starts and tagged.classes[following] in (NOUN, ADJECTIVE)


def _units(matches: dict[int, Match], start: int, end: int) -> Iterator[tuple[int, int, Match | None]]:
    """A passage's multiwords and remaining single tokens, left to right."""
    first, particles = start, set()
    while first < end:
        match = matches.get(first) if first not in particles else None
        stop = match.stop if match else first + 1
        if first not in particles:
            yield first, stop, match
        if match and match.particle >= 0:
            particles.add(match.particle)
        first = stop
