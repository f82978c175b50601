"""Compile gloss signatures: `python -m wsd_service.disambiguation.lesk.compiler HOME PATH`."""

import re
import sys
from array import array
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from nltk.stem.porter import PorterStemmer
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from wsd_service.disambiguation.lesk.signatures import STOP_WORDS, TOPICS
from wsd_service.lexicon import RELATIONS, Lexicon
from wsd_service.lexicon.store import pack_hash_table, pack_rows, write_store
from wsd_service.settings import Settings
from wsd_service.text.reading import Floats

_WORD = re.compile("[a-z]{2,}")
_NEIGHBOURS, _SECOND_NEIGHBOURS = 1.0, 0.5
_LENGTH = 64  # of a signature, in stems
_HUB = 60  # a synset with more neighbours than this does not make them neighbours of each other


def compile_signatures(lexicon: Lexicon, path: Path) -> None:
    glosses = []
    for number in range(lexicon.synset_total):
        synset = lexicon.read_synset(number)
        text = " ".join((*synset.lemmas, synset.definition, *synset.examples)).lower()
        glosses.append([word for word in _WORD.findall(text) if word not in STOP_WORDS])
    words = sorted({word for gloss in glosses for word in gloss})
    entries = [next(iter(lexicon.entries(word)), None) for word in words]
    stem = cache(PorterStemmer().stem)
    names = [
        stem(word if e is None else lexicon.entry_lemma(e)) for word, e in zip(words, entries, strict=True)
    ]
    stem_of, stems = _number_stems(dict(zip(words, names, strict=True)), glosses)
    entries = [entry for word, entry in zip(words, entries, strict=True) if word in stem_of]
    words = list(stem_of)
    glosses = [[word for word in gloss if word in stem_of] for gloss in glosses]

    columns = [stem_of[word] for gloss in glosses for word in gloss]
    rows = np.repeat(np.arange(len(glosses)), [len(gloss) for gloss in glosses])
    counts = csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(glosses), len(stems)))
    idf = np.log(len(glosses) / np.bincount(counts.indices)).astype(np.float32)
    signatures = _signatures(counts, idf, lexicon)
    stem_topics, synset_topics = _topics(signatures)
    first_synsets = [-1 if e is None else lexicon.sense_synset[lexicon.entry_senses(e)[0]] for e in entries]
    supersenses = np.append(lexicon.arrays.synset_supersense + 1, 0)[first_synsets]
    write_store(
        path,
        {
            **pack_rows("words", map(str.encode, words)),
            "word_slots": pack_hash_table(map(str.encode, words)),
            "word_stem": array("i", stem_of.values()),
            "word_supersense": _section("B", supersenses),
            "stem_hash": array("I", (crc32(name.encode()) for name in stems)),
            "stem_idf": _section("f", idf),
            "start": _section("i", signatures.indptr),
            "stems": _section("H", signatures.indices),
            "weights": _section("B", np.rint(signatures.data * 255)),
            "stem_topics": _section("b", np.rint(stem_topics * 127)),
            "synset_topics": _section("b", np.rint(synset_topics * 127)),
        },
    )


def _number_stems(names: dict[str, str], glosses: list[list[str]]) -> tuple[dict[str, int], list[str]]:
    """Each word's stem, and the stems. To fit 16 bits, the longest of those that occur once are left out."""
    counts = Counter(names[word] for gloss in glosses for word in gloss)
    stems = sorted(counts, key=lambda stem: (-counts[stem], len(stem), stem))[: 1 << 16]
    numbers = {stem: number for number, stem in enumerate(stems)}
    return {word: numbers[stem] for word, stem in names.items() if stem in numbers}, stems


def _signatures(counts: csr_array, idf: NDArray[np.float32], lexicon: Lexicon) -> csr_array:
    """Each synset's own stems, and less of its neighbours' and of theirs; by IDF, at unit length."""
    sources, targets = np.concatenate([lexicon.arrays.edges(relation) for relation in RELATIONS], axis=1)
    total = lexicon.synset_total
    edges = (np.concatenate((sources, targets)), np.concatenate((targets, sources)))
    links = csr_array((np.ones(2 * len(sources), np.float32), edges), shape=(total, total)).sign()
    degrees = np.maximum(links.sum(axis=1), 1)
    spread = diags_array(degrees**-0.5) @ links
    near = spread @ counts
    far = spread @ diags_array((degrees <= _HUB) / degrees**0.5, dtype=np.float32) @ near
    signatures = csr_array(
        (counts + _NEIGHBOURS * near + _SECOND_NEIGHBOURS * far).log1p() @ diags_array(idf)
    )
    for row in np.flatnonzero(np.diff(signatures.indptr) > _LENGTH):
        weights = signatures.data[signatures.indptr[row] : signatures.indptr[row + 1]]
        weights[np.argsort(-weights, kind="stable")[_LENGTH:]] = 0
    signatures.eliminate_zeros()
    signatures = csr_array(diags_array(np.maximum((signatures**2).sum(axis=1), 1e-9) ** -0.5) @ signatures)
    signatures.sort_indices()
    return signatures


def _topics(signatures: csr_array) -> tuple[Floats, Floats]:
    """Latent semantic analysis, by a few steps of subspace iteration: vectors of stems and of synsets."""
    # Double precision keeps the rounded result the same on every processor.
    signatures = signatures.astype(np.float64)
    balanced = signatures @ diags_array(((signatures**2).sum(axis=0) + 1e-6) ** -0.25)
    basis = np.random.default_rng(0).standard_normal((signatures.shape[1], TOPICS))
    for _ in range(4):
        basis = np.linalg.qr(balanced.T @ (balanced @ basis)).Q
    stems = _unit(signatures.T @ _centred(balanced @ basis))
    return _centred(stems), _centred(signatures @ stems)


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return units


def _centred(vectors: Floats) -> Floats:
    units = _unit(vectors)
    return _unit(units - units.mean(axis=0))


def _section(typecode: str, values: NDArray[Any]) -> "array[Any]":
    return array(typecode, values.astype(typecode).tobytes())


if __name__ == "__main__":
    compile_signatures(Lexicon.open(Settings(home=sys.argv[1])), Path(sys.argv[2]))
