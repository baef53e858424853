"""Putting trees through a network, for ordering and for completion alike."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from treesay.encoding.features import describe, encoder_inputs, look_up
from treesay.trees.skeleton import Skeleton

Floats = NDArray[np.float32]
Inputs = dict[str, NDArray[np.int64]]

# Attention is quadratic, so a larger tree is encoded in runs of at most this many words.
MAX_RUN = 160
# Words that go through the network at once: enough to be efficient, few enough to stay in cache.
_BATCH_WORDS = 768


def batches(skeletons: Sequence[Skeleton], smallest: int = 1) -> Iterator[list[int]]:
    """Indexes of trees of one size. Padding would change the sums' rounding with the batch."""
    sizes = [len(skeleton) for skeleton in skeletons]
    for size, group in groupby(sorted(range(len(sizes)), key=sizes.__getitem__), sizes.__getitem__):
        indexes = list(group) if size >= smallest else []
        count = max(1, _BATCH_WORDS // size)
        yield from (indexes[start : start + count] for start in range(0, len(indexes), count))


def encode(
    network: Callable[[Inputs], Sequence[Floats]],
    vocabulary: NDArray[np.uint32],
    batch: Sequence[Skeleton],
) -> Sequence[Floats]:
    """Each of a network's outputs, by tree and word, for trees of one size."""
    words = describe(batch)
    features = look_up(vocabulary, words.keys)
    grid = np.arange(len(features)).reshape(len(batch), -1)
    if grid.shape[1] <= MAX_RUN:
        return network(encoder_inputs(features, words.heads, grid))
    runs = np.array_split(grid, -(-grid.shape[1] // MAX_RUN), axis=1)
    pieces = [network(encoder_inputs(features, words.heads, run)) for run in runs]
    return [np.concatenate(arrays, axis=1) for arrays in zip(*pieces, strict=True)]
