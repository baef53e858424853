"""The search over a family's orders, for many families at once.

An order's score is a sum over pairs of members. A small family's orders are scored by one matrix
product. For a larger one, what speaking a member adds depends only on the set already spoken and on
the last of them, so a lattice with a state for each such set holds every order. Where more than
`width` sets have the same size, only the most promising are kept, which makes it a beam.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from math import factorial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# The scores of a pair (a, b), which count when a is spoken before b: always; when both are on that
# side of the head; and when b comes straight after a, on that side. The head is member 0.
PRECEDES, BOTH_LEFT, BOTH_RIGHT, NEXT_LEFT, NEXT_RIGHT = range(5)
PAIR_SCORES = 5

_LISTED = 6
# Larger families share a lattice with others up to one of these sizes, for fewer and fuller steps.
_SHARED = (8, 11, 16, 64)
_KINDS = np.array([n if n <= _LISTED else min(m for m in _SHARED if m >= n) for n in range(64)])
# Scores are rounded to multiples of this, so that their sums do not depend on the order of adding,
# and with it on the batch.
_GRAIN = 2.0**-16
# The score of an order that breaks a hint. Any below `_RULED_OUT` is one.
_BROKEN, _RULED_OUT = -(2.0**28), -(2.0**27)
# No trained score comes near this, and its exp squared is still a number.
_STEEPEST = 300.0
# So many numbers are worked on at once.
_CHUNK = 200_000


def best_orders(
    pair_scores: NDArray[np.float32], starts: Ints, before: Ints, width: int, k: int
) -> tuple[Ints, Floats]:
    """Each family's `k` best orders, a column for each, and their log probabilities.

    A family with fewer orders has -inf for the rest. With a `width` of 0, one that needs the
    lattice gets a mere guess, which may break a hint, and has -inf too.
    """
    sizes = starts[1:] - starts[:-1]
    firsts = (sizes * (sizes - 1)).cumsum() - sizes * (sizes - 1)
    rounded = np.rint(pair_scores.astype(np.float64) / _GRAIN) * _GRAIN
    orders, scores = np.zeros((len(before), k), np.int64), np.full((len(sizes), k), -np.inf)
    for size, families in _groups(sizes):
        members = starts[families, None] + np.arange(size)
        if size <= _LISTED:
            pairs = rounded[firsts[families, None] + np.arange(size * (size - 1))]
            found, chances = _by_listing(pairs, before[members], k)
            orders[members, : chances.shape[1]] = found.transpose(0, 2, 1)
        else:
            # A smaller family is filled up with members that score nothing, and must come last.
            is_own = np.arange(size) < sizes[families, None]
            table = _squares(rounded, firsts[families], is_own)
            demands = np.where(is_own, before.take(members, mode="clip"), _bits(size) - 1)
            found, chances = (
                _by_lattice(table, demands, width, k) if width else _guess(table, demands)
            )
            orders[members[is_own], : chances.shape[1]] = found.transpose(0, 2, 1)[is_own]
        scores[families, : chances.shape[1]] = chances
    scores[scores < _RULED_OUT] = -np.inf
    return orders, np.minimum(scores, 0.0)


def _groups(sizes: Ints) -> Iterator[tuple[int, Ints]]:
    """Families that are searched together, with the size of the largest."""
    kinds = _KINDS[sizes]
    for kind in set(kinds.tolist()):
        alike = (kinds == kind).nonzero()[0]
        size = int(sizes[alike].max())
        step = max(1, _CHUNK // (factorial(size) if size <= _LISTED else size**3))
        yield from ((size, alike[start : start + step]) for start in range(0, len(alike), step))


def _squares(pairs: Floats, firsts: Ints, is_own: NDArray[np.bool_]) -> Floats:
    """Some families' pair scores, by family, first member and second member."""
    is_pair = is_own[:, :, None] & is_own[:, None] & ~np.eye(is_own.shape[1], dtype=np.bool_)
    counts = is_pair.sum(axis=(1, 2))
    rows = (firsts - counts.cumsum() + counts).repeat(counts)
    table = np.zeros((*is_pair.shape, PAIR_SCORES))
    table[is_pair] = pairs[rows + np.arange(len(rows))]
    return table


