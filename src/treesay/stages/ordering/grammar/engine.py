"""The engine. On a tree, parsing falls apart into a small search for each head."""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

from treesay.modelfile import Part
from treesay.stages.derivation import Again, Decision, Derivation, Option, Rule
from treesay.stages.ordering.grammar.family import Members, apply_rules, turned
from treesay.stages.ordering.grammar.matching import TAG
from treesay.stages.ordering.grammar.odds import Odds, Order, likeliest, odds_of, outer_members
from treesay.stages.ordering.grammar.patterns import Patterns, symbols_of, universal
from treesay.stages.ordering.grammar.search import Search, odds_beyond, total_odds
from treesay.stages.ordering.grammar.trie import MAX_DEPENDENTS
from treesay.stages.ordering.grammar.weights import WIDEST, frequency_weights, ranked_weights
from treesay.stages.ordering.grammar.wholes import Wholes
from treesay.stages.ordering.grammar.wide import edge_rules, wide_likelihood, wide_options
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton


class Candidates(NamedTuple):
    """The rules that can attach a head's dependents, with their weights.

    A rule wraps the head's phrase so far, and each dependent is attached once. The stages come one
    after the other; on each side, hinted words are attached inside out; else any order will do.
    """

    rules: dict[Rule, float]
    stages: list[list[int]]


