"""The index as numpy arrays: read-only views of the memory map."""

import numpy as np
from numpy.typing import NDArray

from wsd_service.lexicon.store import Store

Integers = NDArray[np.int32]


class Arrays:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.entry_start: Integers = np.asarray(store["entry_start"])
        self.entry_word: Integers = np.asarray(store["entry_word"])
        self.entry_count: Integers = np.asarray(store["entry_count"])
        self.entry_pos: NDArray[np.uint8] = np.asarray(store["entry_pos"])
        self.sense_synset: Integers = np.asarray(store["sense_synset"])
        self.sense_entry: Integers = np.asarray(store["sense_entry"])
        self.sense_count: Integers = np.asarray(store["sense_count"])
        self.synset_supersense: Integers = np.asarray(store["synset_supersense"])
        self.synset_offset: Integers = np.asarray(store["synset_offset"])

    def edges(self, relation: str) -> tuple[Integers, Integers]:
        """Sources, in ascending order, and targets. Relations between senses count for their synsets."""
        prefix = f"synset.{relation}"
        return np.asarray(self._store[f"{prefix}.source"]), np.asarray(self._store[f"{prefix}.target"])


def spans(
    starts: NDArray[np.integer], stops: NDArray[np.integer]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The ranges from `starts` to `stops`, end to end: which range each item is in, and the items."""
    sizes = stops - starts
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (stops - sizes.cumsum())[owners]
