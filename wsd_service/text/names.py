"""Where names begin and end. Those that WordNet has get their instances, and the others no sense at all."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wsd_service.text.choices import Choice, Chooser, Mention
from wsd_service.text.instances import MANY_BEARERS, Instances, Piece
from wsd_service.text.multiwords import join_words
from wsd_service.text.reading import ADJECTIVE, NOUN, OTHER, PROPER
from wsd_service.text.tagged import Tagged
from wsd_service.text.vocabulary import CAPITALISED, COMMON, INDIVIDUAL, PERSON, Vocabulary
from wsd_service.text.word_lists import ALWAYS_BEFORE_NAMES, FORMS_OF_ADDRESS, TITLES, WEEKDAYS

_ADDRESS = re.compile(r"[@/]|\w\w\.\w\w")  # of a mailbox, a page or a file
# How likely a name must be: with other signs of one; by default; and where capitals say nothing.
_POSSIBLE, _LIKELY, _SURE = 0.05, 0.5, 0.85

_Part = tuple[list[Piece], str | None]  # pieces that make one name, and the title before them


class Name(NamedTuple):
    mention: Mention
    personal: bool  # sure to be a person's, whatever else its words may mean


class Names:
    def __init__(self, vocabulary: Vocabulary, chooser: Chooser) -> None:
        self._vocabulary = vocabulary
        self._lexicon = vocabulary.lexicon
        self._kinds = vocabulary.kinds
        self._chooser = chooser
        self._instances = Instances(vocabulary)

    def find(self, tagged: Tagged, units: Sequence[tuple[int, int]]) -> list[Name]:
        """The names and titles among one passage's words and noun multiwords, given as (first, stop)."""
        names: list[Name] = []
        introduced: dict[str, Choice] = {}
        for run in self._runs(tagged, units):
            for pieces, title in self._divide(run):
                if name := self._judge(tagged, pieces, title, introduced):
                    names.append(name)
                    first, stop, _, choice = name.mention
                    if name.personal and (title or stop - first > 1):
                        # "Jordan" and "Michael" are then whoever "Michael Jordan" was.
                        for word in {tagged.forms[first].plain, tagged.forms[stop - 1].plain} - TITLES:
                            introduced[word] = choice
        return names

    def _runs(self, tagged: Tagged, units: Sequence[tuple[int, int]]) -> Iterator[list[Piece]]:
        runs: list[list[tuple[int, int]]] = []
        words, names = tagged.batch.words, tagged.names
        for first, stop in units:
            # Most words can be ruled out at a glance.
            is_plain = words[first].islower() and max(names[first], names[stop - 1]) <= _LIKELY
            if is_plain and {words[first], words[first - 1].lower()}.isdisjoint(ALWAYS_BEFORE_NAMES):
                continue
            if self._may_be_in_name(tagged, first, stop):
                if not runs or not _continues(tagged, runs[-1][-1][1], first):
                    runs.append([])
                runs[-1].append((first, stop))
        for run in runs:
            tokens = range(run[0][0], run[-1][1])
            # Several capitals in mid-sentence make a name of the commonest words: "Blue Origin".
            is_marked = len(run) > 1 and all(tagged.has_telling_capital(first) for first, _ in run)
            if any(_is_name(tagged, at) or (is_marked and tagged.names[at] > _POSSIBLE) for at in tokens):
                yield [self._instances.piece(tagged, *unit) for unit in run]

    def _may_be_in_name(self, tagged: Tagged, first: int, stop: int) -> bool:
        form = tagged.forms[stop - 1]
        if _is_name(tagged, first) or (stop - first > 1 and _is_name(tagged, stop - 1)):
            return not _ADDRESS.search(form.plain)
        if not tagged.batch.words[first][0].isupper():
            return form.plain in ALWAYS_BEFORE_NAMES
        if form.plain.rstrip(".") in TITLES:
            return True
        # "Golden" belongs to "Golden State Warriors", but "French" not to "French President".
        adjective = form.entries.get("a")
        if adjective and self._kinds[self._lexicon.entry_senses(adjective[0])[0]] != COMMON:
            return False
        if tagged.has_telling_capital(first):
            return tagged.classes[first] in (NOUN, ADJECTIVE)
        return first in tagged.sentence_starts and tagged.names[first] > 4 * _POSSIBLE

    def _divide(self, run: list[Piece]) -> Iterator[_Part]:
        """Set titles and weekdays apart."""
        part: list[Piece] = []
        title = None
        for piece in run:
            word = _last_word(piece)
            is_someone = bool(piece.senses) and all(self._kinds[sense] == PERSON for sense in piece.senses)
            is_title = word in TITLES and piece is not run[-1] and not is_someone
            if is_title or word in WEEKDAYS:
                yield from self._separate(part, title)
                yield [piece], None
                part, title = [], word if is_title else None
            else:
                part.append(piece)
        yield from self._separate(part, title)

    def _separate(self, part: list[Piece], title: str | None) -> Iterator[_Part]:
        """Most runs are one name, but "Paris Texas" and "Texas Republicans" are two each."""
        if not title and all(self._stands_alone(piece) for piece in part):
            yield from (([piece], None) for piece in part)
        elif part:
            yield part, title

    def _stands_alone(self, piece: Piece) -> bool:
        return any(
            self._kinds[sense] in (CAPITALISED, INDIVIDUAL) and self._lexicon.sense_count[sense]
            for sense in piece.senses[:1]
        )

    def _judge(
        self, tagged: Tagged, pieces: list[Piece], title: str | None, introduced: dict[str, Choice]
    ) -> Name | None:
        """None leaves the words to be tagged as common ones."""
        head, first, stop = pieces[0], pieces[0].first, pieces[-1].stop
        is_single = len(pieces) == 1
        if is_single and not title and _last_word(head) in FORMS_OF_ADDRESS:
            if roles := [sense for sense in head.senses if self._kinds[sense] != PERSON]:
                return Name(Mention(first, stop, -1, self._chooser.among(roles, [0.0] * len(roles))), False)
        elif not title and self._is_ordinary_speech(tagged, pieces):
            return None
        if is_single and head.text in introduced:
            return Name(Mention(first, stop, -1, introduced[head.text]), True)
        if is_single and (senses := self._instances.senses(tagged, head, title)):
            choice = self._chooser.among(list(senses), senses.values())
            return Name(Mention(first, stop, -1, choice), self._kinds[choice.senses[0]] == PERSON)
        lemma = join_words([form.plain for form in tagged.forms[first:stop]])
        # "Virginia Tech" is no person, and must not make one of "Virginia".
        is_full_name = (
            not is_single and head.text in self._vocabulary.given_names and not self._stands_alone(head)
        )
        return Name(
            Mention(first, stop, -1, Choice(lemma, "n", reason="unknown_name")), bool(title) or is_full_name
        )

    def _is_ordinary_speech(self, tagged: Tagged, pieces: list[Piece]) -> bool:
        """Common words that only a first word's, a headline's or no capital makes look like a name."""
        for piece in pieces:
            entries = self._vocabulary.form(piece.text).entries
            is_common = self._kinds[piece.senses[0]] == COMMON if piece.senses else bool(entries)
            is_given = self._vocabulary.given_names.get(piece.text, 0) >= MANY_BEARERS
            if not is_common or is_given or tagged.has_telling_capital(piece.first):
                return False
        return min(tagged.names[piece.stop - 1] for piece in pieces) < _SURE


def _is_name(tagged: Tagged, index: int) -> bool:
    word, forms = tagged.batch.words[index], tagged.forms
    if tagged.names[index] > _LIKELY:
        return word[0].isalnum()
    if index not in tagged.sentence_starts and forms[index - 1].plain in ALWAYS_BEFORE_NAMES:
        return tagged.classes[index] in (NOUN, PROPER, ADJECTIVE) or tagged.has_telling_capital(index)
    # A capitalised word that neither WordNet nor the tagger can place.
    return (
        word.istitle()
        and not forms[index].entries
        and (tagged.classes[index] != OTHER or tagged.names[index] > _POSSIBLE)
        and tagged.has_telling_capital(index)
    )


def _last_word(piece: Piece) -> str:
    return piece.text.rpartition(" ")[2].rstrip(".")


def _continues(tagged: Tagged, stop: int, first: int) -> bool:
    """Whether the unit at `first` follows the one that ends at `stop`, at most a hyphen or "&" apart."""
    if first in tagged.sentence_starts or stop in tagged.sentence_starts:
        return False
    return first == stop or (first == stop + 1 and tagged.forms[stop].plain in ("-", "&"))
