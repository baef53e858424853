"""How counted patterns are stored: a trie in flat arrays.

A path from the root names a head and then up to four dependents, by falling symbol number. Each
node holds the orders in which its pattern was seen, with their counts.
"""

from bisect import bisect_left
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part

MAX_DEPENDENTS = 4

Numbers = NDArray[np.int64]


class Trie:
    """Nodes are numbered breadth first. Node 0 is the root, and siblings rise by symbol."""

    def __init__(self, *arrays: NDArray[np.uint32]) -> None:
        # Node n has the children first_child[n]:first_child[n + 1], and its orders likewise.
        self.symbols, self.first_child, self.first_order, self.orders, self.counts = arrays
        # Single numbers come out of these far faster.
        self._symbols, self._children, self._spans, self._orders, self._counts = (
            array.data for array in arrays
        )

    def child(self, node: int, symbol: int) -> int:
        """The node below `node` for a symbol, or -1. Below -1 there is only -1."""
        if node < 0:
            return -1
        end = self._children[node + 1]
        child = bisect_left(self._symbols, symbol, self._children[node], end)
        return child if child < end and self._symbols[child] == symbol else -1

    def seen(self, node: int) -> list[tuple[int, int]]:
        """The number of each order in which a node's pattern was seen, and its count."""
        orders, counts = self._orders, self._counts
        return [(orders[n], counts[n]) for n in range(self._spans[node], self._spans[node + 1])]


def _spoken_orders() -> list[list[tuple[int, ...]]]:
    levels: list[list[tuple[int, ...]]] = [[(0,)]]
    for new in range(1, MAX_DEPENDENTS + 1):
        levels.append([(*o[:at], new, *o[at:]) for o in levels[-1] for at in range(new + 1)])
    return levels


# SPOKEN[dependents][order]: a pattern's members as spoken, numbered along the path (the head is 0).
# An order's number lists, in mixed radix, how many earlier members precede each dependent.
SPOKEN = _spoken_orders()


def level_starts(trie: Trie) -> list[int]:
    """Where the heads start, the patterns with one dependent, and so on; lastly where they end."""
    starts = [1]
    for _ in range(MAX_DEPENDENTS + 1):
        starts.append(int(trie.first_child[starts[-1]]))
    return starts


def pack(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """Split numbers into planes of bytes, which compress far better, and drop the empty planes."""
    planes = max(1, (int(numbers.max(initial=0)).bit_length() + 7) // 8)
    return numbers.astype("<u4").view(np.uint8).reshape(-1, 4).T[:planes].copy()


def unpack(part: Part, name: str) -> NDArray[np.uint32]:
    planes = part.array(name, np.uint8, ndim=2)
    part.check(1 <= len(planes) <= 4, name)
    numbers: NDArray[np.uint32] = planes[-1].astype(np.uint32)
    for plane in planes[-2::-1]:
        numbers <<= 8
        numbers |= plane
    return numbers


def load_trie(part: Part, symbol_count: int) -> Trie:
    """Read a trie, and check every number that will be used as an index."""
    symbols, orders, counts = (unpack(part, name) for name in ("symbols", "orders", "counts"))
    part.check(len(symbols) and symbols.max() < symbol_count, "symbols")
    part.check(len(counts) == len(orders) and counts.all(), "counts")
    first_child = _offsets(part, "branches", len(symbols), 1, len(symbols))
    first_order = _offsets(part, "spreads", len(symbols), 0, len(orders))
    trie = Trie(symbols, first_child, first_order, orders, counts)
    starts = level_starts(trie)
    part.check(starts[-1] == len(symbols), "branches")
    for size in range(1, len(starts)):
        level = orders[first_order[starts[size - 1]] : first_order[starts[size]]]
        part.check(level.max(initial=0) < factorial(size), "orders")
    return trie


def _offsets(part: Part, name: str, count: int, start: int, end: int) -> NDArray[np.uint32]:
    sizes = unpack(part, name)
    part.check(len(sizes) == count and start + int(sizes.sum(dtype=np.int64)) == end, name)
    offsets = np.full(count + 1, start, np.uint32)
    offsets[1:] += np.cumsum(sizes, dtype=np.uint32)
    return offsets