def _guess(pairs: Floats, before: Ints) -> tuple[Ints, Floats]:
    """The members by how many others they would rather follow."""
    wishes = pairs[..., PRECEDES] + (pairs[..., BOTH_LEFT] + pairs[..., BOTH_RIGHT]) / 2
    wishes += _BROKEN * (before[:, :, None] & _bits(before.shape[1]) > 0)
    follows = (wishes < wishes.transpose(0, 2, 1)).sum(axis=2)
    return follows.argsort(axis=1, kind="stable")[:, None], np.full((len(pairs), 1), -np.inf)


def _bits(size: int) -> Ints:
    return 1 << np.arange(size)


class _Listing(NamedTuple):
    """Every order of so many members, the pair scores that each counts, and the pairs' members."""

    orders: Ints
    counted: Floats
    first: Ints
    second: Ints


@cache
def _listing(size: int) -> _Listing:
    orders = np.array(list(permutations(range(size))))
    places = orders.argsort(axis=1)
    first, second = np.nonzero(~np.eye(size, dtype=np.bool_))
    counted = counted_scores(places[:, first], places[:, second], places[:, :1])
    counted = counted.reshape(len(orders), -1).T
    return _Listing(orders, np.ascontiguousarray(counted, np.float64), first, second)


def counted_scores(a: Ints, b: Ints, head: Ints) -> NDArray[np.bool_]:
    """Which of a pair's scores count, given the places of its two members and of the head."""
    kinds = [a < b, (a < b) & (b <= head), (a < b) & (a >= head)]
    kinds += [(a + 1 == b) & (a < head), (a + 1 == b) & (a >= head)]
    return np.stack(kinds, axis=-1)


def _by_listing(pairs: Floats, before: Ints, k: int) -> tuple[Ints, Floats]:
    orders, counted, first, second = _listing(before.shape[1])
    pairs[:, :, PRECEDES] += _BROKEN * (before[:, first] >> second & 1)
    totals = pairs.reshape(len(pairs), -1) @ counted
    top = _highest(totals, k)
    best = totals[np.arange(len(top))[:, None], top]
    weights = np.exp(np.maximum(totals - best[:, :1], -50.0))
    return orders[top], best - best[:, :1] - np.log(weights.sum(axis=1, keepdims=True))


def _highest(values: Floats, count: int) -> Ints:
    """In each row, the places of the `count` highest values; of equal ones, the earlier."""
    if count == 1:
        return np.asarray(values.argmax(axis=1)[:, None])
    return np.argsort(-values, axis=1, kind="stable")[:, :count]


class _Layer(NamedTuple):
    """The states whose sets have one size, each a column. The rows are for members."""

    families: Ints
    spoken: Ints
    # By the member spoken last: the best score, the summed weights of all ways as a multiple of the
    # state's best one's, and the state of the layer before.
    best: Floats
    mass: Floats
    origins: Ints
    # By side of the head, and the member spoken next: what that adds, whichever was last.
    gains: Floats


class _Tables(NamedTuple):
    """Columns for each family and member, so that a step takes what it needs in one look-up."""

    before: Ints
    # What speaking the member changes in the others' gains.
    changes: Floats
    # For each side too: its score with each member that may stand just before it, and the exp.
    links: Floats
    weights: Floats


