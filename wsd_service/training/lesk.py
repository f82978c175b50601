"""Train `lesk`: `python -m wsd_service.training.lesk SEMEVAL2007_XML`.

The cues are learnt on SemCor's training split. The blend, which also calibrates the confidences, is then
fitted on the held-out split and SemEval-2007.
"""

import sys
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from wsd_service import resources
from wsd_service.corpora.semcor import SemcorDocument, Split, read_semcor
from wsd_service.disambiguation.groups import group_softmax, owners
from wsd_service.disambiguation.lesk.cues import SLOT_BITS, WEIGHT_STEP, Keys, pack_table
from wsd_service.disambiguation.lesk.method import FEATURES, WEIGHTS, Scene
from wsd_service.disambiguation.lesk.signatures import Signatures
from wsd_service.disambiguation.mfs import sense_ranks, sense_shares
from wsd_service.disambiguation.pipeline import gather_candidates
from wsd_service.evaluation.datasets import load_files
from wsd_service.evaluation.problems import Problems
from wsd_service.files import read_text
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings
from wsd_service.text.choices import Choice, Mention
from wsd_service.text.passage import Batch, Passage
from wsd_service.text.reading import Floats, Ints
from wsd_service.training.loglinear import fit
from wsd_service.training.neural.labels import Labeller
from wsd_service.training.neural.running_text import count_senses, semcor_text
from wsd_service.training.neural.texts import Sentence

_CUE_PENALTY = 2.0
_LEAST_WEIGHT = 1.5 * WEIGHT_STEP
_SEMEVAL_IMPORTANCE = 5.0  # it is small, but unlike the held-out split it is not from SemCor's own sources


class Lesson(NamedTuple):
    """One document's ambiguous targets."""

    scene: Scene
    right: NDArray[np.bool_]
    log_shares: Floats  # one for each candidate

    def features(self, table: NDArray[np.int16]) -> Floats:
        """FEATURES for other words, then for nouns."""
        features = self.scene.features(self.log_shares, table).astype(np.float64)
        return np.hstack((features * ~self.scene.is_noun[:, None], features * self.scene.is_noun[:, None]))


def make_lesson(signatures: Signatures, passages: list[list[Sentence]], shares: Floats) -> Lesson:
    batch = Batch([Passage.from_sentences([sentence.words for sentence in passage]) for passage in passages])
    found: list[list[Mention]] = []
    right: list[bool] = []
    for start, passage in zip(batch.bounds, passages, strict=False):
        found.append([])
        for base, sentence in zip(
            accumulate((len(s.words) for s in passage), initial=start), passage, strict=False
        ):
            for words, senses, gold, _ in sentence.mentions:
                if len(senses) > 1:
                    length = len(words) if words[-1] - words[0] < len(words) else 1
                    choice = Choice("", "n", tuple(senses), (0.0,) * len(senses))
                    found[-1].append(Mention(base + words[0], base + words[0] + length, -1, choice))
                    right += (sense in gold for sense in senses)
    candidates = gather_candidates(found)
    return Lesson(Scene(signatures, batch, candidates), np.array(right), np.log(shares[candidates.senses]))


def shares_without(lexicon: Lexicon, document: SemcorDocument) -> Floats:
    """The prior as it would be had WordNet's counts and ranks not seen this document."""
    arrays, own = lexicon.arrays, count_senses(lexicon, [document])
    counts = np.maximum(arrays.sense_count - own, 0)
    ranks = sense_ranks(lexicon, np.arange(len(counts)))
    chance = (
        np.random.default_rng(0).random(len(counts)) * np.diff(arrays.entry_start)[arrays.sense_entry] + 0.5
    )
    order = np.lexsort((np.where(own > 0, chance, ranks), -counts, arrays.sense_entry))
    shares = np.empty(len(counts))
    shares[order] = sense_shares(lexicon, counts[order])
    return shares


def _bounds(lessons: list[Lesson]) -> Ints:
    return np.cumsum(np.concatenate([[0], *(np.diff(lesson.scene.candidates.bounds) for lesson in lessons)]))


def _cue_rows(lessons: list[Lesson], keys: Keys) -> Iterator[csr_array]:
    # Most keys are of no right answer. A bit table spares searching for them.
    seen = np.zeros(1 << 26, bool)
    seen[keys >> 6] = True
    for lesson in lessons:
        own = lesson.scene.cues.keys(np.arange(len(lesson.right)))
        rows, places = np.nonzero(seen[own >> 6])
        columns = np.minimum(np.searchsorted(keys, own[rows, places]), len(keys) - 1)
        found = keys[columns] == own[rows, places]
        cells = (rows[found].astype(np.int32), columns[found].astype(np.int32))
        yield csr_array((np.ones(found.sum(), np.float32), cells), shape=(len(own), len(keys)))


