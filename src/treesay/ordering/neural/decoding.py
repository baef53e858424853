"""From a network's scores to derivations. Training scores its dev set through this too."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from treesay.encoding import MAX_RUN, Floats, Inputs, batches, encode
from treesay.ordering.derivation import Decision, Derivation, Option
from treesay.ordering.neural.families import Family, families_of, pack, rings
from treesay.ordering.neural.lattice import best_orders
from treesay.trees.skeleton import Skeleton

# A word is lifted past at most this many heads.
MAX_LIFT = 4
# No family of ten members has more sets of one size than this, so for those the search is exact.
BEAM_WIDTH = 256
# A wider family is ordered in rings of so many, since the work is quadratic in its size.
_MAX_FAMILY = 40
_RING = 7


class Network(Protocol):
    """The two halves of the ordering network."""

    def encode(self, inputs: Inputs) -> Sequence[Floats]:
        """A vector for each word, and its log probability of being lifted 0, 1, 2… steps."""
        ...

    def score(self, vectors: Floats, pairs: Inputs) -> Floats:
        """The scores of each pair."""
        ...


def derive(
    network: Network,
    vocabulary: NDArray[np.uint32],
    lift_threshold: float,
    skeletons: Sequence[Skeleton],
    k: int,
) -> list[Derivation]:
    """Order trees. A word is lifted if the chance that it should be is above the threshold."""
    derivations: list[Derivation] = [[] for _ in skeletons]
    for indexes in batches(skeletons, smallest=2):
        batch = [skeletons[index] for index in indexes]
        vectors, lifts = encode(network.encode, vocabulary, batch)
        families = _families(batch, lifts, lift_threshold)
        decided = _decide(network, batch, families, vectors.reshape(-1, vectors.shape[2]), k)
        for index, derivation in zip(indexes, decided, strict=True):
            derivations[index] = derivation
    return derivations


def _families(batch: list[Skeleton], lifts: Floats, threshold: float) -> list[list[Family]]:
    chosen: list[dict[int, int]] = [{} for _ in batch]
    if len(batch[0]) <= MAX_RUN:
        for tree, node in np.argwhere(1 - np.exp(lifts[:, :, 0]) > threshold).tolist():
            heads = batch[tree].heads
            above = heads[node]
            for _ in range(1 + int(lifts[tree, node, 1:].argmax())):
                if above > 0:
                    above = chosen[tree][node] = heads[above]
    families = [
        families_of(skeleton, lifted) for skeleton, lifted in zip(batch, chosen, strict=True)
    ]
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
    for number, (tree, ranked) in enumerate(zip(trees, scores.tolist(), strict=True)):
        options = [
            Option(tuple(spoken[rank][starts[number] : starts[number + 1]]), score)
            for rank, score in enumerate(ranked)
            if score > -np.inf
        ]
        head, derivation = parts[number].members[0], derivations[tree]
        if derivation and derivation[-1].head == head:
            inner = derivation.pop().options[0]
            options = [_around(inner, ring, head) for ring in options]
        derivation.append(Decision(head, tuple(options)))
    return derivations


def _around(inner: Option, ring: Option, head: int) -> Option:
    place = ring.order.index(head)
    order = ring.order[:place] + inner.order + ring.order[place + 1 :]
    return Option(order, inner.score + ring.score)
