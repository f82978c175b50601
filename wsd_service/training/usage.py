"""Learn which lemma a form stands for, and when a multiword is meant.

Run `python -m wsd_service.training.usage EWT_FOLDER` after the tagger is trained.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from wsd_service import resources
from wsd_service.corpora.ewt import EwtSentence, read_ewt
from wsd_service.corpora.semcor import read_semcor
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings
from wsd_service.text.multiwords import Match, find_matches, join_words, match_features
from wsd_service.text.passage import Batch, Passage
from wsd_service.text.reading import Reading
from wsd_service.text.storage import pack_names
from wsd_service.text.tagged import Tagged
from wsd_service.text.tagger import Tagger
from wsd_service.text.targets import USAGE
from wsd_service.text.vocabulary import Vocabulary
from wsd_service.text.word_lists import PARTICLES
from wsd_service.training.loglinear import fit
from wsd_service.training.neural.running_text import semcor_text
from wsd_service.training.neural.texts import NAME, Sentence

Example = tuple[list[str], bool]  # a match's features, and whether it is meant


class Matcher:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._tagger = Tagger(vocabulary)

    def _matches(self, sentences: list[list[str]]) -> Iterator[tuple[Match, list[str]]]:
        batch = Batch([Passage.from_sentences(sentences)])
        tagged = Tagged(batch, Reading(self._tagger.classes(batch)), self._vocabulary)
        for match in find_matches(tagged, self._vocabulary):
            yield match, match_features(match, tagged, self._vocabulary)

    def in_semcor(self, sentences: list[Sentence], verbs_only: bool) -> Iterator[Example]:
        entry_of = self._vocabulary.lexicon.sense_entry
        bases = accumulate((len(sentence.words) for sentence in sentences), initial=0)
        gold = {
            base + mention.words[0]: (entry_of[mention.candidates[0]], len(mention.words))
            for base, sentence in zip(bases, sentences, strict=False)
            for mention in sentence.mentions
        }
        names = [label == NAME for sentence in sentences for label in sentence.names]
        for match, features in self._matches([sentence.words for sentence in sentences]):
            entry, length = gold.get(match.first, (None, 0))
            is_meant = entry == match.entry
            # Within a name or a longer multiword nothing is learnt; split particles are mostly untagged.
            is_unclear = names[match.first] or length > match.stop - match.first or match.particle >= 0
            if (is_meant or not is_unclear) and (match.pos == "v" or not verbs_only):
                yield features, is_meant

    def in_ewt(self, sentences: list[EwtSentence]) -> Iterator[Example]:
        """The treebank tells a verb's particle from a preposition."""
        tokens = [token for sentence in sentences for token in sentence.tokens]
        places = [place for sentence in sentences for place in range(1, len(sentence.tokens) + 1)]
        for match, features in self._matches([[token.form for token in s.tokens] for s in sentences]):
            last = tokens[max(match.particle, match.stop - 1)]
            if match.pos == "v" and match.stop - match.first <= 2 and last.form.lower() in PARTICLES:
                is_meant = last.deprel == "compound:prt" and last.head == places[match.first]
                if is_meant or (match.particle >= 0 and last.deprel != "advmod"):
                    yield features, is_meant


def multiword_weights(examples: list[Example]) -> dict[str, float]:
    """Logistic regression: each match competes with an empty row."""
    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(name, len(numbers)) for features, _ in examples for name in features]
    rows = [2 * row for row, (features, _) in enumerate(examples) for _ in features]
    matrix = csr_array((np.ones(len(rows)), (rows, columns)), shape=(2 * len(examples), len(numbers)))
    right = np.array([(is_meant, not is_meant) for _, is_meant in examples]).ravel()
    weights = fit(matrix, np.arange(0, len(right) + 1, 2), right, penalty=1.0)
    return {
        name: weight for name, weight in zip(numbers, weights.tolist(), strict=True) if abs(weight) > 0.03
    }


def lemma_counts(vocabulary: Vocabulary, sentences: Iterable[Sentence]) -> Counter[str]:
    lexicon, counts = vocabulary.lexicon, Counter[str]()
    for sentence in sentences:
        for mention in sentence.mentions:
            entry = lexicon.sense_entry[mention.candidates[0]]
            form, pos = (
                vocabulary.form(join_words([sentence.words[at] for at in mention.words])),
                lexicon.entry_pos(entry),
            )
            if len(entries := form.entries.get(pos, ())) > 1 and entry in entries:
                counts[f"{form.plain} {lexicon.entry_lemma(entry)} {pos}"] += 1
    return counts


def main(ewt_folder: Path) -> None:
    settings = Settings.load()
    lexicon = Lexicon.open(settings)
    vocabulary = Vocabulary(lexicon, settings)
    matcher, no_counts = Matcher(vocabulary), np.zeros(lexicon.sense_total, np.int64)
    examples = list(matcher.in_ewt(list(read_ewt(ewt_folder, "train"))))
    lemmas = Counter[str]()
    for document in read_semcor(resources.corpus("semcor", settings), "train"):
        sentences = semcor_text(lexicon, document, no_counts).sentences
        examples += matcher.in_semcor(sentences, document.verbs_only)
        lemmas += lemma_counts(vocabulary, sentences)
    weights = multiword_weights(examples)
    np.savez_compressed(
        USAGE,
        lemmas_names=pack_names(lemmas),
        lemmas=np.array(list(lemmas.values()), np.int32),
        multiwords_names=pack_names(weights),
        multiwords=np.array(list(weights.values()), np.float16),
    )
    print(f"{len(examples):,} matches gave {len(weights):,} weights; {len(lemmas):,} counts of lemmas")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
