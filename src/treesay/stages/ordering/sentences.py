"""For engines that write a sentence from left to right: what may come next, and the derivation."""

from collections.abc import Iterator, Sequence

import numpy as np

from treesay.stages.derivation import Decision, Option
from treesay.trees.skeleton import Skeleton


def next_nodes(skeleton: Skeleton, order: Sequence[int]) -> Iterator[int]:
    """The nodes that may follow an unfinished order. A phrase that is begun must be ended first."""
    spoken, head = set(order), order[-1] if order else 0
    while not _next_members(skeleton, head, spoken):
        head = skeleton.heads[head]
    phrases = [head]
    for head in phrases:
        for member in _next_members(skeleton, head, spoken):
            if member == head:
                yield head
            else:
                phrases.append(member)


def _next_members(skeleton: Skeleton, head: int, spoken: set[int]) -> list[int]:
    """Of a head and its dependents, the unspoken ones that wait for no other by their hints."""
    hints = {n: skeleton.nodes[n].hint for n in skeleton.dependents[head] if n not in spoken}
    chained = {node: hint for node, hint in hints.items() if hint}
    chained |= {} if head in spoken else {head: 0}
    lowest = min(chained.values(), default=0)
    free = [node for node, hint in hints.items() if not hint]
    return [node for node, hint in chained.items() if hint == lowest] + free


def decisions_of(
    tree: Skeleton, sentences: Sequence[tuple[float, Sequence[int]]]
) -> Iterator[Decision]:
    """Each head's orders in the sentences found, with their shares of those sentences' probability.

    The best sentence's order comes first, even if the others together outweigh it.
    """
    total = float(np.logaddexp.reduce([score for score, _ in sentences]))
    for head, dependents in enumerate(tree.dependents):
        shares: dict[tuple[int, ...], float] = {}
        for score, order in sentences if dependents else ():
            own = tuple(node for node in order if node == head or node in dependents)
            shares[own] = float(np.logaddexp(shares.get(own, -np.inf), score - total))
        if options := [Option(order, min(share, 0.0)) for order, share in shares.items()]:
            others = sorted(options[1:], key=lambda option: -option.score)
            yield Decision(head, (options[0], *others))