class GrammarEngine:
    """Orders words by the fewest, most lexical and best attested of the counted patterns.

    With `wholes` it is the 2019 system, whose patterns are whole families.
    `clauses` are the relations at which a tree is cut; by default, those that the model names.
    """

    def __init__(
        self, part: Part, wholes: bool = False, *, clauses: Iterable[str] | None = None
    ) -> None:
        self.patterns = Patterns(part)
        self._wholes = Wholes(part) if wholes else None
        self._largest = 1 if self._wholes else MAX_DEPENDENTS
        if clauses is None:
            clauses = () if self._wholes else _stated_clauses(part)
        self.clauses = frozenset(clauses)

    def order(self, trees: Batch, k: int = 1) -> list[Derivation]:
        """Derive each tree. A runner-up has the choice's patterns, with its own order's counts."""
        return [
            [
                Decision(head, self._options(skeleton, self._family(skeleton, head), k))
                for head, dependents in enumerate(skeleton.dependents)
                if dependents
            ]
            for skeleton in trees.skeletons
        ]

    def order_for_now(self, trees: Batch, k: int) -> tuple[list[Derivation], Again]:
        derivations = self.order(trees, k)

        def widened(skeleton: Skeleton, decision: Decision, k: int) -> Decision:
            head, (chosen, *_) = decision
            family = self._family(skeleton, head)
            return Decision(head, self._options(skeleton, family, k, chosen.rules))

        return derivations, lambda some, k: [
            [widened(trees.skeletons[n], decision, k) for decision in derivations[n]] for n in some
        ]

    def likelihoods(self, trees: Batch) -> list[float]:
        """Arcs that cross cost nothing here, since each head's dependents are ordered alone."""
        return [
            sum(self._likelihood(skeleton, head) for head in set(skeleton.heads[1:]))
            for skeleton in trees.skeletons
        ]

    def _likelihood(self, skeleton: Skeleton, head: int) -> float:
        family = self._family(skeleton, head)
        order = sorted(range(len(family.nodes)), key=lambda m: skeleton.rows[family.nodes[m]])
        if len(family.dependents) > WIDEST:
            return wide_likelihood(family, order)
        odds = family.odds()
        return min(log(odds_of(tuple(order), odds) / total_odds(odds_beyond(odds))), 0.0)

    def candidates(self, skeleton: Skeleton, head: int) -> Candidates:
        """All that the search for one head chooses from."""
        family = self._family(skeleton, head)
        outer: set[int] = set()
        if len(family.dependents) > WIDEST:
            rules = [rule for member in family.dependents for rule in edge_rules(family, member)]
        elif whole := self._whole_rule(family):
            rules = [whole]
        else:
            rules = [family.rule(row) for row in family.rules(self._largest)]
            outer = self._outer(skeleton, family, family.odds())
        inner = [member for member in family.dependents if member not in outer]
        stages = [list(family.spoken(stage)) for stage in (inner, sorted(outer)) if stage]
        return Candidates((frequency_weights if self._wholes else ranked_weights)(rules), stages)

    def _family(self, skeleton: Skeleton, head: int) -> Members:
        return Members.of(skeleton, head, self.patterns, lexical=not self._wholes)

    def _options(
        self, skeleton: Skeleton, family: Members, k: int, rules: tuple[Rule, ...] = ()
    ) -> tuple[Option, ...]:
        """`rules` are those of the best derivation, if it has been found before."""
        if len(family.dependents) > WIDEST:
            return wide_options(family, k)
        beyond = odds_beyond(odds := family.odds())
        total = total_odds(beyond)
        if not rules and (whole := self._whole_rule(family)):
            rules = (whole,)
        elif not rules:
            outer = sum(1 << member for member in self._outer(skeleton, family, odds))
            search = Search(family.matches(self._largest), family.hints, beyond, outer)
            rules = tuple(map(family.rule, search.best_derivation()))

        def score(order: Order) -> float:
            return min(log(odds_of(order, odds) / total), 0.0)

        spoken = apply_rules(family.nodes[0], rules)
        chosen = tuple(map(family.nodes.index, spoken))
        options = [Option(spoken, score(chosen), rules)]
        for order in likeliest(odds, k) if k > 1 else ():
            if order != chosen and len(options) < k:
                spoken = family.spoken(order)
                recounted = tuple(self._recount(skeleton, family, rule, spoken) for rule in rules)
                options.append(Option(spoken, score(order), recounted))
        return tuple(options)

    def _outer(self, skeleton: Skeleton, family: Members, odds: Odds) -> set[int]:
        relations = [skeleton.nodes[node].relation for node in family.nodes[1:]]
        clauses = [
            member
            for member, relation in enumerate(relations, start=1)
            if relation in self.clauses or universal(relation) in self.clauses
        ]
        if not clauses:
            return set()
        marks = [m for m, relation in enumerate(relations, start=1) if relation == "punct"]
        return outer_members(clauses, marks, family.hints, odds)

    def _whole_rule(self, family: Members) -> Rule | None:
        """The 2019 system's rule for all of a family, if it was seen in an order that will do."""
        if not self._wholes:
            return None
        tags = [row[TAG] for row in family.rows]
        orders = self._wholes.orders(tags)
        for spoken, count in orders.most_common():
            # Like members take their places in turn, which is the order of their hints.
            members = sorted(range(len(tags)), key=tags.__getitem__)
            places = sorted(range(len(tags)), key=spoken.__getitem__)
            order = [member for _, member in sorted(zip(places, members, strict=True))]
            hints = [family.hints[member] for member in order if family.hints[member] or not member]
            if hints == sorted(hints):
                return Rule(family.spoken(order), (False,) * len(order), count, orders.total())
        return None

    def _recount(self, skeleton: Skeleton, family: Members, rule: Rule, spoken: Order) -> Rule:
        """A rule's pattern, in the order that it has in `spoken`."""
        lexical = dict(zip(rule.order, rule.lexical, strict=True))
        order = tuple(node for node in spoken if node in lexical)
        if order == rule.order:
            return rule
        if len(order) == 2:
            return turned(rule)
        rule = rule._replace(order=order, lexical=tuple(lexical[node] for node in order))
        if self._wholes:
            tags = [family.rows[family.nodes.index(node)][TAG] for node in order]
            return rule._replace(support=self._wholes.orders(tags)[tuple(tags)])
        return rule._replace(
            support=self.patterns.count(symbols_of(skeleton, family.nodes[0], rule))
        )


def _stated_clauses(part: Part) -> list[str]:
    settings = part.json("settings")
    clauses = settings.get("clauses") if isinstance(settings, dict) else None
    if not isinstance(clauses, list) or not all(isinstance(clause, str) for clause in clauses):
        raise part.damaged("settings")
    return clauses
