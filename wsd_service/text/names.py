"""Names: those that WordNet has get their instances, and the others no sense at all."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from wsd_service.lexicon import normalize
from wsd_service.text.choices import Choice, Chooser, Mention
from wsd_service.text.multiwords import join_words
from wsd_service.text.passage import LONGEST_WORD
from wsd_service.text.reading import ADJECTIVE, NOUN, PROPER
from wsd_service.text.tagged import Tagged
from wsd_service.text.vocabulary import CAPITALISED, COMMON, INDIVIDUAL, PERSON, Vocabulary


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COURTESIES = _words("mr mrs ms miss mister messrs dr prof rev sen rep gov gen capt col lt sgt maj adm sir")
_ALWAYS_BEFORE_NAMES = _words("mr mr. mrs mrs. ms. dr. prof. sen. gov. rev. capt. sgt. lt. col.")
_TITLES = _COURTESIES | _words(
    "president senator governor mayor judge justice professor doctor captain colonel lieutenant sergeant "
    "admiral officer detective inspector agent chancellor minister secretary chairman chairwoman ambassador "
    "congressman congresswoman representative commissioner director ceo coach king queen prince princess "
    "emperor duke lord lady pope bishop cardinal reverend pastor rabbi father mother sister brother uncle "
    "aunt nurse chef sheriff chief general premier"
)
_FORMS_OF_ADDRESS = _words("mom mum dad mommy daddy mama papa grandma grandpa granny madam god") | _TITLES
_WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
_DETERMINERS = _words("the a an this that these those my your his her its our their every each some no")
_LINKS = _words("- &")
_ADDRESS = regex.compile(r"[@/]|\w\w\.\w\w")  # of a mailbox, a page or a file
_SURE = 0.85  # how likely a name must be where capitals say nothing
_NEARBY = 12
_AFTER_COMMA, _ELSEWHERE = 8.0, 2.0  # the bias from a related name: "Paris, Texas"; "Paris ... in Texas"
_MANY_BEARERS = 3


class Piece(NamedTuple):
    """A word or multiword within a run of name tokens, with its noun senses."""

    first: int
    stop: int
    text: str
    senses: tuple[int, ...]


class Name(NamedTuple):
    mention: Mention
    personal: bool  # sure to be a person's, whatever else its words may mean


def is_name(tagged: Tagged, index: int) -> bool:
    if tagged.names[index] > 0.5:
        return tagged.batch.words[index][0].isalnum()
    if index in tagged.sentence_starts or tagged.forms[index - 1].plain not in _ALWAYS_BEFORE_NAMES:
        return False
    return tagged.classes[index] in (NOUN, PROPER, ADJECTIVE) or tagged.has_telling_capital(index)


class Names:
    def __init__(self, vocabulary: Vocabulary, chooser: Chooser) -> None:
        self._vocabulary = vocabulary
        self._lexicon = vocabulary.lexicon
        self._kinds = vocabulary.kinds
        self._chooser = chooser
        self._associates = lru_cache(2048)(self._find_associates)

    def find(self, tagged: Tagged, units: Sequence[tuple[int, int]]) -> list[Name]:
        """The names and titles among one passage's words and noun multiwords, given as (first, stop)."""
        names: list[Name] = []
        introduced: dict[str, Choice] = {}
        for run in self._runs(tagged, units):
            for pieces, title in self._divide(run):
                name = self._judge(tagged, pieces, title, introduced)
                if name:
                    names.append(name)
                    first, stop, _, choice = name.mention
                    if name.personal and (title or stop - first > 1):
                        # "Jordan" is then whoever "Michael Jordan" was.
                        introduced[tagged.forms[first].plain] = introduced[tagged.forms[stop - 1].plain] = (
                            choice
                        )
        return names

    def _runs(self, tagged: Tagged, units: Sequence[tuple[int, int]]) -> Iterator[list[Piece]]:
        runs: list[list[tuple[int, int]]] = []
        for first, stop in units:
            if self._may_be_in_name(tagged, first, stop):
                if not runs or not _continues(tagged, runs[-1][-1][1], first):
                    runs.append([])
                runs[-1].append((first, stop))
        for run in runs:
            if any(is_name(tagged, first) or is_name(tagged, stop - 1) for first, stop in run):
                yield [self._piece(tagged, *unit) for unit in run]

    def _may_be_in_name(self, tagged: Tagged, first: int, stop: int) -> bool:
        form = tagged.forms[stop - 1]
        if is_name(tagged, first) or (stop - first > 1 and is_name(tagged, stop - 1)):
            return not _ADDRESS.search(form.plain)
        if not tagged.batch.words[first][0].isupper():
            return form.plain in _ALWAYS_BEFORE_NAMES
        if form.plain.rstrip(".") in _TITLES:
            return True
        # "Golden" belongs to "Golden State Warriors", but "French" not to "French President".
        adjective = form.entries.get("a")
        return (
            tagged.classes[first] in (NOUN, ADJECTIVE)
            and not (adjective and self._kinds[self._lexicon.entry_senses(adjective[0])[0]] != COMMON)
            and tagged.has_telling_capital(first)
        )

    def _piece(self, tagged: Tagged, first: int, stop: int) -> Piece:
        text = join_words([form.plain for form in tagged.forms[first:stop]])
        entries = self._vocabulary.form(tagged.lemmas.get(first, text) if stop - first == 1 else text).entries
        senses = [sense for entry in entries.get("n", ()) for sense in self._lexicon.entry_senses(entry)]
        # "Williams" is no plural of William, and "Bulls" none of Ole Bull.
        inflected = {s for s in senses if self._kinds[s] > CAPITALISED and not self._is_spelled(s, text)}
        return Piece(first, stop, text, tuple(sense for sense in senses if sense not in inflected))

    def _is_spelled(self, sense: int, text: str) -> bool:
        lemma = self._lexicon.entry_lemma(self._lexicon.sense_entry[sense])
        return lemma.rstrip(".")[-2:] == text.rstrip(".")[-2:] or "." in lemma + text

    def _divide(self, run: list[Piece]) -> Iterator[tuple[list[Piece], str | None]]:
        """Set titles and weekdays apart. Each part comes with the title before it."""
        part: list[Piece] = []
        title = None
        for piece in run:
            word = piece.text.rpartition(" ")[2].rstrip(".")
            is_title = word in _TITLES and piece is not run[-1] and not self._is_of(piece, PERSON, only=True)
            if is_title or word in _WEEKDAYS:
                yield from self._separate(part, title)
                yield [piece], None
                part, title = [], word if is_title else None
            else:
                part.append(piece)
        yield from self._separate(part, title)

    def _separate(self, part: list[Piece], title: str | None) -> Iterator[tuple[list[Piece], str | None]]:
        """ "Paris Texas" and "Texas Republicans" are two names each; most runs are one."""
        if not title and all(self._stands_alone(piece) for piece in part):
            yield from (([piece], None) for piece in part)
        elif part:
            yield part, title

    def _stands_alone(self, piece: Piece) -> bool:
        return (
            bool(piece.senses)
            and self._kinds[piece.senses[0]] in (CAPITALISED, INDIVIDUAL)
            and self._lexicon.sense_count[piece.senses[0]] > 0
        )

    def _is_of(self, piece: Piece, kind: int, *, only: bool = False) -> bool:
        test = all if only else any
        return bool(piece.senses) and test(self._kinds[sense] == kind for sense in piece.senses)

    def _judge(
        self, tagged: Tagged, pieces: list[Piece], title: str | None, introduced: dict[str, Choice]
    ) -> Name | None:
        """None leaves the words to be tagged as common ones."""
        head, first, stop = pieces[0], pieces[0].first, pieces[-1].stop
        word = head.text.rstrip(".")
        if (
            len(pieces) == 1
            and not title
            and word.rpartition(" ")[2] in _FORMS_OF_ADDRESS
            and head.text not in introduced
        ):
            senses = [sense for sense in head.senses if self._kinds[sense] != PERSON or word == "god"]
            if senses:
                return Name(Mention(first, stop, -1, self._chooser.among(senses, [0.0] * len(senses))), False)
        if not title and self._is_ordinary_speech(tagged, pieces):
            return None
        personal = bool(title) or (len(pieces) > 1 and head.text in self._vocabulary.given_names)
        if len(pieces) == 1 and head.text in introduced:
            return Name(Mention(first, stop, -1, introduced[head.text]), True)
        senses = self._fitting_senses(tagged, head, title) if len(pieces) == 1 else []
        if senses:
            choice = self._chooser.among(senses, [self._affinity(tagged, head, sense) for sense in senses])
            personal = self._kinds[senses[0]] == PERSON
        else:
            lemma = join_words([form.plain for form in tagged.forms[first : min(stop, first + LONGEST_WORD)]])
            choice = Choice(lemma, "n", reason="unknown_name")
        return Name(Mention(first, stop, -1, choice), personal)

    def _is_ordinary_speech(self, tagged: Tagged, pieces: list[Piece]) -> bool:
        """Common words that only a first word's, a headline's or no capital makes look like a name."""
        for piece in pieces:
            entries = self._vocabulary.form(piece.text).entries
            is_common = self._kinds[piece.senses[0]] == COMMON if piece.senses else bool(entries)
            is_given = self._vocabulary.given_names.get(piece.text, 0) >= _MANY_BEARERS
            if not is_common or is_given or tagged.has_telling_capital(piece.first):
                return False
        return min(tagged.names[piece.stop - 1] for piece in pieces) < _SURE

    def _fitting_senses(self, tagged: Tagged, piece: Piece, title: str | None) -> list[int]:
        """The senses of a name of one piece; none if it names someone or something else."""
        kinds, counts = self._kinds, self._lexicon.sense_count
        people = [sense for sense in piece.senses if kinds[sense] == PERSON]
        proper = [sense for sense in piece.senses if kinds[sense] != COMMON]
        if piece.stop - piece.first > 1:
            return people if title else proper or list(piece.senses)
        if title:
            return [
                sense for sense in people if title not in _COURTESIES and title in self._associates(sense)
            ]
        before, after = (
            tagged.neighbour(piece.first - 1, piece.first),
            tagged.neighbour(piece.stop, piece.stop),
        )
        if before in _DETERMINERS or (after == "of" and not proper):
            # "the Court" is no tennis player, and "University of Texas" is a university.
            things = [sense for sense in piece.senses if kinds[sense] != PERSON]
            if things:
                individuals = [sense for sense in things if kinds[sense] != COMMON]
                return (
                    individuals
                    if kinds[things[0]] != COMMON or counts[things[0]] < 5 and individuals
                    else things
                )
        is_given = piece.text in self._vocabulary.given_names
        is_ordinary = (
            is_given or len(people) >= _MANY_BEARERS or (bool(people) and kinds[piece.senses[0]] == COMMON)
        )
        if not is_ordinary:
            return proper
        # Any John or Smith is more likely than WordNet's, unless the text or the corpus points to that one.
        fitting = [
            sense
            for sense in proper
            if self._affinity(tagged, piece, sense)
            or (kinds[sense] != PERSON and (counts[sense] or sense == piece.senses[0]))
            or (counts[sense] > 1 and not is_given)
        ]
        return proper if fitting and not is_given else fitting

    def _affinity(self, tagged: Tagged, piece: Piece, sense: int) -> float:
        """How strongly the names around a piece speak for one of its instances."""
        if self._kinds[sense] < INDIVIDUAL:
            return 0.0
        associates, forms = self._associates(sense), tagged.forms
        own = piece.text.split()
        affinity = 0.0
        for index in tagged.around(piece.first, piece.stop, _NEARBY):
            word = forms[index].plain
            if word in associates and word not in own and tagged.names[index] > 0.2:
                adjacent = index == piece.stop or (
                    index > piece.stop and forms[piece.stop].plain in (",", "in")
                )
                affinity += _AFTER_COMMA if adjacent and index <= piece.stop + 2 else _ELSEWHERE
        return min(affinity, _AFTER_COMMA + _ELSEWHERE)

    def _find_associates(self, sense: int) -> frozenset[str]:
        """The names in an instance's definition, and the words for what it is and what it lies in."""
        lexicon = self._lexicon
        synset = lexicon.sense_synset[sense]
        related = [*lexicon.related(synset, "instance_hypernym")]
        wholes = [synset]
        for _ in range(2):
            wholes = [whole for part in wholes for whole in lexicon.related(part, "part_holonym")]
            related += wholes
        definition = lexicon.synset(synset).definition
        words = regex.findall(r"\p{Lu}\p{L}+", definition)
        words += [word for word in definition.split() if word in _TITLES]
        words += [
            word for other in related for lemma in lexicon.synset(other).lemmas for word in lemma.split()
        ]
        return frozenset(map(normalize, words)) - {"of", "the", "state", "united", "states"}


def _continues(tagged: Tagged, stop: int, first: int) -> bool:
    """Whether the unit at `first` follows the one that ends at `stop`, at most a hyphen or "&" apart."""
    if first in tagged.sentence_starts or stop in tagged.sentence_starts:
        return False
    return first == stop or (first == stop + 1 and tagged.forms[stop].plain in _LINKS)
