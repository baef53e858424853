"""From a network's scores to derivations. Training scores its dev set through this too."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from treesay.stages.derivation import Again, Decision, Derivation, Option
from treesay.stages.network.running import MAX_RUN, Floats, Inputs, encode
from treesay.stages.ordering.neural.families import (
    Family,
    families_of,
    pack,
    pairs_within,
    rings,
    true_lifts,
)
from treesay.stages.ordering.neural.lattice import NEXT_LEFT, Ints, best_orders, counted_scores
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


class _Searched(NamedTuple):
    """A batch's families, each with its tree, and their best orders."""

    families: list[Family]
    owners: list[int]
    members: Ints
    scored: _Scored
    orders: Ints
    scores: NDArray[np.float64]


# For some trees of one size, by their numbers and the network's odds of lifting, the lifts to make.
_Lifting = Callable[[Sequence[int], Floats], list[dict[int, int]]]


def derive(
    network: Network,
    vocabulary: NDArray[np.uint32],
    lift_threshold: float,
    trees: Batch,
    k: int,
    seams: Seams = NO_SEAMS,
) -> tuple[list[Derivation], Again]:
    """Order trees. A word is lifted if the chance that it should be is above the threshold."""
    lifting = partial(_likely_lifts, trees, lift_threshold)
    found = _search(network, vocabulary, trees, lifting, k, seams)

    def again(some: Sequence[int], k: int) -> list[Derivation]:
        return _derivations(found and _widened(found, some, k), some)

    return _derivations(found, range(len(trees))), again


def _derivations(found: _Searched | None, trees: Sequence[int]) -> list[Derivation]:
    derivations: dict[int, Derivation] = {tree: [] for tree in trees}
    if found:
        ranked = _options(found.members, found.scored.starts, found.orders, found.scores)
        for tree, part, options in zip(found.owners, found.families, ranked, strict=True):
            head, derivation = part.members[0], derivations[tree]
            if derivation and derivation[-1].head == head:
                inner = derivation.pop().options[0]
                options = tuple(_around(inner, ring, head) for ring in options)
            derivation.append(Decision(head, options))
    return list(derivations.values())


def _widened(found: _Searched, trees: Sequence[int], k: int) -> _Searched | None:
    """The families of some trees, searched anew by the scores that they have."""
    kept, sizes = np.isin(found.owners, trees), np.diff(found.scored.starts)
    if not kept.any():
        return None
    members, pairs = kept.repeat(sizes), kept.repeat(sizes * (sizes - 1))
    scored = _Scored(found.scored.pairs[pairs], _starts(sizes[kept]), found.scored.before[members])
    families, owners = list(compress(found.families, kept)), list(compress(found.owners, kept))
    return _Searched(
        families, owners, found.members[members], scored, *best_orders(*scored, BEAM_WIDTH, k)
    )


def likelihoods(
    network: Network,
    vocabulary: NDArray[np.uint32],
    lift_threshold: float,
    trees: Batch,
    seams: Seams,
) -> list[float]:
    """The log probability of each tree's row order. The lifts of `derive` cost nothing."""
    totals = np.zeros(len(trees))

    def lifting(alike: Sequence[int], odds: Floats) -> list[dict[int, int]]:
        true = [true_lifts(trees.skeletons[tree]) for tree in alike]
        likely = _likely_lifts(trees, lift_threshold, alike, odds)
        for tree, own, *lifts in zip(alike, odds, true, likely, strict=True):
            for node in {*lifts[0], *lifts[1]}:
                made, wanted = (lift_height(trees.skeletons[tree], node, one) for one in lifts)
                totals[tree] += min(own[node, made] - own[node, wanted], 0.0)
        return true

    if found := _search(network, vocabulary, trees, lifting, 1, seams):
        starts = found.scored.starts
        sizes = np.diff(starts)
        rows = np.concatenate([skeleton.rows for skeleton in trees.skeletons])
        rows = rows[found.members + trees.starts[found.owners].repeat(sizes)]
        true = np.lexsort((rows, np.arange(len(sizes)).repeat(sizes)))
        best = starts[:-1].repeat(sizes) + found.orders[:, 0]
        losses = _summed(found.scored, best) - _summed(found.scored, true)
        np.add.at(totals, found.owners, np.minimum(found.scores[:, 0] - losses, 0.0))
    return list(map(float, totals))


