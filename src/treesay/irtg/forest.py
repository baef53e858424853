"""The best and next-best derivations in a packed forest, which may have cycles.

The enumeration is lazy, after Huang and Chiang (2005), "Better k-best parsing", algorithm 3.
"""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from treesay.errors import TreesayError
from treesay.irtg.algebra import Budget, check_size
from treesay.irtg.grammar import Derivation, GrammarRule
from treesay.irtg.terms import Term

_COST_UNITS = 2**40
_COST_OF_ZERO = 2**80


class Production(NamedTuple):
    """A rule, its place in the grammar, its cost, and where its children are among the trees."""

    rule: GrammarRule
    number: int
    cost: int
    places: tuple[int, ...]

    @classmethod
    def of(cls, rule: GrammarRule, number: int, arrival: Iterable[int]) -> "Production":
        # Whole numbers add up the same in any order. One unit more for each rule makes the
        # smaller of two equal derivations win, so a cycle of weight 1 is never free.
        cost = round(-math.log2(rule.weight) * _COST_UNITS) if rule.weight else _COST_OF_ZERO
        places = {child: place for place, child in enumerate(arrival)}
        return cls(rule, number, cost + 1, tuple(places[child] for child in range(len(places))))


class Step(NamedTuple):
    """One way to build a node from others. Without a production it hands their trees on."""

    tails: tuple[int, ...]
    production: Production | None = None

    @property
    def cost(self) -> int:
        return self.production.cost if self.production else 0


Forest = list[list[Step]]


def best_derivations(forest: Forest, goal: int, budget: Budget) -> Iterator[Derivation] | None:
    """The derivations of `goal`, best first and each tree of labels once. None if it has none."""
    costs = _best_costs(forest, goal, budget)
    return _Ranking(forest, costs).derivations(goal) if goal in costs else None


def _bottom_up(forest: Forest, goal: int) -> list[int]:
    """The nodes under `goal`, each after those it is built from, as far as cycles allow."""
    order: list[int] = []
    seen: set[int] = set()
    stack = [(goal, False)]
    while stack:
        node, finished = stack.pop()
        if finished:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack += [(t, False) for step in forest[node] for t in step.tails if t not in seen]
    return order


def _best_costs(forest: Forest, goal: int, budget: Budget) -> dict[int, int]:
    """Sweep until nothing improves, since a weight may exceed 1. Without cycles, two sweeps do."""
    order = _bottom_up(forest, goal)
    costs: dict[int, int] = {}
    for sweep in range(len(order) + 1):
        improved = False
        for node in order:
            budget.spend(len(forest[node]) if sweep > 1 else 0)
            for step in forest[node]:
                if all(tail in costs for tail in step.tails):
                    cost = step.cost + sum(costs[tail] for tail in step.tails)
                    if node not in costs or cost < costs[node]:
                        costs[node] = cost
                        improved = True
        if not improved:
            return costs
    raise TreesayError(
        "a cycle of rules multiplies the weight by more than 1, so no derivation is the best",
        "lower the weights of rules that add nothing to the input",
    )


class _Way(NamedTuple):
    """A derivation of a node: a step, and which derivation of each of its tails."""

    cost: int
    step: int
    ranks: tuple[int, ...]


class _Found(NamedTuple):
    cost: int
    log_weight: float
    trees: tuple[int, ...]


@dataclass
class _Queue:
    """One node's derivations so far, and the candidates for the next."""

    candidates: list[_Way]
    last: _Way | None = None
    found: list[_Found] = field(default_factory=list)
    offered: set[tuple[int, tuple[int, ...]]] = field(default_factory=set)
    distinct: set[tuple[int, ...]] = field(default_factory=set)

    def settles(self, rank: int) -> bool:
        """Whether the derivation of that rank is known, or known not to exist."""
        return rank < len(self.found) or not (self.candidates or self.last)


