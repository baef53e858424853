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


def outer_members(
    clauses: Sequence[int], marks: Sequence[int], hints: Sequence[int], odds: Odds
) -> set[int]:
    """The dependents that are attached once the head's own clause is complete.

    They are the clauses, and the hinted words and punctuation `marks` that lie beyond one: because
    the hints say so, as for the full stop of "A, and B.", or the treebank, as in "A because B."
    """
    outer = set(clauses)
    plain = [m for m in range(1, len(hints)) if not (hints[m] or m in outer or m in marks)]

    def lies_beyond(word: int, side: list[list[float]]) -> bool:
        return any(side[word][0] * side[c][0] * side[word][c] > 0.5 for c in clauses) and not any(
            side[other][0] * side[other][word] > 0.5 for other in plain
        )

    for sign, side in zip((-1, 1), odds, strict=True):
        beyond = False
        for word in sorted(range(len(hints)), key=lambda member: sign * hints[member]):
            if sign * hints[word] > 0 and (beyond or word in outer or lies_beyond(word, side)):
                beyond = True
                outer.add(word)
        outer.update([m for m in marks if not hints[m] and m not in outer and lies_beyond(m, side)])
    return outer
