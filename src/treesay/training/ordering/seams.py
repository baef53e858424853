"""Counting which words stand side by side, for the bonuses that they earn at a seam."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from treesay.stages.ordering.neural.seams import EDGE, Keys, Seams, pair_keys, word_keys
from treesay.training.tally import KeyCounts, commonest
from treesay.trees.batch import Batch

# For each view, how far its counts are believed beside the network.
_WEIGHTS = (0.17, 0.08)
_DISCOUNT = 0.8
# For each view, so many pairs are counted at a time, and so many are kept.
_ROOM, _KEPT = 1_000_000, 100_000
# Bonuses are rounded to this, and then pack into half the room.
_STEP = 1 / 32


def count_seams(batches: Iterable[Batch]) -> Seams:
    """Learn from trees whose rows are in spoken order."""
    tallies = [KeyCounts(_ROOM) for _ in _WEIGHTS]
    for trees in batches:
        spoken = trees.words_of(skeleton.row_order() for skeleton in trees.skeletons)
        words = word_keys(trees)[np.insert(spoken, trees.starts, EDGE)].astype(np.uint64)
        for tally, seen in zip(tallies, words.T, strict=True):
            tally.add(seen[:-1] << np.uint64(32) | seen[1:])
    keys, bonuses = [], []
    for tally, weight in zip(tallies, _WEIGHTS, strict=True):
        left, right = (tally.keys >> np.uint64(32)).astype(np.uint32), tally.keys.astype(np.uint32)
        kept = commonest(tally.counts, _KEPT)
        keys.append(pair_keys(left, right)[kept])
        bonuses.append(weight * _surprise(left, right, tally.counts)[kept])
    distinct, places = np.unique(np.concatenate(keys), return_index=True)
    rounded = np.round(np.concatenate(bonuses)[places] / _STEP) * _STEP
    return Seams(distinct[rounded > 0], rounded[rounded > 0].astype(np.float16))


def _surprise(left: Keys, right: Keys, counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """The log of how much likelier a Kneser-Ney bigram model finds each pair for having seen it.

    The rest of that model is the same for all orders of the same words.
    """
    expected = _partners(left) * _partners(right) / len(counts)
    return np.asarray(np.log1p((counts - _DISCOUNT) / (_DISCOUNT * expected)))


def _partners(words: Keys) -> NDArray[np.int64]:
    """In how many distinct pairs each pair's word stands on this side."""
    _, numbers, counts = np.unique(words, return_inverse=True, return_counts=True)
    return np.asarray(counts[numbers])
