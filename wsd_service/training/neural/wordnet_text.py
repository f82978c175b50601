"""Training texts from WordNet itself, the only evidence there is for most rare senses."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from wsd_service.corpora.glosses import Gloss
from wsd_service.lexicon import RELATIONS, Lexicon
from wsd_service.text.tokenizer import tokenize
from wsd_service.training.neural.labels import Labeller
from wsd_service.training.neural.texts import Sentence, Text
from wsd_service.types.lexical import Pos

_MAX_OBJECT_WORDS = 3  # between a verb and its particle
_MAX_DEFINITION_WORDS = 16
_SELDOM_SEEN = 3
_OFTEN_SEEN = 10  # tags in SemCor, past which a definition has little to add


class WordNetTexts:
    def __init__(self, lexicon: Lexicon, counts: NDArray[np.int64]) -> None:
        self.lexicon = lexicon
        self.counts = counts
        self.picked = Labeller(lexicon, None)
        self.running = Labeller(lexicon, counts)
        self._entries = functools.cache(lexicon.entries)

    def texts(self, glosses: Iterable[Gloss]) -> Iterator[Text]:
        tagged: set[int] = set()
        for gloss in glosses:
            if gloss.is_definition and gloss.tags:
                tagged.add(self.lexicon.synset_by_id(gloss.synset))
                sentence = Sentence(gloss.words)
                for tag in gloss.tags:
                    self.running.label(sentence, tag.words, tag.keys)
                yield Text([sentence], float(any(len(m.candidates) > 1 for m in sentence.mentions)))
        synsets = range(len(self.lexicon.arrays.synset_supersense))
        for synset in synsets:
            yield from self._examples(synset)
        definitions = [self._definition(synset) for synset in synsets if synset not in tagged]
        uses = Counter(mention.gold[0] for sentence in definitions for mention in sentence.mentions)
        for sentence in definitions:
            # About one definition per rare sense and epoch, however many use it.
            rates = [
                (0.8 if self.counts[m.gold[0]] < _OFTEN_SEEN else 0.2) / uses[m.gold[0]]
                for m in sentence.mentions
                if len(m.candidates) > 1
            ]
            if rates:
                yield Text([sentence], max(rates))

    def rare_nouns(self) -> Iterator[Text]:
        """Each seldom tagged sense of an ambiguous noun beside its definition, for the student."""
        lexicon = self.lexicon
        for entry in range(lexicon.entry_total):
            senses = lexicon.entry_senses(entry)
            if lexicon.entry_pos(entry) != "n" or len(senses) == 1 or " " in lexicon.entry_lemma(entry):
                continue
            for sense in (sense for sense in senses if self.counts[sense] < _SELDOM_SEEN):
                definition = lexicon.read_synset(lexicon.sense_synset[sense]).definition
                meaning = tokenize(definition).words[:_MAX_DEFINITION_WORDS]
                noun = tokenize(lexicon.sense_spellings(sense)[0]).words
                before, after = (["the"], [",", *meaning]) if sense % 2 else ([*meaning, ",", "the"], [])
                sentence = Sentence([*before, *noun, *after])
                self.picked.label_senses(
                    sentence, tuple(range(len(before), len(before) + len(noun))), [sense]
                )
                yield Text([sentence], 1.0 if lexicon.entry_count(entry) else 0.1)

    def _examples(self, synset: int) -> Iterator[Text]:
        for example in self.lexicon.synset(synset).examples:
            sentence = Sentence(tokenize(example).words)
            found = [
                (words, sense)
                for sense in self.lexicon.synset_senses(synset)
                if (words := self._find(sentence.words, sense))
            ]
            if found:
                words, sense = max(found, key=lambda item: len(item[0]))
                self.picked.label_senses(sentence, words, [sense])
                useful = len(sentence.mentions[0].candidates) > 1 or len(words) > 1
                yield Text([sentence], 1.0 if useful else 0.1)

    def _find(self, words: list[str], sense: int) -> tuple[int, ...]:
        """Where the lemma of `sense` stands in `words`, in any form."""
        entry = int(self.lexicon.arrays.sense_entry[sense])
        pos, parts = self.lexicon.entry_pos(entry), tokenize(self.lexicon.entry_lemma(entry)).words
        for start in range(len(words) - len(parts) + 1):
            if len(parts) > 1 and words[start][0].lower() != parts[0][0] and pos != "v":
                continue
            if self._spells(words[start : start + len(parts)], entry, pos):
                return tuple(range(start, start + len(parts)))
            if pos == "v" and len(parts) == 2:
                for particle in range(start + 2, min(start + 2 + _MAX_OBJECT_WORDS, len(words))):
                    if words[particle] == parts[1] and self._spells([words[start], parts[1]], entry, pos):
                        return (start, particle)
        return ()

    def _spells(self, words: list[str], entry: int, pos: Pos) -> bool:
        return entry in self._entries(" ".join(words).replace(" - ", "-"), pos)

    def _definition(self, synset: int) -> Sentence:
        """A word that names a neighbour of the defined synset is taken to mean that neighbour."""
        lexicon, defined = self.lexicon, self.lexicon.synset(synset)
        lead = [*tokenize(defined.lemmas[0]).words, ":"]
        sentence = Sentence(lead + tokenize(defined.definition).words)
        parents = [*lexicon.related(synset, "hypernym"), *lexicon.related(synset, "instance_hypernym")]
        near = {other for parent in parents for other in lexicon.related(parent, "hypernym")}
        near.update(other for relation in RELATIONS for other in lexicon.related(synset, relation))
        wanted: dict[int, list[int]] = {}
        for sense in (sense for other in near for sense in lexicon.synset_senses(other)):
            wanted.setdefault(int(lexicon.arrays.sense_entry[sense]), []).append(sense)
        for position in range(len(lead), len(sentence.words)):
            word = sentence.words[position]
            senses = [sense for entry in self._entries(word, None) for sense in wanted.get(entry, ())]
            if len(senses) == 1 and len(word) > 2:
                self.picked.label_senses(sentence, (position,), senses)
        return sentence
