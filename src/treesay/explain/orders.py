"""The reasons for a sentence's order, whichever engine chose it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from treesay.explain.records import Evidence, Hint, OrderChoice
from treesay.stages.derivation import Engine, Option, spoken_order
from treesay.stages.hypotheses import Reading
from treesay.stages.loading import Stages
from treesay.stages.ordering.grammar.patterns import Match, symbols_of
from treesay.stages.ordering.proofreading import Proofreader
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton, skeleton_of
from treesay.trees.tree import Tree, Word

# Some of the best orders only swap like words, so several are needed to find one real rival.
_OPTIONS = 8
# Patterns are sought among this many of a head's dependents: the nearest to where two orders part.
_MAX_DEPENDENTS = 8


def explain_orders(reading: Reading, stages: Stages) -> tuple[OrderChoice, ...]:
    """A choice for each head, from the root down. The orders are the reading's own; the engine is
    asked again only for their rivals."""
    if not reading.derivation:
        return ()
    skeleton = reading.skeleton
    rivals = _rivals(reading, stages.engine)
    reasons = _Reasons(reading, stages, _deciding_hints(skeleton, stages.engine))
    choices = [
        reasons.choice(head, options, reading.choices.get(head, 0), rivals[head])
        for head, options in reading.derivation
    ]
    depth = [0] * len(skeleton)
    for node in range(1, len(skeleton)):
        depth[node] = depth[skeleton.heads[node]] + 1
    return tuple(sorted(choices, key=lambda c: (depth[reading.order[c.head - 1]], c.head)))


def _rivals(reading: Reading, engine: Engine) -> dict[int, tuple[Option, ...]]:
    rivals = dict(engine.order(Batch([reading.skeleton]), _OPTIONS)[0])
    for head, (first, *_) in reading.derivation:
        again = rivals[head][0] if head in rivals else None
        if not again or again.rules != first.rules or abs(again.score - first.score) > 1e-3:
            raise ValueError("another realizer made this sentence; ask that one to explain it")
    return rivals


def _deciding_hints(skeleton: Skeleton, engine: Engine) -> set[int]:
    """The hinted nodes that the engine would put elsewhere if the tree had no hints."""
    if not any(node.hint for node in skeleton.nodes):
        return set()
    bare = _without_hints(skeleton)
    (derivation,) = engine.order(Batch([bare]))
    place = {bare.rows[node]: at for at, node in enumerate(spoken_order(derivation))}
    deciding = set()
    for head, dependents in enumerate(skeleton.dependents):
        chain = [(skeleton.nodes[n].hint, n) for n in dependents if skeleton.nodes[n].hint]
        # Of like words, any may stand for any other.
        chained = [node for _, node in sorted([*chain, (0, head)])]
        free = sorted(chained, key=place.__getitem__)
        if all(_alike(skeleton, *pair) for pair in zip(chained, free, strict=True)):
            continue
        for first, second in pairwise(chained):
            if place[first] > place[second] and not _alike(skeleton, first, second):
                deciding |= {first, second} - {head}
    return deciding


def _without_hints(skeleton: Skeleton) -> Skeleton:
    """A skeleton whose rows are this one's nodes, numbered anew lest the hints break ties."""
    words: list[Word] = []
    for node, head in zip(skeleton.nodes, skeleton.heads, strict=True):
        word = Word(lemma="" if node.verbatim else node.lemma, form=node.lemma)
        word.upos, word.xpos, word.relation = node.upos, node.xpos, node.relation
        word.feats = dict(item.partition("=")[::2] for item in node.feats.split("|") if item)
        word.head = words[head] if head >= 0 else None
        words.append(word)
    return skeleton_of(Tree(words=words))


def _alike(skeleton: Skeleton, first: int, second: int) -> bool:
    """Whether two words can change places to no effect."""
    one, other = (skeleton.nodes[node]._replace(hint=0) for node in (first, second))
    leaves = not skeleton.dependents[first] and not skeleton.dependents[second]
    return first == second or (one == other and leaves)


