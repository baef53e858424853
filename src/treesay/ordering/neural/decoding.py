"""From a network's scores to derivations. Training scores its dev set through this too."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from treesay.ordering.derivation import Decision, Derivation, Option
from treesay.ordering.neural.families import Family, families_of, pack, rings
from treesay.ordering.neural.features import describe, encoder_inputs, look_up
from treesay.ordering.neural.lattice import best_orders
from treesay.trees.skeleton import Skeleton

Floats = NDArray[np.float32]
Inputs = dict[str, NDArray[np.int64]]

# A word is lifted past at most this many heads.
MAX_LIFT = 4
# No family of ten members has more sets of one size than this, so for those the search is exact.
BEAM_WIDTH = 256
# Past these sizes, work that is quadratic in them is done in pieces.
_MAX_RUN = 160
_MAX_FAMILY = 40
_RING = 7
# Words that go through the network at once: enough to be efficient, few enough to stay in cache.
_BATCH_WORDS = 512


class Network(Protocol):
    """The two halves of the ordering network."""

    def encode(self, inputs: Inputs) -> tuple[Floats, Floats]:
        """A vector for each word, and its log probability of being lifted 0, 1, 2… steps."""
        ...

    def score(self, vectors: Floats, pairs: Inputs) -> Floats:
        """The scores of each pair."""
        ...


class _Encoded(NamedTuple):
    vectors: Floats
    lifts: Floats


def derive(
    network: Network,
    vocabulary: NDArray[np.uint32],
    lift_threshold: float,
    skeletons: Sequence[Skeleton],
    k: int,
) -> list[Derivation]:
    """Order trees. A word is lifted if the chance that it should be is above the threshold."""
    derivations: list[Derivation] = [[] for _ in skeletons]
    # Only trees of one size share a batch. Padding would change the sums' rounding with the batch.
    by_size = sorted(range(len(skeletons)), key=lambda index: len(skeletons[index]))
    for size, group in groupby(by_size, key=lambda index: len(skeletons[index])):
        indexes = list(group) if size > 1 else []
        count = max(1, _BATCH_WORDS // size)
        for start in range(0, len(indexes), count):
            batch = [skeletons[index] for index in indexes[start : start + count]]
            encoded = _encode(network, vocabulary, batch)
            families = _families(batch, encoded.lifts, lift_threshold)
            for index, derivation in zip(
                indexes[start:], _decide(network, batch, families, encoded.vectors, k), strict=False
            ):
                derivations[index] = derivation
    return derivations


def _encode(network: Network, vocabulary: NDArray[np.uint32], batch: list[Skeleton]) -> _Encoded:
    words = describe(batch)
    features = look_up(vocabulary, words.keys)
    grid = np.arange(len(features)).reshape(len(batch), -1)
    runs = np.array_split(grid, -(-grid.shape[1] // _MAX_RUN), axis=1)
    pieces = [network.encode(encoder_inputs(features, words.heads, run)) for run in runs]
    vectors, lifts = (np.concatenate(arrays, axis=1) for arrays in zip(*pieces, strict=True))
    return _Encoded(vectors.reshape(grid.size, -1), lifts)


def _families(batch: list[Skeleton], lifts: Floats, threshold: float) -> list[list[Family]]:
    chosen: list[dict[int, int]] = [{} for _ in batch]
    if len(batch[0]) <= _MAX_RUN:
        for tree, node in np.argwhere(1 - np.exp(lifts[:, :, 0]) > threshold).tolist():
            heads = batch[tree].heads
            above = heads[node]
            for _ in range(1 + int(lifts[tree, node, 1:].argmax())):
                if above > 0:
                    above = chosen[tree][node] = heads[above]
    families = [families_of(skeleton, lifted) for skeleton, lifted in zip(batch, chosen, strict=True)]
    for tree, lifted in enumerate(chosen):
        # Rings know only their own head's hints.
        if lifted and any(len(family.members) > _MAX_FAMILY for family in families[tree]):
            families[tree] = families_of(batch[tree], {})
    return families


def _decide(
    network: Network, batch: list[Skeleton], families: list[list[Family]], vectors: Floats, k: int
) -> list[Derivation]:
    trees, parts = [], []
    for tree, skeleton in enumerate(batch):
        for family in families[tree]:
            wide = len(family.members) > _MAX_FAMILY
            for part in rings(skeleton, family, _RING) if wide else (family,):
                trees.append(tree)
                parts.append(part)
    packed = pack(parts, [tree * len(batch[0]) for tree in trees])
    pair_scores = network.score(vectors, packed.pairs)
    orders, scores = best_orders(pair_scores, packed.starts, packed.before, BEAM_WIDTH, k)
    members = np.array([member for part in parts for member in part.members])
    firsts = np.repeat(packed.starts[:-1], np.diff(packed.starts))
    spoken, starts = members[firsts + orders.T].tolist(), packed.starts.tolist()
    derivations: list[Derivation] = [[] for _ in batch]
    for part, (tree, ranked) in enumerate(zip(trees, scores.tolist(), strict=True)):
        options = [
            Option(tuple(spoken[rank][starts[part] : starts[part + 1]]), score)
            for rank, score in enumerate(ranked)
            if score > -np.inf
        ]
        head, derivation = parts[part].members[0], derivations[tree]
        if derivation and derivation[-1].head == head:
            inner = derivation.pop().options[0]
            options = [_around(inner, ring, head) for ring in options]
        derivation.append(Decision(head, tuple(options)))
    return derivations


def _around(inner: Option, ring: Option, head: int) -> Option:
    place = ring.order.index(head)
    order = ring.order[:place] + inner.order + ring.order[place + 1 :]
    return Option(order, inner.score + ring.score)
