"""The objective as a product of rule weights: fewest rules, then most lexical, then best attested.

Costs are whole numbers, so that ties are exact. Each criterion outweighs all that the later ones
can add up to over the rules of one head.
"""

import math

from treesay.ordering.derivation import Rule

# A head with more dependents than this has one-edge rules only.
WIDEST = 10

RULE_COST = 1 << 21
LEMMA_GAIN = 1 << 16
MAX_DOUBT = 1 << 12


def rule_cost(lemmas: int, support: int, total: int) -> int:
    """The cost of a rule that names so many lemmas, and has `support` of its pattern's `total`."""
    doubt = round(256 * math.log((total + 2) / (support + 1)))
    return RULE_COST - LEMMA_GAIN * lemmas + min(doubt, MAX_DOUBT)


def log_weight(rule: Rule) -> float:
    return -math.log(2) * rule_cost(sum(rule.lexical), rule.support, rule.total) / RULE_COST


def weight(rule: Rule) -> float:
    """A rule's weight, which is about a half. The engine maximises the product of these."""
    return math.exp(log_weight(rule))
