"""Finding the reasons for a sentence's order, whichever engine chose it."""

import math
from collections.abc import Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

from treesay.explanation.records import Choice, Evidence, Explanation, Hint
from treesay.ordering.derivation import Decision, Engine, Option, spoken_order
from treesay.ordering.grammar.patterns import Match, Patterns, symbols_of
from treesay.sentence import Sentence
from treesay.pipeline.stages import Stages
from treesay.trees.skeleton import Skeleton, skeleton_of
from treesay.trees.tree import Tree, Word

# Patterns are sought among this many of a head's dependents: the nearest to where two orders part.
_MAX_DEPENDENTS = 8

_loaded: WeakKeyDictionary[Stages, Patterns] = WeakKeyDictionary()


def explain(sentence: Sentence, stages: Stages) -> Explanation:
    """Explain a sentence that these stages realised. For runners-up, `n_best` must have been 2+."""
    reading = sentence._reading
    skeleton = reading.skeleton
    ids = {node: id for id, node in enumerate(reading.order, start=1)}
    choices = []
    if reading.derivation:
        tree = _Reasons(skeleton, ids, _patterns(stages), _deciding_hints(skeleton, stages.engine))
        for decision in reading.derivation:
            choices.append(tree.choice(decision, reading.choices.get(decision.head, 0)))
    depth = [0] * len(skeleton)
    for node in range(1, len(skeleton)):
        depth[node] = depth[skeleton.heads[node]] + 1
    choices.sort(key=lambda choice: (depth[reading.order[choice.head - 1]], choice.head))
    return Explanation(sentence, stages.engine_name, tuple(choices))


def _patterns(stages: Stages) -> Patterns:
    """A grammar engine has the patterns at hand. For the neural engine they are loaded once."""
    if stages not in _loaded:
        patterns = getattr(stages.engine, "patterns", None)
        _loaded[stages] = patterns or Patterns(stages.model.part("grammar"))
    return _loaded[stages]


def _deciding_hints(skeleton: Skeleton, engine: Engine) -> set[int]:
    """The hinted nodes that the engine would put elsewhere if the tree had no hints."""
    if not any(node.hint for node in skeleton.nodes):
        return set()
    bare = _without_hints(skeleton)
    (derivation,) = engine.order([bare])
    place = {bare.rows[node]: at for at, node in enumerate(spoken_order(derivation))}
    deciding = set()
    for head, dependents in enumerate(skeleton.dependents):
        chain = [(skeleton.nodes[n].hint, n) for n in dependents if skeleton.nodes[n].hint]
        for (_, first), (_, second) in pairwise(sorted([*chain, (0, head)])):
            # Two like words that change places change nothing.
            if place[first] > place[second] and not _alike(skeleton, first, second):
                deciding |= {first, second} - {head}
    return deciding


def _without_hints(skeleton: Skeleton) -> Skeleton:
    """A skeleton whose rows are this one's nodes. It is numbered anew, or hints would break ties."""
    words: list[Word] = []
    for node, head in zip(skeleton.nodes, skeleton.heads, strict=True):
        word = Word(lemma="" if node.verbatim else node.lemma, form=node.lemma)
        word.upos, word.xpos, word.relation = node.upos, node.xpos, node.relation
        word.feats = dict(feature.partition("=")[::2] for feature in node.feats.split("|") if feature)
        word.head = words[head] if head >= 0 else None
        words.append(word)
    return skeleton_of(Tree(words=words))


def _alike(skeleton: Skeleton, first: int, second: int) -> bool:
    one, other = (skeleton.nodes[node]._replace(hint=0) for node in (first, second))
    return one == other and not skeleton.dependents[first] and not skeleton.dependents[second]


class _Reasons:
    """Turns one tree's decisions into choices."""

    def __init__(
        self, skeleton: Skeleton, ids: dict[int, int], patterns: Patterns, deciding: set[int]
    ) -> None:
        self._skeleton = skeleton
        self._ids = ids
        self._patterns = patterns
        self._deciding = deciding

    def choice(self, decision: Decision, rank: int) -> Choice:
        head, chosen, skeleton = decision.head, decision.options[rank], self._skeleton
        rival = next((option for option in decision.options if self._differ(option, chosen)), None)
        supporting, opposing = self._evidence(head, chosen, rival) if rival else ((), ())
        dependents = [node for node in chosen.order if node != head]
        return Choice(
            head=self._ids[head],
            order=self._words(chosen.order),
            probability=_probability(chosen),
            runner_up=self._words(rival.order) if rival else None,
            runner_up_probability=_probability(rival) if rival else None,
            rules=self._rules(head, chosen, rival),
            supporting=supporting,
            opposing=opposing,
            hints=tuple(
                Hint(self._ids[node], skeleton.nodes[node].hint, node in self._deciding)
                for node in dependents
                if skeleton.nodes[node].hint
            ),
            lifted=self._words([node for node in dependents if skeleton.heads[node] != head]),
            reranked=rank > 0,
        )

    def _words(self, nodes: Sequence[int]) -> tuple[int, ...]:
        return tuple(self._ids[node] for node in nodes)

    def _differ(self, one: Option, other: Option) -> bool:
        pairs = zip(one.order, other.order, strict=True)
        return any(a != b and not _alike(self._skeleton, a, b) for a, b in pairs)

    def _rules(self, head: int, chosen: Option, rival: Option | None) -> tuple[Evidence, ...]:
        return tuple(
            Evidence(
                self._words(rule.order),
                tuple(map(str, symbols_of(self._skeleton, head, rule))),
                rule.support,
                rival.rules[number].support if rival else None,
                rule.total,
                rule.backoff or None,
            )
            for number, rule in enumerate(chosen.rules)
        )

    def _evidence(
        self, head: int, chosen: Option, rival: Option
    ) -> tuple[tuple[Evidence, ...], tuple[Evidence, ...]]:
        """The patterns that prefer the choice, and those that prefer its rival."""
        parting = next(at for at, node in enumerate(chosen.order) if node != rival.order[at])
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
        pattern = tuple(str(self._patterns.symbol(match.symbols[node])) for node in nodes)
        total = sum(match.orders.values())
        return Evidence(self._words(nodes), pattern, match.support(ours), match.support(theirs), total)


def _probability(option: Option) -> float:
    return math.exp(min(option.score, 0.0))
