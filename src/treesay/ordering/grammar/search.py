"""Kernels that search one head's derivations. A set of members is a number with a bit for each."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from treesay.ordering.grammar.matching import COST, HINT, LEFT, MEMBERS, ORDER, RIGHT, RULE_COLUMNS
from treesay.ordering.grammar.trie import Numbers
from treesay.ordering.kernels import kernel

Odds = NDArray[np.float64]

# numba would compile a callee afresh for a literal argument.
_NONE = cast(int, np.int64(0))


@kernel
def best_derivation(rules: Numbers, family: Numbers, odds: Odds, outer: int) -> Numbers:
    """The cheapest rules that attach every dependent once, as rows of `rules`, innermost first.

    The members in `outer` are attached after the rest. Cost does not say which rule wraps which,
    so among equals the order with the best odds wins.
    """
    everyone = (1 << len(family)) - 1
    # For each set: its cheapest rule; and its best derivation's cost, last rule and left side.
    cheapest = np.empty(everyone + 1, np.int64)
    cost = np.empty(everyone + 1, np.int64)
    last = np.empty(everyone + 1, np.int64)
    left = np.empty(everyone + 1, np.int64)
    fit = np.empty(everyone + 1)
    for members in range(everyone + 1):
        cheapest[members] = last[members] = -1
    cost[1], left[1], fit[1] = 0, 0, 1.0
    for rule in range(len(rules)):
        rival = cheapest[rules[rule, MEMBERS]]
        saving = rules[rival, COST] - rules[rule, COST] if rival >= 0 else 1
        if saving > 0 or (
            saving == 0
            and _wrap(rules[rule], odds, _NONE, _NONE)[0]
            > _wrap(rules[rival], odds, _NONE, _NONE)[0]
        ):
            cheapest[rules[rule, MEMBERS]] = rule
    for attached in range(1, everyone, 2):
        if attached > 1 and (last[attached] < 0 or not _inside_out(family, attached)):
            continue
        free = added = (everyone & ~attached & ~outer) or (everyone & ~attached)
        while added:
            rule, grown = cheapest[added | 1], attached | added
            added = (added - 1) & free
            if rule < 0:
                continue
            total = cost[attached] + rules[rule, COST]
            if last[grown] >= 0 and total > cost[grown]:
                continue
            share, now_left = _wrap(rules[rule], odds, attached, left[attached])
            if last[grown] < 0 or total < cost[grown] or fit[attached] * share > fit[grown]:
                cost[grown], last[grown], left[grown] = total, rule, now_left
                fit[grown] = fit[attached] * share
    derivation = np.empty(len(family), np.int64)
    start, attached = len(family), everyone
    while attached > 1:
        start -= 1
        derivation[start] = last[attached]
        attached = attached & ~rules[last[attached], MEMBERS] | 1
    return derivation[start:]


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