class _Reasons:
    """Turns one tree's decisions into choices."""

    def __init__(self, reading: Reading, stages: Stages, deciding: set[int]) -> None:
        self._skeleton = reading.skeleton
        self._ids = {node: id for id, node in enumerate(reading.order, start=1)}
        self._patterns, self._reading = stages.patterns, reading
        self._proofreader = Proofreader(stages.language, uncontracted=True)
        self._deciding = deciding

    def choice(
        self, head: int, options: Sequence[Option], rank: int, rivals: Sequence[Option]
    ) -> OrderChoice:
        chosen, skeleton = options[rank], self._skeleton
        rival = next((option for option in rivals if self._parting(chosen, option) >= 0), None)
        supporting, opposing = self._evidence(head, chosen, rival) if rival else ((), ())
        dependents = [node for node in chosen.order if node != head]
        return OrderChoice(
            head=self._ids[head],
            order=self._words(chosen.order),
            probability=_probability(chosen),
            rank=rank,
            runner_up=self._words(rival.order) if rival else None,
            runner_up_probability=_probability(rival) if rival else None,
            objection=self._objection(head, chosen, rival) if rival and rank else None,
            rules=self._rules(head, chosen, rival),
            supporting=supporting,
            opposing=opposing,
            hints=tuple(
                Hint(word=self._ids[node], lin=lin, decided=node in self._deciding)
                for node in dependents
                if (lin := skeleton.nodes[node].hint)
            ),
            lifted=self._words([node for node in dependents if skeleton.heads[node] != head]),
        )

    def _objection(self, head: int, chosen: Option, rival: Option) -> str | None:
        if named := self._proofreader.objection(self._skeleton, head, chosen, rival):
            return named
        derivation, choices = self._reading.derivation, self._reading.choices
        other = [own._replace(options=(rival,)) if own.head == head else own for own in derivation]
        ours = self._proofreader.faults(self._skeleton, derivation, choices)
        theirs = self._proofreader.faults(self._skeleton, other, {**choices, head: 0})
        return "puts a punctuation mark where it cannot stand" if theirs > ours else None

    def _words(self, nodes: Sequence[int]) -> tuple[int, ...]:
        return tuple(self._ids[node] for node in nodes)

    def _parting(self, one: Option, other: Option) -> int:
        """The first place at which two orders read differently, or -1."""
        pairs = enumerate(zip(one.order, other.order, strict=True))
        return next((at for at, pair in pairs if not _alike(self._skeleton, *pair)), -1)

    def _rules(self, head: int, chosen: Option, rival: Option | None) -> tuple[Evidence, ...]:
        theirs = {frozenset(rule.order): rule.support for rule in (rival.rules if rival else ())}
        return tuple(
            Evidence(
                words=self._words(rule.order),
                pattern=tuple(map(str, symbols_of(self._skeleton, head, rule))),
                count=rule.support,
                runner_up_count=theirs.get(frozenset(rule.order)),
                total=rule.total,
                backoff=rule.backoff or None,
            )
            for rule in chosen.rules
        )

    def _evidence(
        self, head: int, chosen: Option, rival: Option
    ) -> tuple[tuple[Evidence, ...], tuple[Evidence, ...]]:
        """The patterns that prefer the choice, and those that prefer its rival."""
        parting = self._parting(chosen, rival)
        nearest = sorted(enumerate(chosen.order), key=lambda pair: abs(pair[0] - parting))
        own = [node for _, node in nearest if self._skeleton.heads[node] == head]
        own.sort(key=lambda node: node != rival.order[parting])
        members = {head, *own[:_MAX_DEPENDENTS]}
        ours, theirs = ([n for n in option.order if n in members] for option in (chosen, rival))
        sides: tuple[list[Match], list[Match]] = [], []
        for match in self._patterns.matches(self._skeleton, head, own[:_MAX_DEPENDENTS]):
            if lead := match.support(ours) - match.support(theirs):
                sides[lead < 0].append(match)
        supporting, opposing = (
            tuple(self._cite(match, ours, theirs) for match in self._best(side)) for side in sides
        )
        return supporting, opposing

    def _best(self, matches: list[Match]) -> list[Match]:
        """The most specific, and the commonest if that is another."""

        def specificity(match: Match) -> tuple[int, int]:
            names = [self._patterns.symbol(number) for number in match.symbols.values()]
            return len(names), sum(bool(symbol.lemma) for symbol in names)

        if not matches:
            return []
        ranks = [(specificity(match), sum(match.orders.values())) for match in matches]
        specific = max(range(len(matches)), key=ranks.__getitem__)
        common = max(range(len(matches)), key=lambda index: ranks[index][::-1])
        return [matches[index] for index in dict.fromkeys([specific, common])]

    def _cite(self, match: Match, ours: list[int], theirs: list[int]) -> Evidence:
        nodes = [node for node in ours if node in match.symbols]
        return Evidence(
            words=self._words(nodes),
            pattern=tuple(str(self._patterns.symbol(match.symbols[node])) for node in nodes),
            count=match.support(ours),
            runner_up_count=match.support(theirs),
            total=sum(match.orders.values()),
        )


def _probability(option: Option) -> float:
    return math.exp(min(option.score, 0.0))
