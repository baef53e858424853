"""Families: a head with the words that are ordered around it, and what the hints demand of them.

A word whose arc crosses another is lifted: it joins the family of an ancestor of its head.
"""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.trees.skeleton import Skeleton

# A pair's kind is its members' roles, and whether either was lifted out of the other's phrase.
_HEAD, _DEPENDENT, _LIFTED = range(3)
PAIR_KINDS = 27


class Family(NamedTuple):
    """Nodes to be ordered, the head first."""

    members: list[int]
    # Pairs of members, of which the first must be spoken before the second.
    demands: list[tuple[int, int]]
    # For each lifted member, the member from whose phrase it came.
    hosts: dict[int, int]

    def among(self, members: list[int]) -> "Family":
        """Some of the members, with the demands that hold between those."""
        kept = set(members)
        demands = [pair for pair in self.demands if kept.issuperset(pair)]
        return Family(members, demands, {m: h for m, h in self.hosts.items() if {m, h} <= kept})


def hinted_pairs(skeleton: Skeleton, head: int, dependents: Sequence[int]) -> list[tuple[int, int]]:
    """The chain in which the hints put a head and some of its dependents."""
    nodes = skeleton.nodes
    chain = [(hint, node) for node in dependents if (hint := nodes[node].hint)]
    if len(chain) < 2:
        return [(node, head) if hint < 0 else (head, node) for hint, node in chain]
    return list(pairwise([node for _, node in sorted([*chain, (0, head)])]))


def families_of(skeleton: Skeleton, lifts: Mapping[int, int]) -> list[Family]:
    """A tree's families, with each word in `lifts` moved to the ancestor that it names.

    Hints outrank lifts: lifts that leave no way to obey the hints are not made.
    """
    if lifts:
        unhinted = {node: above for node, above in lifts.items() if not skeleton.nodes[node].hint}
        for tried in (lifts, unhinted):
            families = _lifted_families(skeleton, tried)
            if all(map(_can_be_ordered, families)):
                return families
    return [
        Family([head, *dependents], hinted_pairs(skeleton, head, dependents), {})
        for head, dependents in enumerate(skeleton.dependents)
        if dependents
    ]


def true_lifts(skeleton: Skeleton) -> dict[int, int]:
    """Lift words, shortest arc first, until no arcs cross. Gives each lifted word's new head."""
    heads, order = list(skeleton.heads), skeleton.row_order()
    while crossing := _crossing(heads, order, skeleton.rows):
        _, node = min(crossing)
        heads[node] = heads[heads[node]]
    return {node: head for node, head in enumerate(heads) if head != skeleton.heads[node]}


def _crossing(heads: list[int], order: list[int], places: list[int]) -> list[tuple[int, int]]:
    """The length and dependent of each arc that spans a word which is not below its head."""
    below = [1 << place for place in places]
    for node in range(len(order) - 1, 0, -1):
        below[heads[node]] |= below[node]
    arcs = []
    for node in range(1, len(order)):
        low, high = sorted((places[node], places[heads[node]]))
        if ((1 << high) - (1 << low)) & ~below[heads[node]]:
            arcs.append((high - low, node))
    return arcs


def _lifted_families(skeleton: Skeleton, lifts: Mapping[int, int]) -> list[Family]:
    heads = [lifts.get(node, head) for node, head in enumerate(skeleton.heads)]
    families = {head: Family([head], [], {}) for head in sorted(set(heads[1:]))}
    for node in range(1, len(heads)):
        families[heads[node]].members.append(node)
    for node, above in lifts.items():
        head, _, host = _meeting(heads, node, skeleton.heads[node])
        if head == above:
            families[above].hosts[node] = host
    for head, dependents in enumerate(skeleton.dependents):
        for first, second in hinted_pairs(skeleton, head, dependents):
            meeting, first, second = _meeting(heads, first, second)
            families[meeting].demands.append((first, second))
    return list(families.values())


def _meeting(heads: list[int], first: int, second: int) -> tuple[int, int, int]:
    """The head whose family decides two words' order, and the member that stands for each."""
    members, tops = [first, second], [first, second]
    while tops[0] != tops[1]:
        lower = int(tops[1] > tops[0])  # A head's number is below its dependents'.
        members[lower], tops[lower] = tops[lower], heads[tops[lower]]
    return tops[0], members[0], members[1]


def _can_be_ordered(family: Family) -> bool:
    if len(family.demands) < 2:
        return True
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for first, second in family.demands:
        sorter.add(second, first)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def rings(skeleton: Skeleton, family: Family, size: int) -> Iterator[Family]:
    """Cut a very wide family into rings around its head, innermost first, in the hints' order."""
    head, *dependents = family.members
    dependents.sort(key=lambda node: abs(skeleton.nodes[node].hint))
    for start in range(0, len(dependents), size):
        ring = dependents[start : start + size]
        yield Family([head, *ring], hinted_pairs(skeleton, head, ring), {})


class Packed(NamedTuple):
    """Many families as arrays, for the network and the search."""

    starts: NDArray[np.int64]
    # For each member, a bit for each member of its family that must come before it.
    before: NDArray[np.int64]
    # The scorer's inputs: a row for each ordered pair of different members, family by family.
    pairs: dict[str, NDArray[np.int64]]


def pack(families: Sequence[Family], offsets: Sequence[int]) -> Packed:
    """Pack families. `offsets` has, for each, the row of its tree's root among the vectors."""
    sizes = np.array([len(family.members) for family in families])
    starts = np.concatenate([[0], np.cumsum(sizes)])
    words = np.array([m for family in families for m in family.members]) + np.repeat(offsets, sizes)
    before, hosts = [0] * len(words), np.full(len(words), -1)
    for start, (members, demands, lifted) in zip(starts.tolist(), families, strict=False):
        for earlier, later in demands:
            before[start + members.index(later)] |= 1 << members.index(earlier)
        for member, host in lifted.items():
            hosts[start + members.index(member)] = start + members.index(host)
    roles = np.where(hosts < 0, _DEPENDENT, _LIFTED)
    roles[starts[:-1]] = _HEAD
    # A word has one vector as a dependent and, after it, one as a head.
    vectors = 2 * words + (roles == _HEAD)
    first, second = pairs_within(starts, sizes)
    kinds = 3 * roles[first] + roles[second]
    kinds += 9 * (hosts[first] == second) + 18 * (
        (hosts[second] == first) & (hosts[first] != second)
    )
    pairs = {"first": vectors[first], "second": vectors[second], "kinds": kinds}
    return Packed(starts, np.array(before, np.int64), pairs)


def pairs_within(
    starts: NDArray[np.int64], sizes: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The places of the first and the second member in each ordered pair of each family."""
    partners = np.repeat(sizes - 1, sizes)
    first = np.repeat(np.arange(starts[-1]), partners)
    turn = np.arange(len(first)) - (np.cumsum(partners) - partners)[first]
    second = np.repeat(starts[:-1], sizes)[first] + turn
    return first, second + (second >= first)
