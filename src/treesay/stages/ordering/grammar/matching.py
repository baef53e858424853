"""Kernels that look a head's family up in the trie: its rules, and the odds of each pair.

A family is an array with a row for each member, the head first, and the columns below.
"""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from treesay.stages.ordering.grammar import weights
from treesay.stages.ordering.grammar.trie import MAX_DEPENDENTS, SPOKEN, Numbers, Trie
from treesay.stages.ordering.kernels import kernel
from treesay.trees.tree import MAX_WORDS

# A member's symbols (-1 if unknown) from the most specific to the least; then its hint.
WORD, TAG, RELATION, UPOS, ANYTHING, HINT = range(6)

# The columns of a rule. MEMBERS and LEXICAL have a bit for each member; ORDER is padded with -1.
COST, MEMBERS, LEXICAL, SUPPORT, TOTAL, BACKOFF, ORDER = range(7)
RULE_COLUMNS = ORDER + MAX_DEPENDENTS + 1

LEFT, RIGHT = 0, 1

# Odds start even, and each pattern here refines them: the columns for a head and its dependents.
SIDE_PATTERNS = np.array(
    [
        (ANYTHING, ANYTHING),
        (ANYTHING, UPOS),
        (ANYTHING, RELATION),
        (TAG, TAG),
        (WORD, TAG),
        (TAG, WORD),
        (WORD, WORD),
    ]
)
PAIR_PATTERNS = np.array(
    [
        (ANYTHING, RELATION, RELATION),
        (TAG, TAG, TAG),
        (WORD, TAG, TAG),
        (TAG, WORD, TAG),
        (TAG, TAG, WORD),
        (TAG, WORD, WORD),
        (WORD, WORD, WORD),
    ]
)
# How many observations the coarser patterns' verdict is worth, and how sure the odds can get.
PRIOR = 4.0
FLOOR = 0.001

_SPOKEN = np.zeros((len(SPOKEN), len(SPOKEN[-1]), len(SPOKEN)), np.int8)
for _size, _orders in enumerate(SPOKEN):
    _SPOKEN[_size, : len(_orders), : _size + 1] = _orders

_rule_cost = kernel(weights.rule_cost)
# numba would compile a callee afresh for a literal argument.
_ROOT = _ZERO = cast(int, np.int64(0))
_ONE = cast(int, np.int64(1))


@kernel
def _child(trie: Trie, node: int, symbol: int) -> int:
    """The node below `node` for a symbol, or -1. Below -1 there is only -1."""
    if node < 0:
        return -1
    low, high = np.int64(trie.first_child[node]), np.int64(trie.first_child[node + 1])
    while low < high:
        middle = (low + high) >> 1
        if trie.symbols[middle] == symbol:
            return int(middle)
        if trie.symbols[middle] < symbol:
            low = middle + 1
        else:
            high = middle
    return -1


@kernel
def find_rules(trie: Trie, family: Numbers, largest: int, rules: Numbers) -> int:
    """Write every rule of up to `largest` dependents to `rules`, and return their number.

    There is a rule for each pattern that has an order which agrees with the hints, and a one-edge
    rule for each dependent in any case. The family's dependents must be sorted by hint.
    """
    entries = _entries(family)
    # The path so far: its nodes, the members that they match, and the next entry to try.
    nodes = np.empty(MAX_DEPENDENTS + 2, np.int64)
    path = np.empty(MAX_DEPENDENTS + 2, np.int64)
    tried = np.empty(MAX_DEPENDENTS + 2, np.int64)
    path[0], count, single = 0, 0, 0
    for column in range(WORD, TAG + 1):
        nodes[0], tried[1], size = _child(trie, _ROOT, family[0, column]), 0, _ONE
        while size > 0:
            if size > largest or tried[size] == len(entries):
                size -= 1
                continue
            entry = entries[tried[size]]
            tried[size] += 1
            path[size] = entry >> 1
            members, lexical, lemmas = 1, 1 - column, 1 - column
            for step in range(1, size + 1):
                by_lemma = 1 - (entries[tried[step] - 1] & 1)
                members ^= 1 << path[step]
                lexical |= by_lemma << path[step]
                lemmas += by_lemma
            if not members >> path[size] & 1:  # It is on the path already, by its other symbol.
                continue
            nodes[size] = _child(trie, nodes[size - 1], family[entry >> 1, entry & 1])
            if nodes[size] < 0:
                continue
            if _write_rule(trie, family, nodes[size], path, size, lemmas, rules[count]):
                rules[count, LEXICAL] = lexical
                single |= members if size == 1 else 0
                count += 1
            size += 1
            tried[size] = tried[size - 1]
    for member in range(1, len(family)):
        if not single >> member & 1:
            path[1] = member
            _back_off(trie, family, path, rules[count])
            count += 1
    return count


@kernel
def _entries(family: Numbers) -> Numbers:
    """Each dependent by lemma and by UPOS, as 2 * member + column, in the order of a path."""
    entries = np.empty(2 * len(family) - 2, np.int64)
    for count in range(len(entries)):
        entry, at = count + 2, count
        symbol = family[entry >> 1, entry & 1]
        while at and family[entries[at - 1] >> 1, entries[at - 1] & 1] < symbol:
            entries[at] = entries[at - 1]
            at -= 1
        entries[at] = entry
    return entries


