"""Which of WordNet's senses, if any, a name in running text refers to."""

from functools import lru_cache
from typing import NamedTuple

from wsd_service.lexicon import normalize
from wsd_service.text.multiwords import join_words
from wsd_service.text.tagged import Tagged
from wsd_service.text.tokenizer import tokenize
from wsd_service.text.vocabulary import CAPITALISED, COMMON, INDIVIDUAL, PERSON, Vocabulary
from wsd_service.text.word_lists import COURTESIES, DETERMINERS, TITLES, words

MANY_BEARERS = 3  # of WordNet's people: a name that so many share is anyone's
_NEARBY = 12
# Biases of a sense's logit.
_PLACED = 8.0  # "Paris, Texas"
_RELATED_NAME = 2.0  # "Paris is a long drive from the Texas coast"
_KIND_NOT_INDIVIDUAL = -2.0  # "Miami" without an article is the city, not one of the Miami people
_OTHER_SPELLING = -4.0  # "LA" is not La, lanthanum
_QUALIFIERS = words("new north south west")
_UNTELLING = words("of the state united states")


class Piece(NamedTuple):
    """A word or multiword within a name, with its noun senses."""

    first: int
    stop: int
    text: str
    senses: tuple[int, ...]


class Instances:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lexicon = lexicon = vocabulary.lexicon
        self._kinds = vocabulary.kinds
        self._associates = lru_cache(2048)(self._find_associates)
        self._slur = lexicon.synset_by_id("ethnic_slur.n.01")
        self._regions = set(map(lexicon.synset_by_id, ("american_state.n.01", "canadian_province.n.01")))
        towns = ("city.n.01", "town.n.01", "national_capital.n.01", "state_capital.n.01", "port.n.01")
        self._towns = set(map(lexicon.synset_by_id, towns))

    def piece(self, tagged: Tagged, first: int, stop: int) -> Piece:
        lexicon = self._lexicon
        text = join_words([form.plain for form in tagged.forms[first:stop]])
        form = self._vocabulary.form(tagged.lemmas.get(first, text) if stop - first == 1 else text)
        senses = [
            sense
            for entry in form.entries.get("n", ())
            for sense in lexicon.entry_senses(entry)
            # An instance has no plural: "Bulls" are not Ole Bull.
            if self._kinds[sense] < INDIVIDUAL
            or lexicon.entry_lemma(entry).endswith("s") == text.endswith("s")
            # Nobody called Tom or Paddy is meant as an insult.
            if self._slur not in lexicon.related(lexicon.sense_synset[sense], "usage_domain")
        ]
        return Piece(first, stop, text, tuple(senses))

    def senses(self, tagged: Tagged, piece: Piece, title: str | None) -> dict[int, float]:
        """The senses that a name of one piece may have, with biases; none if WordNet lacks its bearer."""
        has_article = tagged.neighbour(piece.first - 1, piece.first) in DETERMINERS
        senses = self._fitting(tagged, piece, title, has_article)
        if len(senses) < 2 and not self._is_followed_by_region(tagged, piece):
            return dict.fromkeys(senses, 0.0)
        biases = {sense: self._affinity(tagged, piece, sense) for sense in senses}
        is_town = any(self._is_instance_of(sense, self._towns) for sense in senses[:1])
        if is_town and max(biases.values()) < _PLACED and self._is_followed_by_region(tagged, piece):
            return {}  # "Dublin, Ohio"
        word = tagged.batch.words[piece.first]
        for sense in senses:
            if self._kinds[sense] < INDIVIDUAL and not has_article and self._is_in(sense, "noun.person"):
                biases[sense] += _KIND_NOT_INDIVIDUAL
            if word.isupper() and word not in self._lexicon.sense_spellings(sense):
                biases[sense] += _OTHER_SPELLING
        return biases

    def _fitting(self, tagged: Tagged, piece: Piece, title: str | None, has_article: bool) -> list[int]:
        kinds, counts = self._kinds, self._lexicon.sense_count
        people = [sense for sense in piece.senses if kinds[sense] == PERSON]
        proper = [sense for sense in piece.senses if kinds[sense] != COMMON]
        if piece.stop - piece.first > 1:
            return people if title else proper or list(piece.senses)
        if title:
            return (
                [] if title in COURTESIES else [sense for sense in people if title in self._associates(sense)]
            )
        # "the Court" is no tennis player, and the "Bank" of "Bank of Ghana" is a bank.
        is_described = has_article or (not proper and tagged.neighbour(piece.stop, piece.stop) == "of")
        if is_described and (things := [sense for sense in piece.senses if kinds[sense] != PERSON]):
            named = [sense for sense in things if kinds[sense] != COMMON]
            is_everyday = kinds[things[0]] == COMMON and counts[things[0]] >= 5
            return things if is_everyday or not named else named

        is_given = piece.text in self._vocabulary.given_names
        is_word = bool(people) and (
            kinds[piece.senses[0]] == COMMON or "v" in tagged.forms[piece.first].entries
        )
        if not (is_given or is_word or len(people) >= MANY_BEARERS):
            return proper
        # Any John or Smith is likelier than WordNet's, unless the text or the corpus points to that one.
        supported = [
            sense
            for sense in proper
            if self._affinity(tagged, piece, sense)
            or (kinds[sense] != PERSON and (counts[sense] or sense == piece.senses[0]))
            or (counts[sense] > 1 and not is_given)
        ]
        return proper if supported and not is_given else supported

    def _affinity(self, tagged: Tagged, piece: Piece, sense: int) -> float:
        """How strongly the names around a piece speak for one of its instances."""
        if self._kinds[sense] <= CAPITALISED:
            return 0.0
        associates, forms, own = self._associates(sense), tagged.forms, piece.text.split()
        related = [
            index
            for index in tagged.around(piece.first, piece.stop, _NEARBY)
            if tagged.names[index] > 0.2
            and forms[index].plain not in own
            and _qualified(forms[index - 1].plain * (index not in tagged.sentence_starts), forms[index].plain)
            in associates
        ]
        is_placed = self._is_in(sense, "noun.location") and any(
            index == piece.stop or (0 < index - piece.stop <= 2 and forms[piece.stop].plain in (",", "in"))
            for index in related
        )
        return _PLACED if is_placed else _RELATED_NAME * min(len(related), 2)

    def _is_followed_by_region(self, tagged: Tagged, piece: Piece) -> bool:
        if tagged.around(piece.first, piece.stop, 2)[-2:] != [piece.stop, piece.stop + 1]:
            return False
        comma, region = tagged.forms[piece.stop : piece.stop + 2]
        return (
            comma.plain == ","
            and tagged.names[piece.stop + 1] > 0.5
            and any(
                self._is_instance_of(self._lexicon.entry_senses(entry)[0], self._regions)
                for entry in region.entries.get("n", ())
            )
        )

    def _is_instance_of(self, sense: int, classes: set[int]) -> bool:
        return not classes.isdisjoint(
            self._lexicon.related(self._lexicon.sense_synset[sense], "instance_hypernym")
        )

    def _is_in(self, sense: int, supersense: str) -> bool:
        return self._lexicon.sense(sense).synset.supersense == supersense

    def _find_associates(self, sense: int) -> frozenset[str]:
        """The names and titles in an instance's definition, and in those of its class and its wholes."""
        lexicon = self._lexicon
        synset = lexicon.sense_synset[sense]
        related, wholes = [*lexicon.related(synset, "instance_hypernym")], [synset]
        for _ in range(2):
            wholes = [whole for part in wholes for whole in lexicon.related(part, "part_holonym")]
            related += wholes
        lemmas = [lemma for other in related for lemma in lexicon.synset(other).lemmas]
        tokens = tokenize(" ; ".join((lexicon.synset(synset).definition, *lemmas))).words
        found = {
            _qualified(before.lower(), normalize(word))
            for before, word in zip(["", *tokens], tokens, strict=False)
            if word[0].isupper() or word in TITLES
        }
        return frozenset(found - _UNTELLING - _QUALIFIERS)


def _qualified(before: str, word: str) -> str:
    """New England is not England."""
    return f"{before} {word}" if before in _QUALIFIERS else word
