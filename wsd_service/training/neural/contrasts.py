"""Pairs of sentences that use one word in two senses.

In real text a word nearly always keeps its sense, so an encoder that sees no such pairs learns to give
every occurrence in a window the same one.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator

from wsd_service.lexicon import Lexicon
from wsd_service.training.neural.texts import Sentence, Text

_LENGTHS = range(4, 23)  # in words
_MOST_PAIRS = 4


def contrasts(lexicon: Lexicon, texts: Iterable[Text], seed: int) -> Iterator[tuple[Sentence, Sentence]]:
    """More pairs for commoner nouns, and only of senses that differ in their supersense."""
    uses: defaultdict[int, defaultdict[int, list[Sentence]]] = defaultdict(lambda: defaultdict(list))
    for sentence in (sentence for text in texts for sentence in text.sentences):
        if len(sentence.words) in _LENGTHS:
            for mention in sentence.mentions:
                if len(mention.candidates) > 1:
                    uses[lexicon.sense_entry[mention.gold[0]]][mention.gold[0]].append(sentence)
    rng, supersenses = random.Random(seed), lexicon.arrays.synset_supersense[lexicon.arrays.sense_synset]
    for entry, by_sense in uses.items():
        if len(by_sense) > 1:
            is_noun = lexicon.entry_pos(entry) == "n"
            for _ in range(min(1 + lexicon.entry_count(entry) // 2, _MOST_PAIRS) if is_noun else 1):
                one, other = rng.sample(list(by_sense), 2)
                if supersenses[one] != supersenses[other]:
                    yield rng.choice(by_sense[one]), rng.choice(by_sense[other])
