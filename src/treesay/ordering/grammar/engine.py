"""The engine. On a tree, parsing falls apart into a small search for each head."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from treesay.modelfile import Part
from treesay.ordering.derivation import Decision, Derivation, Option, Rule
from treesay.ordering.grammar import matching, search
from treesay.ordering.grammar.matching import HINT, LEFT, RIGHT, TAG, WORD
from treesay.ordering.grammar.odds import Odds, Order, likeliest, odds_of, outer_members
from treesay.ordering.grammar.patterns import (
    BACKOFFS,
    Patterns,
    dependent_names,
    head_names,
    universal,
)
from treesay.ordering.grammar.trie import MAX_DEPENDENTS, Numbers
from treesay.ordering.grammar.weights import WIDEST
from treesay.ordering.grammar.wholes import Wholes
from treesay.trees.skeleton import Skeleton

VARIANTS = ("grammar", "grammar-2019")

# For a family of each width: room for every pattern, every back-off rule, and a draft.
_MAX_RULES = [
    2 * sum(math.comb(width, size) << size for size in range(1, MAX_DEPENDENTS + 1)) + width + 1
    for width in range(WIDEST + 1)
]
# How many of a wide head's dependents each of the others is compared with.
_SAMPLE = 8


class Candidates(NamedTuple):
    """The rules that can attach a head's dependents.

    A rule wraps the head's phrase so far, and each dependent is attached once. The stages come one
    after the other; on each side, hinted words are attached inside out; else any order will do.
    """

    rules: list[Rule]
    stages: list[list[int]]


class _Family(NamedTuple):
    """A head and its dependents, sorted by hint: their nodes, and their rows for the kernels."""

    nodes: list[int]
    rows: Numbers

    def only(self, dependents: Iterable[int]) -> "_Family":
        members = [0, *dependents]
        return _Family([self.nodes[member] for member in members], self.rows[members])


class GrammarEngine:
    """Orders words by the fewest, most lexical and best attested of the counted patterns.

    `clauses` are the relations at which a tree is cut; by default, those that the model names.
    """

    def __init__(
        self, part: Part, variant: str = "grammar", *, clauses: Iterable[str] | None = None
    ) -> None:
        if variant not in VARIANTS:
            raise ValueError(f"variant must be one of {', '.join(VARIANTS)}, not {variant!r}")
        settings = part.json("settings")
        stated = settings.get("clauses") if isinstance(settings, dict) else None
        part.check(isinstance(stated, list) and all(isinstance(c, str) for c in stated), "settings")
        self.patterns = Patterns(part)
        self._wholes = Wholes(part) if variant == "grammar-2019" else None
        if clauses is None:
            clauses = () if self._wholes else stated
        self.clauses = frozenset(clauses or ())

    def order(self, skeletons: Sequence[Skeleton], k: int = 1) -> list[Derivation]:
        """Derive each tree. A runner-up has the choice's patterns, with its own order's counts."""
        return [
            [self._decide(skeleton, head, k) for head, d in enumerate(skeleton.dependents) if d]
            for skeleton in skeletons
        ]

    def candidates(self, skeleton: Skeleton, head: int) -> Candidates:
        """All that the search for one head chooses from."""
        family = self._family(skeleton, head)
        dependents = range(1, len(family.nodes))
        outer: set[int] = set()
        if len(dependents) > WIDEST:
            edges = [self._edge(family, member) for member in dependents]
            rules = [_rule(edge, row) for edge in edges for row in self._rules(edge).tolist()]
        elif whole := self._whole_rule(family):
            rules = [whole]
        else:
            rules = [_rule(family, row) for row in self._rules(family).tolist()]
            odds = matching.find_odds(self.patterns.trie, family.rows)
            outer = self._outer(skeleton, family, odds.tolist())
        stages = [[family.nodes[m] for m in dependents if (m in outer) == late] for late in (0, 1)]
        return Candidates(rules, [stage for stage in stages if stage])

    def _family(self, skeleton: Skeleton, head: int) -> _Family:
        number, nodes = self.patterns.numbers.get, skeleton.nodes
        dependents = sorted(skeleton.dependents[head], key=lambda node: nodes[node].hint)
        word, tag = head_names(nodes[head])
        rows = [(number(word, -1), number(tag, -1), 0, 0, 0, 0)]
        # Hints may have gaps and be of any size, so the kernels get their ranks.
        rank = -sum(nodes[node].hint < 0 for node in dependents)
        for node in dependents:
            hint = nodes[node].hint and rank + (rank >= 0)
            rank += hint != 0
            word, tag, relation, upos = dependent_names(nodes[node])
            symbols = number(word, -1), number(tag, -1), number(relation, -1), number(upos, -1)
            rows.append((*symbols, 0, hint))
        family = _Family([head, *dependents], np.array(rows, np.int64))
        if self._wholes:
            family.rows[:, WORD] = -1
        return family

    def _decide(self, skeleton: Skeleton, head: int, k: int) -> Decision:
        family = self._family(skeleton, head)
        if len(family.nodes) > WIDEST + 1:
            return Decision(head, (self._wide_option(family),))
        array = matching.find_odds(self.patterns.trie, family.rows)
        odds, total = array.tolist(), search.total_odds(array)
        if whole := self._whole_rule(family):
            rules: tuple[Rule, ...] = (whole,)
        else:
            found = self._rules(family)
            inner = (1 << len(family.nodes)) - 1
            inner -= sum(1 << member for member in self._outer(skeleton, family, odds))
            best = search.best_derivation(found, family.rows, array, inner)
            rules = tuple([_rule(family, found[row].tolist()) for row in best.tolist()])
        spoken = _apply(head, rules)
        chosen = tuple(map(family.nodes.index, spoken))
        options = [Option(spoken, _log(odds_of(chosen, odds) / total), rules)]
        for order in likeliest(odds, k) if k > 1 else ():
            if order != chosen and len(options) < k:
                other = tuple(family.nodes[member] for member in order)
                recounted = tuple(self._recount(skeleton, family, rule, other) for rule in rules)
                options.append(Option(other, _log(odds_of(order, odds) / total), recounted))
        return Decision(head, tuple(options))

    def _rules(self, family: _Family) -> Numbers:
        rules = np.empty((_MAX_RULES[len(family.nodes) - 1], matching.RULE_COLUMNS), np.int64)
        largest = 1 if self._wholes else MAX_DEPENDENTS
        return rules[: matching.find_rules(self.patterns.trie, family.rows, largest, rules)]

    def _outer(self, skeleton: Skeleton, family: _Family, odds: Odds) -> set[int]:
        relations = [skeleton.nodes[node].relation for node in family.nodes[1:]]
        clauses = [
            member
            for member, relation in enumerate(relations, start=1)
            if relation in self.clauses or universal(relation) in self.clauses
        ]
        return outer_members(clauses, family.rows[:, HINT].tolist(), odds) if clauses else set()

    def _whole_rule(self, family: _Family) -> Rule | None:
        """The 2019 system's rule for all of a family, if it was seen in an order that will do."""
        if not self._wholes:
            return None
        orders = self._wholes.orders(family.rows[:, TAG].tolist())
        hints = family.rows[:, HINT].tolist()
        for order in sorted(orders, key=lambda order: -orders[order]):
            ranks = [hints[member] for member in order if hints[member] or not member]
            if ranks == sorted(ranks):
                spoken = tuple(family.nodes[member] for member in order)
                return Rule(spoken, (False,) * len(order), orders[order], sum(orders.values()))
        return None

    def _recount(self, skeleton: Skeleton, family: _Family, rule: Rule, spoken: Order) -> Rule:
        """A rule's pattern, in another order."""
        lexical = dict(zip(rule.order, rule.lexical, strict=True))
        order = tuple(node for node in spoken if node in lexical)
        if order == rule.order:
            return rule
        head = family.nodes[0]
        members = [head, *(node for node in order if node != head)]
        if len(members) == 2:
            support = rule.total - rule.support
        elif self._wholes:
            tags = family.rows[[family.nodes.index(node) for node in members], TAG].tolist()
            support = self._wholes.orders(tags).get(tuple(map(members.index, order)), 0)
        else:
            names = [dependent_names(skeleton.nodes[node])[not lexical[node]] for node in members]
            top = head_names(skeleton.nodes[head])[not lexical[head]]
            support = self.patterns.orders(top, names[1:])[tuple(map(members.index, order))]
        flags = tuple(lexical[node] for node in order)
        return Rule(order, flags, support, rule.total, rule.backoff)

    def _edge(self, family: _Family, member: int) -> _Family:
        edge = family.only([member])
        edge.rows[1, HINT] = np.sign(edge.rows[1, HINT])
        return edge

    def _wide_option(self, family: _Family) -> Option:
        """Attach each dependent by its best one-edge rule, in time linear in their number."""
        rules: dict[int, Rule] = {}
        sides: tuple[list[int], list[int]] = [], []
        for member in range(1, len(family.nodes)):
            edge = self._edge(family, member)
            found = self._rules(edge)
            rules[member] = _rule(edge, found[found[:, matching.COST].argmin()].tolist())
            sides[RIGHT if rules[member].order[0] == family.nodes[0] else LEFT].append(member)
        score, applied = 0.0, []
        for side, members in enumerate(sides):
            outwards = self._outwards(family, side, members)
            applied += [rules[member] for member in outwards]
            for nearer, member in pairwise([0, *outwards]):
                odds = matching.find_odds(self.patterns.trie, family.rows[[0, member, nearer]])
                score += _log(odds[side, 1, 0] * (odds[side, 1, 2] if nearer else 1))
        return Option(_apply(family.nodes[0], applied), score, tuple(applied))

    def _outwards(self, family: _Family, side: int, members: list[int]) -> list[int]:
        """One side's dependents, by how many of a sample of them each is likely to lie beyond."""
        sample = members[:: len(members) // _SAMPLE + 1]
        reach = {}
        for member in members:
            odds = matching.find_odds(self.patterns.trie, family.rows[[0, member, *sample]])
            rivals = odds[side, 1, 2:].tolist()
            reach[member] = sum(
                0.5 if s == member else p for s, p in zip(sample, rivals, strict=True)
            )
        hints = family.rows[:, HINT].tolist()
        # The hinted words keep the places that they won, and take them in the hinted order.
        hinted = iter(sorted((m for m in members if hints[m]), key=lambda m: abs(hints[m])))
        return [next(hinted) if hints[m] else m for m in sorted(members, key=reach.__getitem__)]


def _rule(family: _Family, row: list[int]) -> Rule:
    members = [member for member in row[matching.ORDER :] if member >= 0]
    return Rule(
        tuple([family.nodes[member] for member in members]),
        tuple([bool(row[matching.LEXICAL] >> member & 1) for member in members]),
        row[matching.SUPPORT],
        row[matching.TOTAL],
        BACKOFFS[row[matching.BACKOFF]],
    )


def _apply(head: int, rules: Iterable[Rule]) -> Order:
    """The order that comes of wrapping a head in each rule in turn."""
    left: list[int] = []
    right: list[int] = []
    for rule in rules:
        place = rule.order.index(head)
        left += rule.order[:place][::-1]
        right += rule.order[place + 1 :]
    return (*reversed(left), head, *right)


def _log(probability: float) -> float:
    return math.log(min(probability, 1.0))
