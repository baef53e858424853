"""The 2019 system's patterns: a head with all its dependents, by UPOS alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from treesay.modelfile import Part
from treesay.stages.ordering.grammar.trie import unpack

Symbols = tuple[int, ...]


class Wholes:
    """The orders in which whole families were seen."""

    def __init__(self, part: Part) -> None:
        sizes, symbols, counts = (
            unpack(part, f"whole_{name}").tolist() for name in ("sizes", "symbols", "counts")
        )
        part.check(len(sizes) == len(counts) and sum(sizes) == len(symbols), "whole patterns")
        self._seen: defaultdict[Symbols, Counter[Symbols]] = defaultdict(Counter)
        for (start, end), count in zip(pairwise([0, *accumulate(sizes)]), counts, strict=True):
            spoken = tuple(symbols[start:end])
            self._seen[tuple(sorted(spoken))][spoken] = count

    def orders(self, symbols: Sequence[int]) -> Counter[Symbols]:
        """How often these symbols were spoken in each order."""
        return self._seen.get(tuple(sorted(symbols))) or Counter()
