"""What one sense tag says about its words: their sense, class, multiword and name."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from wsd_service.disambiguation.neural.layout import log_prior
from wsd_service.lexicon import Lexicon
from wsd_service.text.reading import ADJECTIVE, ADVERB, NOUN, OTHER, OUTSIDE, PROPER, VERB
from wsd_service.training.neural.texts import NAME, NO_NAME, Mention, Sentence

_CLASSES = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "r": ADVERB}


class Labeller:
    def __init__(self, lexicon: Lexicon, counts: NDArray[np.int64] | None) -> None:
        """Mentions get their prior from `counts`, or none."""
        self.lexicon = lexicon
        self.counts = counts

    def label(self, sentence: Sentence, words: tuple[int, ...], keys: Iterable[str]) -> None:
        senses = [sense for key in keys if (sense := self.lexicon.sense_by_key(key)) is not None]
        if senses:
            self.label_senses(sentence, words, senses)

    def label_senses(self, sentence: Sentence, words: tuple[int, ...], senses: list[int]) -> None:
        lexicon = self.lexicon
        entry = int(lexicon.arrays.sense_entry[senses[0]])
        candidates = lexicon.entry_senses(entry)
        prior = None
        if self.counts is not None:
            prior = log_prior(self.counts[candidates.start : candidates.stop], np.arange(len(candidates)) + 1)
        gold = tuple(sense for sense in senses if sense in candidates)
        sentence.mentions.append(Mention(words, candidates, gold, prior))

        is_instance = bool(lexicon.related(int(lexicon.arrays.sense_synset[senses[0]]), "instance_hypernym"))
        capitalised = sentence.words[words[0]][0].isupper()
        for word in words:
            if is_instance and capitalised:
                sentence.names[word] = NAME
            elif not capitalised or words[0] == 0:
                sentence.names[word] = NO_NAME
        if len(words) > 1:
            sentence.join(words)
            if lexicon.entry_pos(entry) == "v":
                sentence.classes[words[0]] = 1 << VERB
        elif not sentence.links[words[0]]:
            sentence.links[words[0]] = 1 << OUTSIDE
            classes = 1 << _CLASSES[lexicon.entry_pos(entry)]
            if classes == 1 << NOUN and capitalised:
                classes = 1 << PROPER if is_instance else classes | 1 << PROPER
            # Numbers have senses, but are of no word class in EWT.
            sentence.classes[words[0]] = classes | (
                1 << OTHER if sentence.words[words[0]][0].isdigit() else 0
            )
