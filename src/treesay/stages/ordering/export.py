"""The grammar that the grammar engine induces for one tree, as an IRTG that Alto can read.

Each word has states of its own, and a label in the graph that no other word has. So each
derivation of the graph is one of the engine's, with the same weight.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise, product
from typing import NamedTuple

from treesay import irtg
from treesay.irtg.alto import GRAPHS, STRINGS
from treesay.irtg.grammar import Interpretation
from treesay.irtg.sgraph import SGraph, write_graph
from treesay.irtg.strings import CONCATENATE, STAR
from treesay.irtg.terms import Term
from treesay.stages.derivation import Rule
from treesay.stages.ordering.grammar.engine import Candidates, GrammarEngine
from treesay.stages.ordering.grammar.patterns import symbols_of
from treesay.stages.ordering.grammar.weights import WIDEST
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton

STRING, GRAPH = "string", "graph"

_NAME_LENGTH = 30
_HEAD = Term.of("?1")
_join = partial(Term.of, CONCATENATE)
_merge = partial(Term.of, "merge")


class Export(NamedTuple):
    grammar: irtg.Grammar
    graph: str


class _Progress(NamedTuple):
    """How far a head's phrase is: its stage, and how many hinted words it has on each side."""

    stage: int
    left: int
    right: int


def export_grammar(engine: GrammarEngine, skeleton: Skeleton, forms: Sequence[str]) -> Export:
    """The grammar and graph of a tree whose nodes are spoken as `forms`."""
    chosen = {head: options[0].rules for head, options in engine.order(Batch([skeleton]))[0]}
    builder = _Builder(skeleton)
    for node, form in enumerate(forms):
        builder.add_phrase(node, form, _rules_of(engine, skeleton, node, chosen.get(node, ())))
    interpretations = {
        STRING: Interpretation(STRINGS, builder.strings),
        GRAPH: Interpretation(GRAPHS, builder.graphs),
    }
    grammar = irtg.Grammar(tuple(builder.rules), frozenset(builder.names[:1]), interpretations)
    edges = [(head, builder.roles[node], node) for node, head in enumerate(skeleton.heads) if node]
    return Export(grammar, write_graph(SGraph(tuple(builder.names), tuple(edges))))


def _rules_of(
    engine: GrammarEngine, skeleton: Skeleton, head: int, chosen: Sequence[Rule]
) -> Candidates:
    """A head's rules and stages, with the rules that the engine chose in front."""
    if not chosen:
        return Candidates({}, [[]])
    weights, stages = engine.candidates(skeleton, head)
    if len(skeleton.dependents[head]) > WIDEST:
        # With every order of attachment open, the chart would double with each dependent.
        stages = [[node for node in rule.order if node != head] for rule in chosen]
    # Weights do not choose among the shortest derivations. The parser breaks ties for the earlier
    # rule, so the engine's own come first, from the outside in.
    return Candidates({rule: weights[rule] for rule in reversed(chosen)} | weights, stages)


