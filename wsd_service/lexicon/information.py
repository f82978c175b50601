"""Information content: how unexpected a synset is in a corpus, from the counts in NLTK's `wordnet_ic`."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wsd_service.errors import InvalidInputError, UnavailableError
from wsd_service.lexicon.index import Lexicon

IC_CORPORA = tuple(
    corpus + smoothing
    for corpus in ("brown", "semcor", "bnc", "treebank", "shaks")
    for smoothing in ("", "-add1")
)
# What a synset that never occurs is taken to count, so that its information stays finite.
_UNSEEN_COUNT = 0.5
# The files leave out this many verbs, which count as never occurring.
_UNLISTED = 59


class Information(NamedTuple):
    """By synset, and last for the verbs' virtual root."""

    content: NDArray[np.float64]  # NaN for adjectives and adverbs
    unseen: NDArray[np.bool_]


def parse_ic_corpus(text: str) -> str:
    if (name := text.strip().lower()) in IC_CORPORA:
        return name
    raise InvalidInputError(
        f"ic: unknown corpus {text[:40]!r}; use one of {', '.join(IC_CORPORA)}", "unknown_ic"
    )


def read_information(folder: Path, corpus: str, lexicon: Lexicon) -> Information:
    path = folder / f"ic-{corpus}.dat"
    content = np.full(lexicon.synset_total + 1, np.nan)
    unseen = np.zeros(len(content), dtype=np.bool_)
    content[-1] = 0
    try:
        rows = [line.split() for line in path.read_text(encoding="ascii").splitlines()[1:] if line]
        for pos in ("n", "v"):
            synsets = lexicon.synsets_of(pos)
            counted = {int(row[0][:-1]): float(row[1]) for row in rows if row[0][-1] == pos}
            total = sum(float(row[1]) for row in rows if row[-1] == "ROOT" and row[0][-1] == pos)
            part = slice(synsets.start, synsets.stop)
            if len(counted) < len(synsets) - _UNLISTED:
                raise ValueError("it is cut short")
            offsets = lexicon.arrays.synset_offset[part].tolist()
            counts = np.array([counted.get(offset, 0) for offset in offsets])
            unseen[part] = counts == 0
            content[part] = np.log(total / np.where(counts == 0, _UNSEEN_COUNT, counts))
    except (OSError, ValueError, LookupError) as error:
        raise UnavailableError(
            f"{path} is missing or damaged ({error}): delete its folder and run `wsd data fetch wordnet_ic`",
            "missing_data",
        ) from error
    return Information(content, unseen)
