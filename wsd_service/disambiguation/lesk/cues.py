"""Collocations: what the words right beside a target said for each sense in SemCor.

A key is the hash of a synset, or of its supersense, with one cue. The table has a slot for the key's top
bits, holding its low byte as a check and the weight in a signed byte.
"""

import numpy as np
from numpy.typing import NDArray

from wsd_service.disambiguation.lesk.context import NOWHERE, SIDE, Context
from wsd_service.lexicon import Lexicon
from wsd_service.text.reading import Floats, Ints

Keys = NDArray[np.uint32]
SLOT_BITS = 22
WEIGHT_STEP = 1 / 32
_MULTIPLIER = np.uint32(0x9E3779B1)


def _mix(values: Ints) -> Keys:
    mixed = values.astype(np.uint32) * np.uint32(0x85EBCA6B)
    mixed ^= mixed >> 15
    return mixed * _MULTIPLIER


class Cues:
    def __init__(self, lexicon: Lexicon, context: Context) -> None:
        candidates, neighbours = context.candidates, context.neighbours
        first, stop = candidates.first, candidates.stop
        beside = context.within_sentence(np.stack((first - 2, first - 1, stop, stop + 1), axis=1))
        closest = context.within_sentence(neighbours[:, SIDE - 1 : SIDE + 1])
        words = context.spellings[beside]
        # A content word stands for its supersense here, so that a pattern covers words never seen.
        kinds = np.where(context.supersenses[beside], context.supersenses[beside], words)
        stems, supersenses = context.stem_hashes[closest], context.supersenses[closest]
        general = np.concatenate(
            (
                words[:, 1:3],
                kinds[:, :3] * 31 + kinds[:, 1:],
                stems,
                supersenses,
                supersenses[:, 1:] * 31 + kinds[:, 2:3],
            ),
            axis=1,
        )
        form = context.spellings[first] + (context.capitals[first] & (beside[:, 1] != NOWHERE))
        local = np.column_stack((general, words[:, 0], words[:, 3], form))
        self._of_senses = _mix(local + np.arange(1, local.shape[1] + 1) * 0x632BE5AB)
        self._of_supersenses = self._of_senses[:, : general.shape[1]]
        self._lexicon = lexicon
        self._context = context

    def keys(self, chosen: Ints) -> Keys:
        """A row for each `chosen` candidate."""
        candidates, synsets = self._context.candidates, self._context.synsets[chosen]
        targets, supersenses = candidates.target[chosen], self._lexicon.arrays.synset_supersense[synsets]
        keys = np.concatenate(
            (
                self._of_senses[targets] ^ _mix(synsets + 100)[:, None],
                self._of_supersenses[targets] ^ _mix(supersenses + 1)[:, None],
            ),
            axis=1,
        )
        keys *= _MULTIPLIER
        return keys


def _slots(keys: Keys) -> Ints:
    return keys >> (32 - SLOT_BITS)


def cue_scores(table: NDArray[np.int16], keys: Keys) -> Floats:
    """The sum of the weights of each row of keys."""
    found = table.take(_slots(keys))
    steps = (found >> 8) * (found.astype(np.uint8) == keys.astype(np.uint8))
    scores: Floats = steps.sum(axis=1) * WEIGHT_STEP
    return scores


def pack_table(keys: Keys, weights: Floats) -> NDArray[np.int16]:
    """Where keys share a slot, the weightiest stays."""
    order = np.argsort(np.abs(weights), kind="stable")
    steps = np.clip(np.rint(weights[order] / WEIGHT_STEP), -127, 127).astype(np.int16)
    table = np.zeros(1 << SLOT_BITS, np.int16)
    table[_slots(keys[order])] = steps << 8 | keys[order].astype(np.uint8)
    return table
