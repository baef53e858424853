"""A head and its dependents, as the trie knows them."""

from collections.abc import Iterable
from typing import NamedTuple

from treesay.stages.derivation import Rule
from treesay.stages.ordering.grammar.matching import Attachment, Matches, Rows, find_odds
from treesay.stages.ordering.grammar.odds import Odds, Order
from treesay.stages.ordering.grammar.patterns import BACKOFFS, Patterns, dependent_names, head_names
from treesay.stages.ordering.grammar.trie import Trie
from treesay.trees.skeleton import Skeleton


class Members(NamedTuple):
    """Member 0 is the head, and the dependents follow, sorted by hint."""

    nodes: list[int]
    hints: list[int]
    rows: Rows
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
        if not lexical:
            rows = [(-1, *row[1:]) for row in rows]
        return cls([head, *dependents], [row[-1] for row in rows], rows, patterns.trie)

    @property
    def dependents(self) -> range:
        return range(1, len(self.nodes))

    def only(self, dependents: Iterable[int]) -> "Members":
        members = [0, *dependents]
        nodes, hints = [self.nodes[m] for m in members], [self.hints[m] for m in members]
        return Members(nodes, hints, [self.rows[m] for m in members], self.trie)

    def spoken(self, members: Iterable[int]) -> Order:
        return tuple([self.nodes[member] for member in members])

    def odds(self) -> Odds:
        return find_odds(self.trie, self.rows)

    def matches(self, largest: int) -> Matches:
        return Matches(self.trie, self.rows, largest)

    def rules(self, largest: int) -> list[Attachment]:
        """Each rule of up to `largest` dependents."""
        matches = self.matches(largest)
        return [rule for members in matches.hits for rule in matches.rules(members)]

    def rule(self, found: Attachment) -> Rule:
        lexical = tuple([bool(found.lexical >> member & 1) for member in found.order])
        backoff = BACKOFFS[found.backoff]
        return Rule(self.spoken(found.order), lexical, found.support, found.total, backoff)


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
