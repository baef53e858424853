"""Keeping a tree's order while finding places for the words that were added to it."""

from collections.abc import Sequence

from treesay.trees.skeleton import Skeleton

# A word's place. A kept word's is (row, 0); a new word's sorts just beside a neighbour's.
Place = tuple[int, ...]


def merge_orders(skeleton: Skeleton, added: frozenset[int], proposed: Sequence[int]) -> list[int]:
    """The nodes in row order, but for the `added` rows, which go where an engine `proposed`.

    A new phrase goes next to the sibling that the engine puts between it and its head, or else next
    to the head. So it never splits a phrase that was there.
    """
    rank = {node: place for place, node in enumerate(proposed)}
    places = {node: (row, 0) for node, row in enumerate(skeleton.rows) if row not in added}
    placer = _Placer(skeleton, rank, dict(places))
    for head in reversed(range(len(skeleton))):  # Dependents come before their heads.
        placer.settle(head)
    return sorted(range(len(skeleton)), key=placer.places.__getitem__)


class _Placer:
    def __init__(self, skeleton: Skeleton, rank: dict[int, int], places: dict[int, Place]) -> None:
        self._dependents = skeleton.dependents
        self._rank = rank
        self.places = places
        # The first and last place of each settled phrase.
        self._spans: dict[int, tuple[Place, Place]] = {}

    def settle(self, head: int) -> None:
        """Place a head and all below it, unless all of it is new and must wait for a higher one."""
        dependents = sorted(self._dependents[head], key=self._rank.__getitem__)
        before = [node for node in dependents if self._rank[node] < self._rank[head]]
        after = dependents[len(before) :]
        if head not in self.places:
            if settled := [node for node in before if node in self._spans]:
                self._put([head], self._spans[settled[-1]][1], 1)
            elif settled := [node for node in after if node in self._spans]:
                self._put([head], self._spans[settled[0]][0], -1)
            else:
                return
        ends = [self._grow(head, before[::-1], -1), self._grow(head, after, 1)]
        ends += [end for node in dependents for end in self._spans.get(node, ())]
        self._spans[head] = min(ends), max(ends)

    def _grow(self, head: int, outwards: list[int], side: int) -> Place:
        """Place the new phrases on one side of a head, and return that side's outermost place."""
        edge = self.places[head]
        waiting: list[int] = []
        for node in outwards:
            if node in self._spans:
                edge = (min if side < 0 else max)(
                    self._put(waiting, edge, side), *self._spans[node]
                )
                waiting = []
            else:
                waiting += self._phrase(node)
        return self._put(waiting, edge, side)

    def _phrase(self, top: int) -> list[int]:
        nodes = [top]
        for node in nodes:
            nodes.extend(self._dependents[node])
        return nodes

    def _put(self, nodes: list[int], beside: Place, side: int) -> Place:
        """Put nodes to one side of a place, and return the outermost place."""
        places = [(*beside[:-1], side, self._rank[node], 0) for node in nodes]
        self.places.update(zip(nodes, places, strict=True))
        return (min if side < 0 else max)(places, default=beside)
