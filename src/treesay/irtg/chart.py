"""A bottom-up chart parser that works from any interpretation of a grammar.

The terms of that interpretation are cut into slots, one for each distinct subterm, with a state in
place of each variable. An item says that a slot can build a certain part of the input.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from treesay.errors import TreesayError, shorten
from treesay.irtg.algebra import MAX_CHART, Budget, Decomposition
from treesay.irtg.forest import Forest, Production, Step, best_derivations
from treesay.irtg.grammar import Derivation, Grammar, GrammarRule
from treesay.irtg.terms import Term, variable


class NoDerivationError(TreesayError):
    """The grammar does not license the input."""


class _Operation(NamedTuple):
    symbol: str
    arguments: tuple[int, ...]


class _Completion(NamedTuple):
    """A rule to apply once its term is built, and the states of the children that it drops."""

    production: Production
    dropped: tuple[str, ...]


class Parser:
    """Parses inputs in one interpretation, taking at most `max_chart` steps for each."""

    def __init__(self, grammar: Grammar, interpretation: str, max_chart: int = MAX_CHART) -> None:
        self._grammar = grammar
        self._interpretation = grammar.interpretation(interpretation)
        self._max_chart = max_chart
        self._slots: dict[str | _Operation, int] = {}
        self._constants: dict[str, int] = {}
        self._uses: dict[int, list[tuple[int, _Operation, int]]] = defaultdict(list)
        self._completions: dict[int, list[_Completion]] = defaultdict(list)
        self._rules_for: dict[str, list[Production]] = defaultdict(list)
        for number, rule in enumerate(grammar.rules):
            self._add_rule(rule, number, self._interpretation.terms[rule.label])

    def parse(self, text: str) -> Iterator[Derivation]:
        """The distinct derivations of a string or graph, best first, and found on demand.

        There is at least one, or NoDerivationError is raised. There may be no end of them. Among
        equal weights, fewer rules win, and then the earlier rule, from the top down.
        """
        algebra = self._interpretation.algebra
        budget = Budget(self._max_chart)
        parts = algebra.decompose(algebra.read(text), budget)
        chart = _Chart(self, parts, budget)
        derivations = best_derivations(chart.forest, chart.fill(), budget)
        if derivations is not None:
            return derivations
        if unmatched := list(dict.fromkeys(parts.unmatched(chart.matches))):
            cause = f"no derivation: no rule matches {', '.join(unmatched[:3])}"
            raise NoDerivationError(cause, "add a rule, or check the spelling")
        cause = "no derivation: the rules do not combine into the whole input"
        raise NoDerivationError(cause, "check the states, and that the top one is marked with !")

    def _add_rule(self, rule: GrammarRule, number: int, term: Term) -> None:
        used = list(term.variables())
        if len(set(used)) < len(used):
            raise TreesayError(
                f"the term of {shorten(rule.label)} uses a child twice, so it cannot be parsed",
                "parse from another interpretation",
            )

        def slot_of(symbol: str, arguments: list[int]) -> int:
            child = variable(symbol)
            key = _Operation(symbol, tuple(arguments)) if child is None else rule.children[child]
            return self._slot(key)

        dropped = [child for child in range(len(rule.children)) if child not in used]
        production = Production.of(rule, number, used + dropped)
        completion = _Completion(production, tuple(rule.children[child] for child in dropped))
        self._completions[term.fold(slot_of)].append(completion)
        self._rules_for[rule.state].append(Production.of(rule, number, range(len(rule.children))))
        self._slot(rule.state)

    def _slot(self, key: str | _Operation) -> int:
        if key not in self._slots:
            slot = self._slots[key] = len(self._slots)
            if isinstance(key, _Operation):
                if not key.arguments:
                    self._constants[key.symbol] = slot
                for side, argument in enumerate(key.arguments):
                    self._uses[argument].append((slot, key, side))
        return self._slots[key]


class _Chart:
    def __init__(self, parser: Parser, parts: Decomposition, budget: Budget) -> None:
        self.forest: Forest = []
        self.matches: list[Any] = []
        self._parser = parser
        self._parts = parts
        self._budget = budget
        self._nodes: dict[Hashable, int] = {}
        self._agenda: list[tuple[int, Any, int]] = []
        self._waiting: dict[Hashable, dict[int, Any]] = defaultdict(dict)

    def fill(self) -> int:
        """Find every item, and return the node of the forest that derives the whole input."""
        parser = self._parser
        starts = {parser._slots.get(state) for state in parser._grammar.start_states}
        goal = self._node("goal")
        for symbol, slot in parser._constants.items():
            for part in dict.fromkeys(self._parts.constant(symbol)):
                self.matches.append(part)
                self._add(slot, part, Step(()))
        for slot, part, node in self._agenda:  # It grows as we go.
            if slot in starts and self._parts.is_whole(part):
                self.forest[goal].append(Step((node,)))
            for production, dropped in parser._completions.get(slot, ()):
                self._budget.spend()
                step = Step((node, *map(self._any_derivation, dropped)), production)
                self._add(parser._slots[production.rule.state], part, step)
            for parent, operation, side in parser._uses.get(slot, ()):
                for nodes, arguments in self._arguments(parent, operation, side, node, part):
                    result = self._parts.apply(operation.symbol, arguments)
                    if result is not None:
                        self._add(parent, result, Step(nodes))
        return goal

    def _arguments(
        self, parent: int, operation: _Operation, side: int, node: int, part: Any
    ) -> list[tuple[tuple[int, ...], tuple[Any, ...]]]:
        """The item alone, or beside each item before it that may be the other argument."""
        self._budget.spend()
        if len(operation.arguments) == 1:
            return [((node,), (part,))]
        partners: dict[int, Any] = {}
        for contact in self._parts.contacts(operation.symbol, side, part):
            self._waiting[parent, side, contact][node] = part
            partners |= self._waiting.get((parent, 1 - side, contact), {})
        self._budget.spend(len(partners))
        if side == 0:
            return [((node, other), (part, right)) for other, right in partners.items()]
        return [((other, node), (left, part)) for other, left in partners.items()]

    def _add(self, slot: int, part: Any, step: Step) -> None:
        node = self._nodes.get((slot, part))
        if node is None:
            node = self._node((slot, part))
            self._agenda.append((slot, part, node))
        self.forest[node].append(step)

    def _node(self, key: Hashable) -> int:
        self._nodes[key] = len(self.forest)
        self.forest.append([])
        return self._nodes[key]

    def _any_derivation(self, state: str) -> int:
        """A child that its rule's term drops leaves no trace, so it may be derived in any way."""
        unfilled: list[str] = []

        def node_of(state: str) -> int:
            if ("any", state) not in self._nodes:
                self._node(("any", state))
                unfilled.append(state)
            return self._nodes["any", state]

        node = node_of(state)
        for next_state in unfilled:
            for production in self._parser._rules_for.get(next_state, ()):
                step = Step(tuple(map(node_of, production.rule.children)), production)
                self.forest[node_of(next_state)].append(step)
        return node