@kernel
def _write_rule(
    trie: Trie, family: Numbers, node: int, path: Numbers, size: int, lemmas: int, rule: Numbers
) -> bool:
    """Make a rule of a pattern's commonest order that agrees with the hints, if it has one."""
    best, support, total = 0, 0, 0
    for seen in range(trie.first_order[node], trie.first_order[node + 1]):
        total += trie.counts[seen]
        agrees, last = trie.counts[seen] > support, -MAX_WORDS - 1
        for place in range(size + 1):
            member = path[_SPOKEN[size, trie.orders[seen], place]]
            if member == 0 or family[member, HINT]:
                agrees = agrees and family[member, HINT] > last
                last = family[member, HINT]
        if agrees:
            best, support = trie.orders[seen], trie.counts[seen]
    rule[COST] = _rule_cost(lemmas, support, total)
    rule[MEMBERS] = rule[LEXICAL] = rule[BACKOFF] = 0
    rule[SUPPORT], rule[TOTAL] = support, total
    for place in range(MAX_DEPENDENTS + 1):
        rule[ORDER + place] = path[_SPOKEN[size, best, place]] if place <= size else -1
        if place <= size:
            rule[MEMBERS] |= 1 << path[place]
    return support > 0


@kernel
def _back_off(trie: Trie, family: Numbers, path: Numbers, rule: Numbers) -> None:
    """Make a rule for an unseen edge from its relation, else its UPOS, else from all edges."""
    member, top = path[1], _child(trie, _ROOT, family[0, ANYTHING])
    for column in range(RELATION, ANYTHING + 1):
        node = _child(trie, top, family[member, column])
        if node >= 0 and _write_rule(trie, family, node, path, _ONE, _ZERO, rule):
            rule[BACKOFF] = 1 + column - RELATION
            return
    for column in range(RULE_COLUMNS):
        rule[column] = 0 if column < ORDER else -1
    rule[COST], rule[MEMBERS] = _rule_cost(_ZERO, _ZERO, _ZERO), 1 | 1 << member
    rule[BACKOFF] = 2 + ANYTHING - RELATION
    rule[ORDER], rule[ORDER + 1] = (member, 0) if family[member, HINT] < 0 else (0, member)


@kernel
def find_odds(trie: Trie, family: Numbers) -> NDArray[np.float64]:
    """`odds[side, a, b]`: the probability that a lies further out than b, if both are on that side.

    With the head as b, it is the probability that a is on that side. Hints make it 0 or 1.
    """
    odds = np.empty((2, len(family), len(family)))
    for a in range(1, len(family)):
        hint = family[a, HINT]
        left = 1.0 * (hint < 0) if hint else _left_odds(trie, family, a)
        odds[LEFT, a, 0], odds[RIGHT, a, 0] = left, 1 - left
        for b in range(1, a):
            if hint and family[b, HINT]:
                left = right = 1.0 * (abs(hint) > abs(family[b, HINT]))
            else:
                left, right = _outer_odds(trie, family, a, b)
            odds[LEFT, a, b], odds[LEFT, b, a] = left, 1 - left
            odds[RIGHT, a, b], odds[RIGHT, b, a] = right, 1 - right
    return odds


@kernel
def _left_odds(trie: Trie, family: Numbers, a: int) -> float:
    odds = 0.5
    for step in range(len(SIDE_PATTERNS)):
        head = _child(trie, _ROOT, family[0, SIDE_PATTERNS[step, 0]])
        node = _child(trie, head, family[a, SIDE_PATTERNS[step, 1]])
        if node >= 0:
            wins, total = PRIOR * odds, PRIOR
            for seen in range(trie.first_order[node], trie.first_order[node + 1]):
                wins += trie.counts[seen] * (_SPOKEN[1, trie.orders[seen], 0] == 1)
                total += trie.counts[seen]
            odds = wins / total
    return FLOOR + (1 - 2 * FLOOR) * odds


@kernel
def _outer_odds(trie: Trie, family: Numbers, a: int, b: int) -> tuple[float, float]:
    left = right = 0.5
    for step in range(len(PAIR_PATTERNS)):
        first, second = family[a, PAIR_PATTERNS[step, 1]], family[b, PAIR_PATTERNS[step, 2]]
        node = _child(trie, _ROOT, family[0, PAIR_PATTERNS[step, 0]])
        node = _child(trie, _child(trie, node, max(first, second)), min(first, second))
        if node < 0 or first == second:
            continue
        slot = 1 if first > second else 2
        left_wins, right_wins, left_total, right_total = PRIOR * left, PRIOR * right, PRIOR, PRIOR
        for seen in range(trie.first_order[node], trie.first_order[node + 1]):
            opening, closing = _SPOKEN[2, trie.orders[seen], 0], _SPOKEN[2, trie.orders[seen], 2]
            if closing == 0:
                left_wins += trie.counts[seen] * (opening == slot)
                left_total += trie.counts[seen]
            elif opening == 0:
                right_wins += trie.counts[seen] * (closing == slot)
                right_total += trie.counts[seen]
        left, right = left_wins / left_total, right_wins / right_total
    return FLOOR + (1 - 2 * FLOOR) * left, FLOOR + (1 - 2 * FLOOR) * right