def _by_lattice(pairs: Floats, before: Ints, width: int, k: int) -> tuple[Ints, Floats]:
    count, size = before.shape
    table = np.ascontiguousarray(pairs.transpose(3, 1, 0, 2))
    # This shifts all orders alike, and makes unfinished orders comparable in the beam.
    table[PRECEDES] -= np.maximum(table[PRECEDES], table[PRECEDES].T)
    ahead = np.stack([table[PRECEDES], table[PRECEDES] + table[BOTH_RIGHT]])
    ahead[0, 0] = ahead[1, 0]
    changes = -ahead
    changes[0] += table[BOTH_LEFT].T
    links = np.stack([table[NEXT_LEFT], table[NEXT_RIGHT]], axis=3).reshape(size, -1)
    weights = np.exp(np.clip(links, -_STEEPEST, _STEEPEST))
    tables = _Tables(before.T, changes.reshape(2, size, -1), links, weights)
    nothing = np.zeros((size, count))
    layers = [_Layer(np.arange(count), before[:, 0] * 0, nothing, nothing, before.T, ahead.sum(3))]
    for _ in range(size):
        layers.append(_next_layer(layers[-1], tables, width))
    return _trace_back(layers[1:], links.T.reshape(count, size, 2, size), k)


def _next_layer(layer: _Layer, tables: _Tables, width: int) -> _Layer:
    size = len(tables.before)
    bits, unspoken = 1 << np.arange(size)[:, None], ~layer.spoken
    members, states = np.nonzero((tables.before[:, layer.families] | bits) & unspoken == bits)
    families, spoken = layer.families[states], layer.spoken[states]
    columns, sides = families * size + members, spoken & 1
    gains = layer.gains[sides, members, states]
    best, total = gains, gains
    if layer.spoken[0]:
        links = 2 * columns + sides
        best = gains + (layer.best.take(states, 1) + tables.links.take(links, 1)).max(axis=0)
        mass = (layer.mass.take(states, 1) * tables.weights.take(links, 1)).sum(axis=0)
        total = gains + layer.best.max(axis=0)[states] + np.log(mass)
    keys, steps, targets = np.unique(
        families << size | spoken | 1 << members, return_index=True, return_inverse=True
    )
    bests, masses = np.full((size, len(keys)), _BROKEN), np.zeros((size, len(keys)))
    origins = np.zeros(bests.shape, np.int64)
    bests[members, targets], origins[members, targets] = best, states
    tops = bests.max(axis=0)
    masses[members, targets] = np.exp(np.clip(total - tops[targets], -_STEEPEST, _STEEPEST))
    kept = _most_promising(keys >> size, tops, width)
    keys, steps = keys[kept], steps[kept]
    gains = layer.gains.take(states[steps], 2) + tables.changes.take(columns[steps], 2)
    sets = keys & (1 << size) - 1
    return _Layer(keys >> size, sets, bests[:, kept], masses[:, kept], origins[:, kept], gains)


def _most_promising(families: Ints, scores: Floats, width: int) -> Ints | slice:
    if len(families) <= width or np.bincount(families).max() <= width:
        return slice(None)
    ranks = np.arange(len(families)) - np.searchsorted(families, families)
    return np.sort(np.lexsort((-scores, families))[ranks < width])


def _trace_back(layers: list[_Layer], links: Floats, k: int) -> tuple[Ints, Floats]:
    """Each ending is rated by its best beginning, so k endings are enough for the k best orders."""
    size, count = layers[-1].best.shape
    rows = np.arange(count)[:, None]
    states, losses, paths = rows, np.zeros((count, 1)), np.zeros((count, 1, 0), np.int64)
    for layer in reversed(layers):
        ratings = layer.best.T[states]
        if paths.shape[2]:
            ratings = ratings + links[rows, paths[:, :, 0], layer.spoken[states] & 1]
        ratings = ratings - ratings.max(axis=2, keepdims=True) + losses[:, :, None]
        path, member = np.divmod(_highest(ratings.reshape(count, -1), k), size)
        losses = ratings[rows, path, member]
        paths = np.concatenate([member[:, :, None], paths[rows, path]], axis=2)
        states = layer.origins[member, states[rows, path]]
    return paths, losses - np.log(layers[-1].mass.sum(axis=0))[:, None]
