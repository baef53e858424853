"""The 2019 system's patterns: a head with all its dependents, by UPOS alone."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from treesay.modelfile import Part
from treesay.ordering.grammar.odds import Order
from treesay.ordering.grammar.trie import unpack


class Wholes:
    """The orders in which whole families were seen."""

    def __init__(self, part: Part) -> None:
        sizes, symbols, counts = (
            unpack(part, f"whole_{name}").tolist() for name in ("sizes", "symbols", "counts")
        )
        part.check(len(sizes) == len(counts) and sum(sizes) == len(symbols), "whole patterns")
        self._seen: dict[Order, list[tuple[list[int], int]]] = {}
        for (start, end), count in zip(pairwise([0, *accumulate(sizes)]), counts, strict=True):
            spoken = symbols[start:end]
            self._seen.setdefault(tuple(sorted(spoken)), []).append((spoken, count))

    def orders(self, symbols: Sequence[int]) -> dict[Order, int]:
        """The orders of a family's members, with their counts. Like members keep their order."""
        members = sorted(range(len(symbols)), key=symbols.__getitem__)
        orders = {}
        for spoken, count in self._seen.get(tuple(sorted(symbols)), ()):
            places = sorted(range(len(spoken)), key=spoken.__getitem__)
            orders[tuple(m for _, m in sorted(zip(places, members, strict=True)))] = count
        return orders
