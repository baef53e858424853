"""Trees as a network learns from them: their features numbered, batched and partly hidden."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.stages.network.features import LEXICAL_DEPENDENTS, describe, encoder_inputs, look_up
from treesay.stages.network.running import Inputs
from treesay.training.networks.settings import Settings
from treesay.training.tally import KeyCounts, commonest
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton

# Attention is quadratic in a tree's size, and real trees this large are lists and tables.
MAX_TREE = 300
_MIN_COUNT = 3
_MIN_DEPENDENT_COUNT = 12
_MAX_FEATURES = 40_000
# So many distinct features are counted at a time.
_ROOM = 1_000_000


class KnownFeatures(NamedTuple):
    """The sorted keys of the features that get an embedding, and how often each was seen."""

    keys: NDArray[np.uint32]
    counts: NDArray[np.int64]


def in_batches(skeletons: Sequence[Skeleton]) -> Iterator[Batch]:
    return (Batch(skeletons[start : start + 1000]) for start in range(0, len(skeletons), 1000))


def vocabulary_of(skeletons: Sequence[Skeleton]) -> KnownFeatures:
    """The features that are common enough to learn from."""
    return common_features(in_batches(skeletons), _MIN_COUNT)


def common_features(batches: Iterable[Batch], least: int) -> KnownFeatures:
    """The commonest of the features that were seen at least so often."""
    seen, lexical = KeyCounts(_ROOM), KeyCounts(_ROOM)
    for rows in map(describe, batches):
        seen.add(rows[rows > 0])
        lexical.add(rows[:, LEXICAL_DEPENDENTS])
    needed = np.where(np.isin(seen.keys, lexical.keys), max(least, _MIN_DEPENDENT_COUNT), least)
    usable = np.flatnonzero(seen.counts >= needed)
    kept = usable[commonest(seen.counts[usable], _MAX_FEATURES)]
    keys = seen.keys[kept].astype(np.uint32)
    return KnownFeatures(np.insert(keys, 0, 0), np.insert(seen.counts[kept], 0, 1))


def least_shown(settings: Settings) -> int:
    """The lowest count at which `hide_features` ever lets a feature be seen."""
    return 1 + int(settings.rarity * settings.feature_dropout / (1 - settings.feature_dropout))


def plan_epoch(sizes: Sequence[int], words: int, random: np.random.Generator) -> list[list[int]]:
    """Share indexes out into batches of about so many words, each of trees of about one size."""
    groups: list[list[int]] = [[]]
    for index in np.lexsort((random.random(len(sizes)), np.array(sizes))).tolist():
        if groups[-1] and (len(groups[-1]) + 1) * sizes[index] > words:
            groups.append([])
        groups[-1].append(index)
    return [groups[index] for index in random.permutation(len(groups))]


def padded(
    skeletons: Sequence[Skeleton], vocabulary: KnownFeatures
) -> tuple[Inputs, NDArray[np.int64]]:
    """The encoder's inputs, and at each of their places the word's running number, or -1."""
    trees = Batch(skeletons)
    grid = trees.starts[:-1, None] + np.arange(trees.sizes.max())
    grid[grid >= trees.starts[1:, None]] = -1
    return encoder_inputs(look_up(vocabulary.keys, describe(trees)), trees.heads, grid), grid


def hide_features(
    inputs: Inputs, vocabulary: KnownFeatures, settings: Settings, random: np.random.Generator
) -> None:
    """Hide features at random, the rare ones most often, lest the network learn trees by heart."""
    features = inputs["features"]
    rarity = settings.rarity / (settings.rarity + vocabulary.counts[features])
    features[random.random(features.shape) < settings.feature_dropout + rarity] = 0
