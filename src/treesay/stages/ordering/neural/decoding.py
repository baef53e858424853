"""From a network's scores to derivations. Training scores its dev set through this too."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from treesay.batch.derivation import Decision, Derivation, Option
from treesay.batch.trees import Batch
from treesay.stages.network.running import MAX_RUN, Floats, Inputs, encode
from treesay.stages.ordering.neural.families import Family, families_of, pack, rings
from treesay.stages.ordering.neural.lattice import best_orders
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
    network: Network, vocabulary: NDArray[np.uint32], lift_threshold: float, trees: Batch, k: int
) -> list[Derivation]:
    """Order trees. A word is lifted if the chance that it should be is above the threshold."""
    owners: list[int] = []
    parts: list[Family] = []
    pair_scores, before = [], []
    for alike, (vectors, lifts) in encode(network.encode, vocabulary, trees, smallest=2):
        skeletons = [trees.skeletons[tree] for tree in alike]
        found = [
            (tree, part)
            for tree, families in enumerate(_families(skeletons, lifts, lift_threshold))
            for family in families
            for part in (
                rings(skeletons[tree], family, _RING)
                if len(family.members) > _MAX_FAMILY
                else (family,)
            )
        ]
        owners += [alike[tree] for tree, _ in found]
        parts += (own := [part for _, part in found])
        packed = pack(own, [tree * vectors.shape[1] for tree, _ in found])
        pair_scores.append(network.score(vectors.reshape(-1, vectors.shape[2]), packed.pairs))
        before.append(packed.before)
    derivations: list[Derivation] = [[] for _ in range(len(trees))]
    if parts:
        ranked = _options(parts, np.concatenate(pair_scores), np.concatenate(before), k)
        for tree, part, options in zip(owners, parts, ranked, strict=True):
            head, derivation = part.members[0], derivations[tree]
            if derivation and derivation[-1].head == head:
                inner = derivation.pop().options[0]
                options = tuple(_around(inner, ring, head) for ring in options)
            derivation.append(Decision(head, options))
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


def _options(
    families: list[Family], pair_scores: Floats, before: NDArray[np.int64], k: int
) -> Iterator[tuple[Option, ...]]:
    sizes = [len(family.members) for family in families]
    starts = np.cumsum([0, *sizes])
    orders, scores = best_orders(pair_scores, starts, before, BEAM_WIDTH, k)
    members = np.array([member for family in families for member in family.members])
    spans = list(map(slice, starts[:-1].tolist(), starts[1:].tolist()))
    ranks = [
        map(Option, map(tuple(spoken).__getitem__, spans), own)
        for spoken, own in zip(
            members[np.repeat(starts[:-1], sizes) + orders.T].tolist(),
            scores.T.tolist(),
            strict=True,
        )
    ]
    for options in zip(*ranks, strict=True):
        yield options if k == 1 else tuple(o for o in options if o.score > -np.inf)


def _around(inner: Option, ring: Option, head: int) -> Option:
    place = ring.order.index(head)
    order = ring.order[:place] + inner.order + ring.order[place + 1 :]
    return Option(order, inner.score + ring.score)