def _summed(scored: _Scored, spoken: Ints) -> NDArray[np.float64]:
    """Each family's score in an order, which lists the places of all families' members."""
    places, sizes = np.argsort(spoken), np.diff(scored.starts)
    first, second = pairs_within(scored.starts, sizes)
    families = np.arange(len(sizes)).repeat(sizes)[first]
    counted = counted_scores(places[first], places[second], places[scored.starts[families]])
    return np.bincount(families, (scored.pairs * counted).sum(axis=1)).astype(np.float64)


def _search(
    network: Network,
    vocabulary: NDArray[np.uint32],
    trees: Batch,
    lifting: _Lifting,
    k: int,
    seams: Seams,
) -> _Searched | None:
    owners: list[int] = []
    parts: list[Family] = []
    pair_scores, before = [], []
    for alike, (vectors, odds) in encode(network.encode, vocabulary, trees, smallest=2):
        found = [
            (tree, part)
            for tree, lifts in enumerate(lifting(alike, odds))
            for part in _parts(trees.skeletons[alike[tree]], lifts)
        ]
        owners += [alike[tree] for tree, _ in found]
        parts += (own := [part for _, part in found])
        packed = pack(own, [tree * vectors.shape[1] for tree, _ in found])
        pair_scores.append(network.score(vectors.reshape(-1, vectors.shape[2]), packed.pairs))
        before.append(packed.before)
    if not parts:
        return None
    sizes = np.array([len(part.members) for part in parts])
    scored = _Scored(np.concatenate(pair_scores), _starts(sizes), np.concatenate(before))
    members = np.array([member for part in parts for member in part.members])
    # A wide family is nearly always doubtful, so the seams would have it searched twice.
    orders, scores = best_orders(*scored, 0 if len(seams.keys) else BEAM_WIDTH, k)
    if len(seams.keys):
        words = members + trees.starts[owners].repeat(sizes)
        _reconsider(scored, orders, scores, trees, words, seams)
    return _Searched(parts, owners, members, scored, orders, scores)


def _likely_lifts(
    trees: Batch, threshold: float, alike: Sequence[int], odds: Floats
) -> list[dict[int, int]]:
    chosen: list[dict[int, int]] = [{} for _ in alike]
    if trees.sizes[alike[0]] <= MAX_RUN:
        for tree, node in np.argwhere(1 - np.exp(odds[:, :, 0]) > threshold).tolist():
            heads = trees.skeletons[alike[tree]].heads
            above = heads[node]
            for _ in range(1 + int(odds[tree, node, 1:].argmax())):
                if above > 0:
                    above = chosen[tree][node] = heads[above]
    return chosen


def lift_height(skeleton: Skeleton, node: int, lifts: Mapping[int, int]) -> int:
    """Past how many heads a word is lifted, as far as the network counts."""
    head, height = skeleton.heads[node], 0
    while head != lifts.get(node, head) and height < MAX_LIFT:
        head, height = skeleton.heads[head], height + 1
    return height


def _parts(skeleton: Skeleton, lifts: Mapping[int, int]) -> list[Family]:
    """A tree's families, with the widest cut into rings, which know only their own head's hints."""
    families = families_of(skeleton, lifts)
    if all(len(family.members) <= _MAX_FAMILY for family in families):
        return families
    return [
        part
        for family in families_of(skeleton, {})
        for part in (
            rings(skeleton, family, _RING) if len(family.members) > _MAX_FAMILY else (family,)
        )
    ]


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
    pairs = scored.pairs[own := doubtful.repeat(sizes * (sizes - 1))]
    pairs[:, NEXT_LEFT:] += link_bonuses(seams, word_keys(trees), edges, starts)[:, None]
    again = best_orders(pairs, starts, scored.before[members], BEAM_WIDTH, orders.shape[1])
    orders[members], scores[doubtful], scored.pairs[own] = *again, pairs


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
