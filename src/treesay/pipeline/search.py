"""The search for a tree's best sentences: over completions, orders and forms."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import NamedTuple

from treesay.ordering.derivation import Derivation, ranked_choices, spoken_order
from treesay.ordering.proofreading import Proofreader
from treesay.pipeline.placement import merge_orders
from treesay.sentence import Reading
from treesay.trees.skeleton import Skeleton
from treesay.wording import Lexicon, Phrasing, Wording
from treesay.wording.edits import fold
from treesay.wording.style import Style

# Like dependents can swap places to no effect, so more orders are tried than are asked for.
_TRIES_PER_SENTENCE = 8
# A form that is ten times less likely than the best is a mistake, not an alternative.
_FORM_REACH = math.log(10)


class Draft(NamedTuple):
    """A shallow tree that a request may be spoken as, with the engine's options for its heads."""

    skeleton: Skeleton
    derivation: Derivation
    # For a deep tree, the log probability of this completion.
    score: float
    # If the row order is to be kept, the rows that have no place in it yet.
    unplaced: frozenset[int] | None
    # The heads that take another option than their first, for that would be a fault.
    mended: dict[int, int]


class _Order(NamedTuple):
    skeleton: Skeleton
    derivation: Derivation
    choices: dict[int, int]
    nodes: list[int]
    score: float

    def worded(self, phrasing: Phrasing) -> Reading:
        score = float(self.score + sum(phrasing.scores))
        return Reading(self.skeleton, self.derivation, self.choices, self.nodes, phrasing, score)


class Search:
    """One tree's `count` best sentences, no two of one text, and none over `reach` nats behind."""

    def __init__(
        self, drafts: Sequence[Draft], count: int, proofreader: Proofreader, reach: float = math.inf
    ) -> None:
        self.count, self.lacking, self.reach = count, count, reach
        self.best = _first_order(drafts[0])
        self._orders: Iterator[_Order] = iter([self.best])
        if count > 1:
            others = heapq.merge(*map(_orders, drafts), key=lambda order: -order.score)
            near = takewhile(lambda order: order.score > self.best.score - reach, others)
            tried = islice(near, 1 + _TRIES_PER_SENTENCE * (count - 1))
            most = proofreader.faults(*self.best[:3]) if self.best.derivation else math.inf
            sound = (o for o in tried if not o.derivation or proofreader.faults(*o[:3]) <= most)
            self._orders = chain([self.best], (o for o in sound if o != self.best))
        self._found: dict[str, Reading] = {}

    def next_orders(self) -> Iterator[_Order]:
        return islice(self._orders, self.lacking)

    def add(self, reading: Reading) -> None:
        if self._found.setdefault(reading.text() if self.count > 1 else "", reading) is reading:
            self.lacking -= 1

    def readings(self) -> list[Reading]:
        first, *others = self._found.values()
        if not others:
            return [first]
        return ranked(first, [r for r in others if r.score > first.score - self.reach], self.count)


def ranked(first: Reading, others: Sequence[Reading], count: int) -> list[Reading]:
    """A choice and its runners-up. It was made stage by stage, so a likelier one only ties it."""
    capped = [other._replace(score=min(other.score, first.score)) for other in others]
    return [first, *sorted(capped, key=lambda reading: -reading.score)[: count - 1]]


def run_searches(
    searches: Sequence[Search], wording: Wording, lexicon: Lexicon | None, style: Style
) -> None:
    """Each round words, in one batch, as many further orders as each tree still lacks."""
    open_ = searches
    while wanted := [(search, order) for search in open_ for order in search.next_orders()]:
        orders = [order for _, order in wanted]
        phrasings = wording.say(
            [o.skeleton for o in orders], [o.nodes for o in orders], lexicon, style
        )
        for (search, order), phrasing in zip(wanted, phrasings, strict=True):
            search.add(order.worded(phrasing))
        open_ = [search for search in open_ if search.lacking]
    _vary_forms([search for search in searches if search.count > 1], wording, lexicon, style)


def _vary_forms(
    searches: Sequence[Search], wording: Wording, lexicon: Lexicon | None, style: Style
) -> None:
    """Word each best order again, each time with one word in a form that was its runner-up."""
    skeletons, orders = [s.best.skeleton for s in searches], [s.best.nodes for s in searches]
    chances = wording.chances(skeletons, orders, lexicon, style)
    wanted = [
        (search, (node, form))
        for search, words in zip(searches, chances, strict=True)
        for loss, node, form in heapq.nsmallest(search.count - 1, _runners_up(words))
        if loss < min(search.reach, _FORM_REACH)
    ]
    scores = dict(zip(searches, chances, strict=True))
    best = [search.best for search, _ in wanted]
    demands = [demand for _, demand in wanted]
    phrasings = wording.say(
        [o.skeleton for o in best], [o.nodes for o in best], lexicon, style, demands
    )
    for (search, (node, _)), phrasing in zip(wanted, phrasings, strict=True):
        phrasing.scores[node] = scores[search][node].get(fold(phrasing.forms[node]), -math.inf)
        if math.isfinite(phrasing.scores[node]):
            search.add(search.best.worded(phrasing))


def _runners_up(words: Sequence[dict[str, float]]) -> Iterator[tuple[float, int, str]]:
    for node, chances in enumerate(words):
        best, *others = sorted(chances, key=lambda form: -chances[form])
        yield from ((chances[best] - chances[form], node, form) for form in others)


def _first_order(draft: Draft) -> _Order:
    skeleton, derivation, base, unplaced, mended = draft
    if unplaced is not None:
        return next(_orders(draft))
    scores = (min(o[mended.get(head, 0)].score, o[0].score) for head, o in derivation)
    return _Order(
        skeleton, derivation, mended, spoken_order(derivation, mended), base + sum(scores)
    )


def _orders(draft: Draft) -> Iterator[_Order]:
    """The orders in which a draft may be spoken, best first."""
    skeleton, derivation, base, unplaced, mended = draft
    if unplaced is None:
        for score, choices in ranked_choices(derivation):
            nodes = spoken_order(derivation, choices)
            yield _Order(skeleton, derivation, choices, nodes, base + score)
    elif unplaced:
        nodes = merge_orders(skeleton, unplaced, spoken_order(derivation, mended))
        yield _Order(skeleton, [], {}, nodes, base)
    else:
        yield _Order(skeleton, [], {}, skeleton.row_order(), base)
