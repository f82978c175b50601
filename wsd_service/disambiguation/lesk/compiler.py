"""Compile gloss signatures: `python -m wsd_service.disambiguation.lesk.compiler HOME PATH`."""

import re
import sys
from array import array
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from nltk.stem.porter import PorterStemmer
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

from wsd_service.disambiguation.lesk.signatures import STOP_WORDS
from wsd_service.lexicon import RELATIONS, Lexicon
from wsd_service.lexicon.store import pack_hash_table, pack_rows, write_store
from wsd_service.settings import Settings

_WORD = re.compile("[a-z]{2,}")
_NEIGHBOURS, _SECOND_NEIGHBOURS = 1.0, 0.5
_LENGTH = 96  # of a signature, in stems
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
    stems = {name: number for number, name in enumerate(sorted(set(names)))}
    stem_of = {word: stems[name] for word, name in zip(words, names, strict=True)}

    columns = [stem_of[word] for gloss in glosses for word in gloss]
    rows = np.repeat(np.arange(len(glosses)), [len(gloss) for gloss in glosses])
    counts = csr_array((np.ones(len(rows), np.float32), (rows, columns)))
    idf = np.log(len(glosses) / np.bincount(counts.indices)).astype(np.float32)
    signatures = _signatures(counts, idf, lexicon)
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
            "stems": _section("i", signatures.indices),
            "weights": _section("B", np.rint(signatures.data * 255)),
        },
    )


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


def _section(typecode: str, values: NDArray[Any]) -> "array[Any]":
    return array(typecode, values.astype(typecode).tobytes())


if __name__ == "__main__":
    compile_signatures(Lexicon.open(Settings(home=sys.argv[1])), Path(sys.argv[2]))
