"""Heads too wide for the search: one-edge rules, in time linear in the number of dependents."""

from itertools import pairwise
from math import log

from treesay.stages.derivation import Option, Rule
from treesay.stages.ordering.grammar.family import Members, apply_rules, turned
from treesay.stages.ordering.grammar.matching import LEFT, RIGHT
from treesay.stages.ordering.grammar.odds import Order

# How many of a side's dependents each of the others is compared with.
_SAMPLE = 8


def edge_rules(family: Members, member: int) -> list[Rule]:
    """The rules that attach one dependent, the best first."""
    edge = family.only([member])
    return [edge.rule(row) for row in sorted(edge.rules(1), key=lambda row: row.cost)]


def wide_options(family: Members, k: int) -> tuple[Option, ...]:
    """The best order, and then those in which its least certain neighbours change places.

    An order's probability is taken to be that of each dependent's side and inner neighbour.
    """
    head = family.nodes[0]
    rules = {member: edge_rules(family, member)[0] for member in family.dependents}
    score, applied = 0.0, []
    swaps: list[tuple[float, int, int]] = []
    for side in (LEFT, RIGHT):
        members = [m for m, rule in rules.items() if (rule.order[0] == head) == (side == RIGHT)]
        for nearer, member in pairwise([0, *_outwards(family, side, members)]):
            applied.append(rules[member])
            chance, beyond = _chances(family, side, nearer, member)
            score += log(chance)
            if beyond < 1:
                swaps.append((log(beyond / (1 - beyond)), member, nearer))
    order = apply_rules(head, applied)
    options = [Option(order, score, tuple(applied))]
    for loss, member, nearer in sorted(swaps)[: k - 1]:
        flipped = None if nearer else rules[member]
        changed = tuple(turned(rule) if rule is flipped else rule for rule in applied)
        swapped = _swap(order, family.nodes[member], family.nodes[nearer])
        options.append(Option(swapped, min(score - loss, 0.0), changed))
    return tuple(options)


def wide_likelihood(family: Members, order: list[int]) -> float:
    """The log probability of any order of the members, as `wide_options` takes it."""
    sides = (LEFT, order[order.index(0) :: -1]), (RIGHT, order[order.index(0) :])
    return sum(
        log(_chances(family, side, *pair)[0]) for side, own in sides for pair in pairwise(own)
    )


def _chances(family: Members, side: int, nearer: int, member: int) -> tuple[float, float]:
    """That a member stands on this side and beyond its inner neighbour, and only the latter."""
    odds = family.only([member, nearer] if nearer else [member]).odds()[side][1]
    return (odds[0] * odds[2], odds[2]) if nearer else (odds[0], odds[0])


def _outwards(family: Members, side: int, members: list[int]) -> list[int]:
    """One side's dependents, by how many of a sample of them each is likely to lie beyond."""
    sample = members[:: len(members) // _SAMPLE + 1]
    reach = {}
    for member in members:
        rivals = [other for other in sample if other != member]
        beyond = family.only([member, *rivals]).odds()[side][1][2:]
        reach[member] = sum(beyond) + 0.5 * (member in sample)
    hints = family.hints
    # The hinted words keep the places that they won, and take them in the hinted order.
    hinted = iter(sorted((m for m in members if hints[m]), key=lambda m: abs(hints[m])))
    return [next(hinted) if hints[m] else m for m in sorted(members, key=reach.__getitem__)]


def _swap(order: Order, first: int, second: int) -> Order:
    return tuple({first: second, second: first}.get(node, node) for node in order)
