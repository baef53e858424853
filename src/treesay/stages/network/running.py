"""Putting trees through a network, for ordering and for completion alike."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from treesay.stages.network.features import describe, encoder_inputs, look_up
from treesay.trees.batch import Batch

Floats = NDArray[np.float32]
Inputs = dict[str, NDArray[np.int64]]

# Attention is quadratic, so a larger tree is encoded in runs of at most this many words.
MAX_RUN = 160
# Words that go through the network at once: enough to be efficient, few enough to stay in cache.
_BATCH_WORDS = 768


def encode(
    network: Callable[[Inputs], Sequence[Floats]],
    vocabulary: NDArray[np.uint32],
    trees: Batch,
    smallest: int = 1,
) -> Iterator[tuple[list[int], Sequence[Floats]]]:
    """Trees of one size at a time, with each of a network's outputs for them, by tree and node.

    Padding would change the sums' rounding with the batch.
    """
    features = look_up(vocabulary, describe(trees))
    for size, alike in groups_of_one_size(trees.sizes.tolist(), _BATCH_WORDS):
        if size >= smallest:
            grid = trees.starts[alike, None] + np.arange(size)
            runs = np.array_split(grid, -(-size // MAX_RUN), axis=1) if size > MAX_RUN else [grid]
            pieces = [network(encoder_inputs(features, trees.heads, run)) for run in runs]
            yield alike, [np.concatenate(arrays, axis=1) for arrays in zip(*pieces, strict=True)]


def groups_of_one_size(sizes: Sequence[int], most: int) -> Iterator[tuple[int, list[int]]]:
    """Indexes of things of one size, as many at a time as make about `most` in all."""
    for size, group in groupby(sorted(range(len(sizes)), key=sizes.__getitem__), sizes.__getitem__):
        indexes, count = list(group), max(1, most // max(1, size))
        yield from (
            (size, indexes[start : start + count]) for start in range(0, len(indexes), count)
        )