class _Builder:
    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton = skeleton
        self.names = [_name(node.lemma, number) for number, node in enumerate(skeleton.nodes, 1)]
        self.roles = [re.sub(r"[^A-Za-z0-9]", "_", node.relation) for node in skeleton.nodes]
        self.rules: list[irtg.GrammarRule] = []
        self.strings: dict[str, Term] = {}
        self.graphs: dict[str, Term] = {}

    def add_phrase(self, head: int, form: str, candidates: Candidates) -> None:
        """Add a word, and the rules that take it through its stages to its whole phrase."""
        rules, stages = candidates
        name, ranks = self.names[head], self._ranks(head)
        spans = list(_spans(stages, ranks))

        def state(progress: _Progress) -> str:
            return name if progress == spans[-1][1] else ".".join([name, *map(str, progress)])

        word = write_graph(SGraph((name,), (), (("root", 0),)))
        self._define(name, reduce(_join, map(_token, form.split())), Term.of(word))
        self.rules.append(irtg.GrammarRule(state(spans[0][0]), name))
        stage_of = {node: number for number, stage in enumerate(stages) for node in stage}
        usable = 0
        for rule, weight in rules.items():
            dependents = [node for node in rule.order if node != head]
            if len({stage_of[node] for node in dependents}) > 1:
                continue
            hinted = [ranks[node] for node in dependents if node in ranks]
            moves = list(_moves(*spans[stage_of[dependents[0]]], hinted))
            if moves:
                usable += 1
                steps = [(state(before), state(after)) for before, after in moves]
                self._add_rule(f"{name}.r{usable}", head, rule, weight, steps)
        for (_, done), (start, _) in pairwise(spans):
            self._define("next_stage", _HEAD, _HEAD)
            self.rules.append(irtg.GrammarRule(state(start), "next_stage", (state(done),)))

    def _add_rule(
        self, label: str, head: int, rule: Rule, weight: float, steps: list[tuple[str, str]]
    ) -> None:
        dependents = [node for node in rule.order if node != head]
        variables = {node: Term.of(f"?{n}") for n, node in enumerate([head, *dependents], 1)}
        string = reduce(_join, [variables[node] for node in rule.order])
        # Rules for the same dependents then share their work in the chart.
        branches = [self._branch(node, variables[node]) for node in sorted(dependents)]
        self._define(label, string, _merge(_HEAD, reduce(_merge, branches)))
        pattern = " ".join(map(str, symbols_of(self._skeleton, head, rule)))
        comment = f"{pattern}: {rule.support:,} of {rule.total:,}"
        comment += f" (back-off: {rule.backoff})" if rule.backoff else ""
        for before, after in steps:
            children = (before, *(self.names[node] for node in dependents))
            self.rules.append(irtg.GrammarRule(after, label, children, weight, comment))
            comment = ""

    def _branch(self, node: int, phrase: Term) -> Term:
        edge = Term.of(f"(h<root> :{self.roles[node]} (d<dep>))")
        return Term.of("f_dep", _merge(edge, Term.of("r_dep", phrase)))

    def _define(self, label: str, string: Term, graph: Term) -> None:
        self.strings[label], self.graphs[label] = string, graph

    def _ranks(self, head: int) -> dict[int, int]:
        """The hints under a head, with their gaps closed: -1, -2... and 1, 2..."""
        hints = {node: self._skeleton.nodes[node].hint for node in self._skeleton.dependents[head]}
        ranks: dict[int, int] = {}
        for side in (-1, 1):
            outwards = sorted(
                (side * hint, node) for node, hint in hints.items() if side * hint > 0
            )
            ranks |= {node: side * rank for rank, (_, node) in enumerate(outwards, 1)}
        return ranks


def _spans(stages: list[list[int]], ranks: dict[int, int]) -> Iterator[tuple[_Progress, _Progress]]:
    """Where each stage starts and ends."""
    left = right = 0
    for number, stage in enumerate(stages):
        start = _Progress(number, left, right)
        left += sum(ranks.get(node, 0) < 0 for node in stage)
        right += sum(ranks.get(node, 0) > 0 for node in stage)
        yield start, _Progress(number, left, right)


def _moves(
    start: _Progress, end: _Progress, hinted: list[int]
) -> Iterator[tuple[_Progress, _Progress]]:
    """The points of a stage between which a rule with these hinted words may apply."""
    lefts = _side_moves(start.left, end.left, [-rank for rank in hinted if rank < 0])
    rights = _side_moves(start.right, end.right, [rank for rank in hinted if rank > 0])
    for left, right in product(lefts, rights):
        yield _Progress(start.stage, left[0], right[0]), _Progress(start.stage, left[1], right[1])


def _side_moves(first: int, last: int, ranks: list[int]) -> list[tuple[int, int]]:
    if not ranks:
        return [(count, count) for count in range(first, last + 1)]
    before, after = min(ranks) - 1, max(ranks)
    return [(before, after)] if after - before == len(ranks) else []


def _name(lemma: str, number: int) -> str:
    """A word's name as a state and as a label in the graph, where it is inside two quotations."""
    safe = (
        _escape(c) if c in "\"'<>% " or not c.isprintable() else c for c in lemma[:_NAME_LENGTH]
    )
    return f"{''.join(safe)}_{number}"


def _token(token: str) -> Term:
    """A token as a constant. The few that Alto has no way to spell are percent-encoded."""
    if token == CONCATENATE:
        return Term.of(STAR)
    if token == STAR or re.fullmatch(r"\?\d+", token):
        return Term.of(_escape(token[0]) + token[1:])
    return Term.of(token.replace('"', _escape('"')) if "'" in token else token)


def _escape(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode())
