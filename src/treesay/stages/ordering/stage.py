"""The ordering stage: each tree's best order without a fault, and its runners-up."""

import heapq
from collections.abc import Iterator
from itertools import islice

from treesay.language import Language
from treesay.stages.derivation import (
    Again,
    Decision,
    Derivation,
    Engine,
    ScoreKeepingEngine,
    ranked_choices,
    spoken_order,
)
from treesay.stages.doubt import FAULT, MENDED
from treesay.stages.hypotheses import Hypotheses, Hypothesis, Request
from treesay.stages.ordering.placement import merge_orders
from treesay.stages.ordering.proofreading import OPTIONS, Proofreader
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton

# Like dependents can swap places to no effect, so more orders are tried than are asked for.
_TRIES_PER_SENTENCE = 8
# Orders that differ can still read alike once they are worded.
_SPARE = 2


class Ordering:
    def __init__(self, engine: Engine, language: Language) -> None:
        self._engine, self._language = engine, language
        self._keeping = engine if isinstance(engine, ScoreKeepingEngine) else None

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        proofreader = Proofreader(self._language, request.style.contractions == "never")
        members, skeletons = list(hypotheses.members), hypotheses.trees.skeletons
        open_ = [n for n, member in enumerate(members) if member.unplaced != frozenset()]
        trees = hypotheses.trees.take(open_)
        derivations, again = self._derive(trees, 2 * request.n_best - 1) if open_ else ([], None)
        derived = [_derived(members[n], own) for n, own in zip(open_, derivations, strict=True)]
        if again:
            self._mend(trees, derived, proofreader, again)
        for number, member in zip(open_, derived, strict=True):
            members[number] = member
        for number, member in enumerate(members):
            if member.unplaced is not None:
                members[number] = _in_row_order(
                    skeletons[number], hypotheses.members[number], member
                )
        if request.n_best == 1:
            return Hypotheses(hypotheses.trees, members)
        ordered = Hypotheses(hypotheses.trees, members)
        return ordered.branched(
            [
                branch
                for own in ordered.by_source()
                for branch in islice(
                    _runners_up(ordered, own, request.n_best, proofreader), request.n_best + _SPARE
                )
            ]
        )

    def _derive(self, trees: Batch, k: int) -> tuple[list[Derivation], Again]:
        if self._keeping:
            return self._keeping.order_for_now(trees, k)
        return self._engine.order(trees, k), lambda some, k: self._engine.order(trees.take(some), k)

    def _mend(
        self, trees: Batch, members: list[Hypothesis], proofreader: Proofreader, again: Again
    ) -> None:
        """Where the best order has a fault, look for a better one among more options."""
        derivations = [member.derivation for member in members]
        faulty = proofreader.faulty(trees, derivations, trees.words_of(m.order for m in members))
        wider = again(faulty, OPTIONS) if faulty else []
        for number, more in zip(faulty, wider, strict=True):
            changes = proofreader.mend(trees.skeletons[number], more)
            score, derivation, choices = members[number].score, [], {}
            for head, options in members[number].derivation:
                if change := changes.get(head):
                    orders = [option.order for option in options]
                    options += (change,) * (change.order not in orders)
                    choices[head] = [*orders, change.order].index(change.order)
                    score -= max(0.0, options[0].score - change.score)
                derivation.append(Decision(head, options))
            order = spoken_order(derivation, choices)
            left = proofreader.faults(trees.skeletons[number], derivation, choices)
            members[number] = members[number]._replace(
                score=score,
                derivation=derivation,
                choices=choices,
                order=order,
                doubt=MENDED + FAULT * left,
            )


def _derived(member: Hypothesis, derivation: Derivation) -> Hypothesis:
    score = member.score + sum([options[0].score for _, options in derivation])
    order = spoken_order(derivation)
    return member._replace(score=score, derivation=derivation, choices={}, order=order)


def _in_row_order(skeleton: Skeleton, given: Hypothesis, derived: Hypothesis) -> Hypothesis:
    """The engine has a say only in where added words go."""
    if given.unplaced:
        return given._replace(order=merge_orders(skeleton, given.unplaced, derived.order))
    return given._replace(order=skeleton.row_order())


def _runners_up(
    hypotheses: Hypotheses, own: list[int], count: int, proofreader: Proofreader
) -> Iterator[tuple[int, Hypothesis]]:
    """A source's chosen order, and then the best others that read differently and are no worse."""
    skeletons, best = hypotheses.trees.skeletons, hypotheses.members[own[0]]

    def reading(tree: int, member: Hypothesis) -> tuple[tuple[str, str], ...]:
        return tuple([skeletons[tree].nodes[node][2:6:3] for node in member.order])

    def faults(tree: int, member: Hypothesis) -> float:
        return proofreader.faults(skeletons[tree], member.derivation, member.choices)

    yield own[0], best
    seen, most = {reading(own[0], best)}, faults(own[0], best)
    orders = (_orders(tree, hypotheses.members[tree]) for tree in own)
    merged = heapq.merge(*orders, key=lambda pair: -pair[1].score)
    for pair in islice(merged, 1 + _TRIES_PER_SENTENCE * (count - 1)):
        if reading(*pair) not in seen and faults(*pair) <= most:
            seen.add(reading(*pair))
            yield pair


def _orders(tree: int, member: Hypothesis) -> Iterator[tuple[int, Hypothesis]]:
    """The orders in which a tree may be spoken, best first."""
    if not member.derivation:
        yield tree, member
        return
    chosen = (
        min(o[member.choices.get(head, 0)].score, o[0].score) for head, o in member.derivation
    )
    base = member.score - sum(chosen)
    for score, choices in ranked_choices(member.derivation):
        order = spoken_order(member.derivation, choices)
        yield tree, member._replace(score=base + score, choices=choices, order=order)
