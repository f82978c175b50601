"""A word's place in its sentence, to be filled with another lemma in the same form."""

import re
from bisect import bisect_right

from wsd_service.disambiguation.analysis import Judgement
from wsd_service.lexicon import Lexicon, normalize
from wsd_service.semantics.forms import tag_in_context, word_set
from wsd_service.text.inflection import indefinite_article, inflect
from wsd_service.text.passage import Passage
from wsd_service.types.lexical import Pos

_REACH = 100  # tokens kept on either side, so that an answer's size is bounded
_LONGEST_SIDE = 1_000
_ARTICLE = re.compile(r"\b(an?)(\s+[\"'“‘(*_]*)$", re.IGNORECASE)
_POSSESSIVE = re.compile(r"(['’])(s\b)?")
_PRONOUN_OBJECT = re.compile(r"\s+(?:it|them|him|me|us|you|her(?!\s+\w))\b(?!['’])", re.IGNORECASE)
_PARTICLES = word_set("up down out off away back apart aside together")
_LISTED_FORMS: dict[str, Pos] = {"NNS": "n", "JJR": "a", "JJS": "a"}
_DEGREES = {"more": "R", "most": "S"}


class Slot:
    def __init__(self, lexicon: Lexicon, passage: Passage, word: Judgement) -> None:
        text, number = passage.text, bisect_right(passage.sentences, word.first)
        last = max(word.stop - 1, word.particle)
        first = max(passage.sentences[number - 1], word.first - _REACH)
        stop = min(passage.sentences[bisect_right(passage.sentences, last)], last + _REACH)
        before = [normalize(each) for each in passage.words[first : word.first]]
        after = [normalize(each) for each in passage.words[last + 1 : stop]]
        written = text[word.start : word.end]
        phrase = f"{written} {passage.words[last]}" if word.particle >= 0 else written
        sense, start = word.senses[0], word.start

        self._lexicon = lexicon
        self._tag = tag_in_context(normalize(phrase), lexicon.sense(sense).lemma, word.pos, before, after)
        if self._tag in ("JJ", "RB") and before and (degree := _DEGREES.get(before[-1])):
            self._tag, start = self._tag + degree, passage.starts[word.first - 1]
        elif self._tag == "JJ":
            self._tag = next(
                (tag for tag in ("JJR", "JJS") if self._is_inflected(written.lower(), tag)), "JJ"
            )
        elif (
            self._tag == "NN"
            and after[:1] in (["are"], ["were"])
            and self._is_inflected(written.lower(), "NNS")
        ):
            self._tag = "NNS"
        is_instance = bool(lexicon.related(lexicon.sense_synset[sense], "instance_hypernym"))
        self._is_bare_name = is_instance and written[0].isupper() and not {"the", "a", "an"} & {*before[-2:]}
        self._subject = before[-1] if before else ""
        self._head = text[passage.starts[first] : start][-_LONGEST_SIDE:]
        # What stands between a verb and its particle: "it" in "looked it up".
        self._object = text[word.end : passage.ends[last - 1]] if word.particle >= 0 else ""
        self._tail = text[passage.ends[last] : passage.ends[stop - 1]][:_LONGEST_SIDE]
        if word.pos == "v" and not self._object and (pronoun := _PRONOUN_OBJECT.match(self._tail)):
            self._object, self._tail = pronoun[0], self._tail[pronoun.end() :]

        spelling = lexicon.sense_spellings(sense)[0]
        shouted = (self._head + self._tail).isupper()
        self._upper = written.isupper() and (shouted or (len(written) > 1 and not spelling.isupper()))
        opens = not any(map(str.isalnum, self._head))
        self._capital = text[start].isupper() and (opens or spelling[0].islower())

    def fill(self, lemma: str) -> str:
        """The sentence with `lemma` in the slot."""
        form = self._inflected(lemma)
        head = _ARTICLE.sub(lambda found: self._article(found[1], form) + found[2], self._head)
        verb, _, particle = form.rpartition(" ")
        if self._object and particle in _PARTICLES and verb:
            return head + self._cased(verb) + self._object + " " + self._shouted(particle) + self._tail
        return head + self._cased(form) + self._object + self._possessive(form)

    def _inflected(self, lemma: str) -> str:
        verb, space, rest = lemma.partition(" ")
        if verb == "be" and self._tag == "VBD" and self._subject in ("you", "we", "they"):
            return f"were{space}{rest}"
        if verb == "be" and self._tag == "VB" and self._subject in ("i", "you", "we", "they"):
            return f"{'am' if self._subject == 'i' else 'are'}{space}{rest}"
        if self._is_inflected(lemma.rpartition(" ")[2].lower(), self._tag):
            return lemma
        return ("the " if self._is_bare_name and lemma[0].islower() else "") + inflect(lemma, self._tag)

    def _is_inflected(self, word: str, tag: str) -> bool:
        """WordNet lists some plurals and comparatives as lemmas: spectacles, people, bigger."""
        if tag not in _LISTED_FORMS:
            return False
        bases = map(self._lexicon.entry_lemma, self._lexicon.base_forms(word, _LISTED_FORMS[tag]))
        return word == "people" or any(base != word and inflect(base, tag) == word for base in bases)

    def _possessive(self, form: str) -> str:
        """The rest of the sentence, with its opening apostrophe fitted to `form`: dogs', people's."""
        found = _POSSESSIVE.match(self._tail)
        if self._tag != "NNS" or not found or (not found[2] and re.search(r"(?<!\w)['‘]", self._head)):
            return self._tail
        return found[1] + ("" if form.endswith("s") else self._shouted("s")) + self._tail[found.end() :]

    def _article(self, written: str, form: str) -> str:
        article = self._shouted(indefinite_article(form))
        return article.capitalize() if written[0].isupper() and not self._upper else written[0] + article[1:]

    def _cased(self, form: str) -> str:
        return form[0].upper() + form[1:] if self._capital and not self._upper else self._shouted(form)

    def _shouted(self, words: str) -> str:
        return words.upper() if self._upper else words