class _Ranking:
    def __init__(self, forest: Forest, costs: dict[int, int]) -> None:
        self._forest = forest
        self._costs = costs
        self._queues: dict[int, _Queue] = {}
        # Trees are numbered, so that comparing two is cheap: label, children and size of each.
        self._trees: list[tuple[str, tuple[int, ...], int]] = []
        self._numbers: dict[tuple[str, tuple[int, ...]], int] = {}

    def derivations(self, goal: int) -> Iterator[Derivation]:
        found = self._queue(goal).found
        for rank in count():
            wanted = [(goal, rank)]
            while wanted:
                node, wanted_rank = wanted[-1]
                if self._queue(node).settles(wanted_rank):
                    wanted.pop()
                else:
                    wanted += self._advance(node)
            if rank == len(found):
                return
            yield Derivation(self._term(found[rank].trees[0]), found[rank].log_weight)

    def _queue(self, node: int) -> _Queue:
        if node not in self._queues:
            costs = self._costs
            # Ties go to the earlier step, and so to the earlier rule.
            self._forest[node].sort(key=lambda s: s.production.number if s.production else 0)
            ways = [
                _Way(step.cost + sum(costs[t] for t in step.tails), number, (0,) * len(step.tails))
                for number, step in enumerate(self._forest[node])
                if all(tail in costs for tail in step.tails)
            ]
            self._queues[node] = _Queue(sorted(ways))
        return self._queues[node]

    def _advance(self, node: int) -> list[tuple[int, int]]:
        """Do a little more for a node, or return the derivations that must be settled first."""
        queue = self._queue(node)
        way = queue.last or queue.candidates[0]
        step = self._forest[node][way.step]
        ahead = 1 if queue.last else 0
        needs = [(tail, rank + ahead) for tail, rank in zip(step.tails, way.ranks, strict=True)]
        if unsettled := [need for need in needs if not self._queue(need[0]).settles(need[1])]:
            return unsettled
        if queue.last:
            self._offer_neighbours(queue, step, way)
            queue.last = None
            return []
        queue.last = heapq.heappop(queue.candidates)
        found = self._build(step, way)
        # A symmetric graph, or a label that two rules share, gives one tree in several ways.
        if found.trees not in queue.distinct:
            queue.distinct.add(found.trees)
            queue.found.append(found)
        return []

    def _offer_neighbours(self, queue: _Queue, step: Step, way: _Way) -> None:
        for place, (tail, rank) in enumerate(zip(step.tails, way.ranks, strict=True)):
            found = self._queues[tail].found
            ranks = (*way.ranks[:place], rank + 1, *way.ranks[place + 1 :])
            if rank + 1 < len(found) and (way.step, ranks) not in queue.offered:
                queue.offered.add((way.step, ranks))
                cost = way.cost - found[rank].cost + found[rank + 1].cost
                heapq.heappush(queue.candidates, _Way(cost, way.step, ranks))

    def _build(self, step: Step, way: _Way) -> _Found:
        below = [self._queues[t].found[rank] for t, rank in zip(step.tails, way.ranks, strict=True)]
        trees = tuple(tree for found in below for tree in found.trees)
        log_weight = sum(found.log_weight for found in below)
        if step.production:
            rule, places = step.production.rule, step.production.places
            trees = (self._number(rule.label, tuple(trees[place] for place in places)),)
            log_weight += math.log(rule.weight) if rule.weight else -math.inf
        return _Found(way.cost, log_weight, trees)

    def _number(self, label: str, children: tuple[int, ...]) -> int:
        if (label, children) not in self._numbers:
            size = 1 + sum(self._trees[child][2] for child in children)
            check_size(size, "rules")
            self._numbers[label, children] = len(self._trees)
            self._trees.append((label, children, size))
        return self._numbers[label, children]

    def _term(self, tree: int) -> Term:
        backwards = []
        stack = [tree]
        while stack:
            label, children, _ = self._trees[stack.pop()]
            backwards.append((label, len(children)))
            stack += children
        return Term(tuple(reversed(backwards)))
