"""Kernels that search one head's derivations. A set of members is a number with a bit for each."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from treesay.stages.ordering.grammar.matching import (
    COST,
    HINT,
    LEFT,
    MEMBERS,
    ORDER,
    RIGHT,
    RULE_COLUMNS,
)
from treesay.stages.ordering.grammar.trie import Numbers
from treesay.stages.ordering.kernels import kernel

Odds = NDArray[np.float64]

# The columns of a phrase: its members, those left of the head, and of its best derivation the
# number of rules, the last rule, and the phrase that this wraps.
_MEMBERS, _LEFT, _LENGTH, _RULE, _INNER = range(5)

# numba would compile a callee afresh for a literal argument.
_NONE = cast(int, np.int64(0))


@kernel
def best_derivation(rules: Numbers, family: Numbers, odds: Odds, outer: int) -> Numbers:
    """The fewest rules that attach every dependent once, as rows of `rules`, innermost first.

    Each set of dependents is attached by its cheapest rule only, and the members in `outer` after
    the rest. Among derivations of one length, the one whose order has the best odds wins.
    """
    everyone = (1 << len(family)) - 1
    cheapest, ternary = _cheapest_rules(rules, odds), _ternary(len(family))
    # A phrase's number has a ternary digit for each dependent: free, on the right, on the left.
    phrases = np.zeros((2 * ternary[everyone] + 1, 5), np.int64)
    fit = np.zeros(len(phrases))
    phrases[0, _MEMBERS], fit[0], best = 1, 1.0, 0
    for phrase in range(len(phrases)):
        attached, length = phrases[phrase, _MEMBERS], phrases[phrase, _LENGTH]
        if not attached or not _inside_out(family, attached):
            continue
        if attached == everyone and _beats(length, fit[phrase], phrases[best, _LENGTH], fit[best]):
            best = phrase
        free = added = (everyone & ~attached & ~outer) or (everyone & ~attached)
        while added:
            rule, members = cheapest[added | 1], attached | added
            added = (added - 1) & free
            if rule < 0:
                continue
            share, left = _wrap(rules[rule], odds, attached, phrases[phrase, _LEFT])
            grown = ternary[members] + ternary[left]
            if _beats(length + 1, fit[phrase] * share, phrases[grown, _LENGTH], fit[grown]):
                for column, value in enumerate((members, left, length + 1, rule, phrase)):
                    phrases[grown, column] = value
                fit[grown] = fit[phrase] * share
    derivation = np.empty(phrases[best, _LENGTH], np.int64)
    for step in range(len(derivation) - 1, -1, -1):
        derivation[step], best = phrases[best, _RULE], phrases[best, _INNER]
    return derivation


@kernel
def _beats(length: int, fit: float, rival_length: int, rival_fit: float) -> bool:
    """Whether a derivation is better than a rival, which has no length until there is one."""
    return not rival_length or length < rival_length or (length == rival_length and fit > rival_fit)


@kernel
def _cheapest_rules(rules: Numbers, odds: Odds) -> Numbers:
    """For each set of members its cheapest rule, or -1. A tie goes to the better odds."""
    cheapest = np.empty(1 << odds.shape[1], np.int64)
    for members in range(len(cheapest)):
        cheapest[members] = -1
    for rule in range(len(rules)):
        rival = cheapest[rules[rule, MEMBERS]]
        saving = rules[rival, COST] - rules[rule, COST] if rival >= 0 else 1
        if saving > 0 or (
            saving == 0
            and _wrap(rules[rule], odds, _NONE, _NONE)[0]
            > _wrap(rules[rival], odds, _NONE, _NONE)[0]
        ):
            cheapest[rules[rule, MEMBERS]] = rule
    return cheapest


@kernel
def _ternary(size: int) -> Numbers:
    """For each set of members, its dependents' bits read as ternary digits."""
    ternary = np.empty(1 << size, np.int64)
    ternary[0] = ternary[1] = 0
    for members in range(2, len(ternary)):
        ternary[members] = 3 * ternary[members >> 1] + (members >> 1 & 1)
    return ternary


@kernel
def _inside_out(family: Numbers, attached: int) -> bool:
    """Whether no attached word is hinted further out than one that is still free."""
    for a in range(1, len(family)):
        if attached >> a & 1 and family[a, HINT]:
            for b in range(1, len(family)):
                if not attached >> b & 1 and 0 < family[b, HINT] / family[a, HINT] < 1:
                    return False
    return True


@kernel
def _wrap(rule: Numbers, odds: Odds, attached: int, left: int) -> tuple[float, int]:
    """The odds of what a rule adds to a phrase, and the phrase's left side after that."""
    head = ORDER
    while rule[head]:
        head += 1
    share, right = 1.0, attached & ~left
    for place in range(head - 1, ORDER - 1, -1):
        share *= _beyond(odds[LEFT], rule[place], left)
        left |= 1 << rule[place]
    for place in range(head + 1, RULE_COLUMNS):
        if rule[place] > 0:
            share *= _beyond(odds[RIGHT], rule[place], right)
            right |= 1 << rule[place]
    return share, left


@kernel
def _beyond(side: Odds, member: int, nearer: int) -> float:
    """The odds that a member is on a side, and beyond all of `nearer`."""
    share: float = side[member, 0]
    for other in range(1, len(side)):
        if nearer >> other & 1:
            share *= side[member, other]
    return share


@kernel
def total_odds(odds: Odds) -> float:
    """The odds of all orders, summed: what turns one order's odds into a probability."""
    size = odds.shape[1]
    everyone = (1 << size) - 2
    # For each side and set of dependents, the sum over that set's orders.
    sums = np.empty((2, everyone + 1))
    for side in range(2):
        sums[side, 0] = 1.0
        for members in range(2, everyone + 1, 2):
            sums[side, members] = 0.0
            for outermost in range(1, size):
                nearer = members & ~(1 << outermost)
                if nearer != members and sums[side, nearer] > 0:
                    share = _beyond(odds[side], outermost, nearer)
                    sums[side, members] += sums[side, nearer] * share
    total = 0.0
    for members in range(0, everyone + 1, 2):
        total += sums[LEFT, members] * sums[RIGHT, everyone ^ members]
    return total
