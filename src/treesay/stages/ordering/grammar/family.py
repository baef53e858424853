"""A head and its dependents, as the kernels see them."""

from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.stages.derivation import Rule
from treesay.stages.ordering.grammar import matching
from treesay.stages.ordering.grammar.odds import Order
from treesay.stages.ordering.grammar.patterns import BACKOFFS, Patterns, dependent_names, head_names
from treesay.stages.ordering.grammar.trie import MAX_DEPENDENTS, Numbers, Trie
from treesay.stages.ordering.grammar.weights import WIDEST
from treesay.trees.skeleton import Skeleton

# For a family of each width: room for every pattern, every back-off rule, and a draft.
_MAX_RULES = [
    2 * sum(comb(width, size) << size for size in range(1, MAX_DEPENDENTS + 1)) + width + 1
    for width in range(WIDEST + 1)
]


class Members(NamedTuple):
    """Member 0 is the head, and the dependents follow, sorted by hint."""

    nodes: list[int]
    hints: list[int]
    rows: Numbers
    trie: Trie

    @classmethod
    def of(cls, skeleton: Skeleton, head: int, patterns: Patterns, lexical: bool) -> "Members":
        """A head's family. Unless `lexical`, no pattern matches its lemmas."""
        number, nodes = patterns.numbers.get, skeleton.nodes
        dependents = sorted(skeleton.dependents[head], key=lambda node: nodes[node].hint)
        word, tag = head_names(nodes[head])
        rows = [(number(word, -1), number(tag, -1), 0, 0, 0, 0)]
        for node in dependents:
            word, tag, relation, upos = dependent_names(nodes[node])
            symbols = number(word, -1), number(tag, -1), number(relation, -1), number(upos, -1)
            rows.append((*symbols, 0, nodes[node].hint))
        array = np.array(rows, np.int64)
        if not lexical:
            array[:, matching.WORD] = -1
        return cls([head, *dependents], [row[-1] for row in rows], array, patterns.trie)

    @property
    def dependents(self) -> range:
        return range(1, len(self.nodes))

    def only(self, dependents: Iterable[int]) -> "Members":
        members = [0, *dependents]
        nodes, hints = [self.nodes[m] for m in members], [self.hints[m] for m in members]
        return Members(nodes, hints, self.rows[members], self.trie)

    def spoken(self, members: Iterable[int]) -> Order:
        return tuple([self.nodes[member] for member in members])

    def odds(self) -> NDArray[np.float64]:
        return matching.find_odds(self.trie, self.rows)

    def rules(self, largest: int) -> Numbers:
        """A row for each rule of up to `largest` dependents."""
        rules = np.empty((_MAX_RULES[len(self.nodes) - 1], matching.RULE_COLUMNS), np.int64)
        return rules[: matching.find_rules(self.trie, self.rows, largest, rules)]

    def rule(self, row: Sequence[int]) -> Rule:
        members = [member for member in row[matching.ORDER :] if member >= 0]
        return Rule(
            self.spoken(members),
            tuple([bool(row[matching.LEXICAL] >> member & 1) for member in members]),
            row[matching.SUPPORT],
            row[matching.TOTAL],
            BACKOFFS[row[matching.BACKOFF]],
        )


def apply_rules(head: int, rules: Iterable[Rule]) -> Order:
    """The order that comes of wrapping a head in each rule in turn."""
    left: list[int] = []
    right: list[int] = []
    for rule in rules:
        place = rule.order.index(head)
        left += rule.order[:place][::-1]
        right += rule.order[place + 1 :]
    return (*reversed(left), head, *right)


def turned(rule: Rule) -> Rule:
    """A one-edge rule's pattern in its other order."""
    support = rule.total - rule.support
    return Rule(rule.order[::-1], rule.lexical[::-1], support, rule.total, rule.backoff)
