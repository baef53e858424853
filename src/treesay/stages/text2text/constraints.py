"""Which subwords may come next, if each word is to be said once and each hint obeyed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treesay.stages.ordering.sentences import next_nodes
from treesay.trees.skeleton import Skeleton

Subwords = tuple[int, ...]
# Like words multiply the parses. Each can be finished, so it is safe to forget all but these.
_MOST_PARSES = 32


class Parse(NamedTuple):
    """Which nodes the subwords so far may stand for, and what is left to write of the last."""

    order: tuple[int, ...]
    rest: Subwords


# After "the", it is still open which of a tree's articles that was.
Parses = tuple[Parse, ...]
START: Parses = (Parse((), ()),)


class Constraints:
    """The rules for one tree. `spellings` has the ways to write each node, none of them empty."""

    def __init__(self, skeleton: Skeleton, spellings: Sequence[Sequence[Subwords]], end: int):
        self._skeleton, self._spellings, self._end = skeleton, spellings, end

    def moves(self, parses: Parses, _: object = None) -> Iterator[tuple[int, Parses]]:
        following: dict[int, dict[Parse, None]] = defaultdict(dict)
        for order, rest in parses:
            if rest:
                following[rest[0]][Parse(order, rest[1:])] = None
            elif len(order) == len(self._skeleton):
                # No longer a parse of anything that could go on.
                following[self._end][Parse(order, (self._end,))] = None
            else:
                for node in next_nodes(self._skeleton, order):
                    for spelling in self._spellings[node]:
                        following[spelling[0]][Parse((*order, node), spelling[1:])] = None
        return ((token, tuple(own)[:_MOST_PARSES]) for token, own in following.items())
