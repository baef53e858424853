"""How rules are ranked, and the weights by which a general parser ranks them likewise."""

import math
from collections import defaultdict
from collections.abc import Iterable

from treesay.stages.derivation import Rule

# A head with more dependents than this has one-edge rules only.
WIDEST = 10

# Costs are whole numbers, so that ties are exact. No doubt is as large as one lemma's gain.
LEMMA_GAIN = 1 << 16

BEST_WEIGHT = 0.5
RIVAL_SHARE = 0.9


def rule_cost(lemmas: int, support: int, total: int) -> int:
    """Low for a rule that names many lemmas, and then for a high `support` out of `total`."""
    return round(256 * math.log((total + 2) / (support + 1))) - LEMMA_GAIN * lemmas


def ranked_weights(rules: Iterable[Rule]) -> dict[Rule, float]:
    """The cheapest rule for each order, with its weight.

    The best rules for a set of dependents all weigh the same, whichever the set, so the heaviest
    derivations are those with the fewest rules. Each rival weighs less than the one before it.
    """
    orders: dict[tuple[int, ...], Rule] = {}
    for rule in sorted(rules, key=_cost):
        orders.setdefault(rule.order, rule)
    ranks: defaultdict[frozenset[int], dict[int, int]] = defaultdict(dict)
    weights = {}
    for order, rule in orders.items():
        rivals = ranks[frozenset(order)]
        rank = rivals.setdefault(_cost(rule), len(rivals))
        weights[rule] = round(BEST_WEIGHT * RIVAL_SHARE**rank, 4)
    return weights


def frequency_weights(rules: Iterable[Rule]) -> dict[Rule, float]:
    """The 2019 system's weights: how much of its pattern's count each rule's order has."""
    return {rule: (rule.support + 1) / (rule.total + 2) for rule in rules}


def _cost(rule: Rule) -> int:
    return rule_cost(sum(rule.lexical), rule.support, rule.total)
