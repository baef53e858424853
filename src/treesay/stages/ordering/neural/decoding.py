"""From a network's scores to derivations. Training scores its dev set through this too."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from treesay.stages.derivation import Decision, Derivation, Option
from treesay.stages.network.running import MAX_RUN, Floats, Inputs, encode
from treesay.stages.ordering.neural.families import Family, families_of, pack, rings
from treesay.stages.ordering.neural.lattice import NEXT_LEFT, Ints, best_orders
from treesay.stages.ordering.neural.seams import NO_SEAMS, Seams, edges_of, link_bonuses, word_keys
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton

# A word is lifted past at most this many heads.
MAX_LIFT = 4
# No family of ten members has more sets of one size than this, so for those the search is exact.
BEAM_WIDTH = 256
# A wider family is ordered in rings of so many, since the work is quadratic in its size.
_MAX_FAMILY = 40
_RING = 7
# A family gets a second look if its best order is less likely than this.
_SURE = 0.8


class Network(Protocol):
    """The two halves of the ordering network."""

    def encode(self, inputs: Inputs) -> Sequence[Floats]:
        """A vector for each word, and its log probability of being lifted 0, 1, 2… steps."""
        ...

    def score(self, vectors: Floats, pairs: Inputs) -> Floats:
        """The scores of each pair."""
        ...


class _Scored(NamedTuple):
    """Families as the search takes them."""

    pairs: Floats
    starts: Ints
    before: Ints


def derive(
    network: Network,
    vocabulary: NDArray[np.uint32],
    lift_threshold: float,
    trees: Batch,
    k: int,
    seams: Seams = NO_SEAMS,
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
        sizes = np.array([len(part.members) for part in parts])
        scored = _Scored(np.concatenate(pair_scores), _starts(sizes), np.concatenate(before))
        members = np.array([member for part in parts for member in part.members])
        orders, scores = best_orders(*scored, BEAM_WIDTH, k)
        if len(seams.keys):
            words = members + trees.starts[owners].repeat(sizes)
            _reconsider(scored, orders, scores, trees, words, seams)
        ranked = _options(members, scored.starts, orders, scores)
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


def _starts(sizes: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(sizes)])


def _reconsider(
    scored: _Scored,
    orders: Ints,
    scores: NDArray[np.float64],
    trees: Batch,
    words: Ints,
    seams: Seams,
) -> None:
    """Order the doubtful families again, in place, knowing which words would meet in them."""
    doubtful, sizes = scores[:, 0] < np.log(_SURE), np.diff(scored.starts)
    if not doubtful.any():
        return
    spoken = scored.starts[:-1].repeat(sizes) + orders[:, 0]
    members, starts = np.flatnonzero(doubtful.repeat(sizes)), _starts(sizes[doubtful])
    edges = edges_of(words, scored.starts, spoken, len(trees.heads)).take(members)
    pairs = scored.pairs[doubtful.repeat(sizes * (sizes - 1))]
    pairs[:, NEXT_LEFT:] += link_bonuses(seams, word_keys(trees), edges, starts)[:, None]
    again = best_orders(pairs, starts, scored.before[members], BEAM_WIDTH, orders.shape[1])
    orders[members], scores[doubtful] = again


def _options(
    members: Ints, starts: Ints, orders: Ints, scores: NDArray[np.float64]
) -> Iterator[tuple[Option, ...]]:
    sizes, k = np.diff(starts), orders.shape[1]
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
