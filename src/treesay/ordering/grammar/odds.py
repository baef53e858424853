"""What the pairwise odds decide: an order's probability, the runners-up, and where clauses end.

Orders here list a family's members, of which 0 is the head. `odds` is that of `find_odds`.
"""

from collections.abc import Sequence

Order = tuple[int, ...]
Odds = list[list[list[float]]]

# Fixed, so that asking for a few more options does not change the first ones.
BEAM = 16


def odds_of(order: Order, odds: Odds) -> float:
    """The product of the odds of each dependent's side, and of each pair that shares a side."""
    product, head = 1.0, order.index(0)
    for side, outwards in zip(odds, (order[head::-1], order[head:]), strict=True):
        for rank in range(1, len(outwards)):
            beyond = side[outwards[rank]]
            for nearer in outwards[:rank]:
                product *= beyond[nearer]
    return product


def likeliest(odds: Odds, count: int) -> list[Order]:
    """Up to `count` orders that obey the hints, by a beam that inserts one dependent at a time."""
    beam: list[tuple[float, Order]] = [(-1.0, (0,))]
    for member in range(1, len(odds[0])):
        grown = []
        for product, order in beam:
            head = order.index(0)
            for sign, side in zip((-1, 1), odds, strict=True):
                outwards = order[head + 1 :] if sign > 0 else order[:head][::-1]
                for rank in range(len(outwards) + 1 if side[member][0] else 0):
                    share = side[member][0]
                    for other_rank, other in enumerate(outwards):
                        share *= side[member][other] if other_rank < rank else side[other][member]
                    if share:
                        at = head + 1 + rank if sign > 0 else head - rank
                        grown.append((product * share, (*order[:at], member, *order[at:])))
        beam = sorted(grown)[: max(count, BEAM)]
    return [order for _, order in beam[:count]]


def outer_members(clauses: Sequence[int], hints: Sequence[int], odds: Odds) -> set[int]:
    """The dependents that are attached once the head's own clause is complete.

    They are the clauses, and the hinted words that lie beyond one: because the hints say so, as
    for the full stop of "A, and B.", or because the treebank does, as in "A because B."
    """
    outer = set(clauses)
    plain = [member for member in range(1, len(hints)) if not hints[member] and member not in outer]
    for sign, side in zip((-1, 1), odds, strict=True):
        beyond = False
        for word in sorted(range(len(hints)), key=lambda member: sign * hints[member]):
            if sign * hints[word] <= 0:
                continue
            beyond = beyond or word in outer
            if not beyond and any(side[c][0] * side[word][c] > 0.5 for c in clauses):
                beyond = not any(side[other][0] * side[other][word] > 0.5 for other in plain)
            if beyond:
                outer.add(word)
    return outer