def learn_cues(lessons: list[Lesson]) -> tuple[Keys, Floats]:
    """A weight for each cue that was seen with a right sense, fitted together with the other features."""
    keys = np.unique(
        np.concatenate([lesson.scene.cues.keys(np.flatnonzero(lesson.right)) for lesson in lessons])
    )
    no_cues = np.zeros(1 << SLOT_BITS, np.int16)
    others = np.vstack([lesson.features(no_cues) for lesson in lessons])
    bounds, right = _bounds(lessons), np.concatenate([lesson.right for lesson in lessons])
    offset = others @ fit(others, bounds, right, penalty=0.01)
    cues = csr_array(vstack(list(_cue_rows(lessons, keys))))
    return keys, fit(cues, bounds, right, _CUE_PENALTY, offset=offset, iterations=30)


def learn_blend(sets: dict[str, tuple[list[Lesson], float]], table: NDArray[np.int16]) -> Floats:
    """Fit on all the sets, each with its importance, and report on each."""
    features = {
        name: np.vstack([lesson.features(table) for lesson in own]) for name, (own, _) in sets.items()
    }
    lessons = [lesson for own, _ in sets.values() for lesson in own]
    importance = np.concatenate([np.full(len(_bounds(own)) - 1, weight) for own, weight in sets.values()])
    right = np.concatenate([lesson.right for lesson in lessons])
    blend = fit(np.vstack(list(features.values())), _bounds(lessons), right, 0.01, importance=importance)
    for name, (own, _) in sets.items():
        bounds, right = _bounds(own), np.concatenate([lesson.right for lesson in own])
        group = owners(np.diff(bounds))
        chances = group_softmax(features[name] @ blend, group, bounds)
        best = np.lexsort((-chances, group))[bounds[:-1]]
        print(
            f"{name}: {len(best):,} ambiguous targets, {right[best].mean():.2%} right, "
            f"mean confidence {chances[best].mean():.2%}, "
            f"loss {-np.log(np.bincount(group, chances * right)).mean():.4f}"
        )
    return blend.reshape(2, FEATURES)


def read_semeval(lexicon: Lexicon, path: Path) -> Iterator[list[Sentence]]:
    gold = read_text(path.with_name(path.name.replace(".data.xml", ".gold.key.txt")))
    labeller = Labeller(lexicon, None)
    for passage, instances in load_files(read_text(path), gold, lexicon, Problems()).by_passage():
        sentences = [Sentence(passage.words[first:stop]) for first, stop in pairwise(passage.sentences)]
        for instance in instances:
            number = bisect_right(passage.sentences, instance.span.first) - 1
            base = passage.sentences[number]
            words = tuple(range(instance.span.first - base, instance.span.stop - base))
            labeller.label(sentences[number], words, instance.keys)
        yield sentences


def main(semeval: Path) -> None:
    settings = Settings.load()
    lexicon = Lexicon.open(settings)
    signatures, folder = Signatures(lexicon, settings), resources.corpus("semcor", settings)
    counts = lexicon.arrays.sense_count.astype(np.int64)

    def read(split: Split) -> Iterator[tuple[list[Sentence], Floats]]:
        for document in read_semcor(folder, split):
            yield semcor_text(lexicon, document, counts).sentences, shares_without(lexicon, document)

    keys, weights = learn_cues([make_lesson(signatures, [text], shares) for text, shares in read("train")])
    kept = np.abs(weights) >= _LEAST_WEIGHT
    table = pack_table(keys[kept], weights[kept])
    heldout = list(read("heldout"))
    whole = [make_lesson(signatures, [text], shares) for text, shares in heldout]
    # People send single sentences too, and the blend must suit both.
    apart = [make_lesson(signatures, [[sentence] for sentence in text], shares) for text, shares in heldout]
    news = [make_lesson(signatures, list(read_semeval(lexicon, semeval)), sense_shares(lexicon, counts))]
    sets = {
        "held-out documents": (whole, 1.0),
        "held-out sentences": (apart, 0.5),
        "SemEval-2007": (news, _SEMEVAL_IMPORTANCE),
    }
    np.savez_compressed(WEIGHTS, cues=table, blend=learn_blend(sets, table))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
