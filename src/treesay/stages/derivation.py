"""What every engine returns: for each head, the order in which its dependents are spoken."""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from treesay.trees.batch import Batch


class Rule(NamedTuple):
    """A counted pattern that attached some dependents to their head."""

    # The head and those dependents, as spoken, and whether each matched by lemma and not by UPOS.
    order: tuple[int, ...]
    lexical: tuple[bool, ...]
    # How often the treebank had the pattern in this order, and in any order.
    support: int
    total: int
    # Empty for an ordinary pattern; else what the engine fell back on.
    backoff: str = ""


class Option(NamedTuple):
    """An order of a head and its dependents, each dependent standing for its whole phrase."""

    order: tuple[int, ...]
    # The logarithm of the engine's probability that this is the right order.
    score: float
    rules: tuple[Rule, ...] = ()


class Decision(NamedTuple):
    """A head's options, the chosen one first. A word lifted over a crossing arc is a member of
    an ancestor's options instead of its own head's."""

    head: int
    options: tuple[Option, ...]


# One decision for each node that has anything to order. Nodes are numbered as in the skeleton.
Derivation = list[Decision]


class Engine(Protocol):
    """Orders trees. An engine holds no state that a call changes."""

    def order(self, trees: Batch, k: int = 1) -> list[Derivation]:
        """Derive each tree, with up to `k` options for each head, all of which obey the hints."""
        ...


# Derives some of the same trees, by their numbers, with up to so many options.
Again = Callable[[Sequence[int], int], list[Derivation]]


@runtime_checkable
class ScoreKeepingEngine(Protocol):
    """An engine that can find more options later without scoring a tree again."""

    def order_for_now(self, trees: Batch, k: int) -> tuple[list[Derivation], Again]: ...


@runtime_checkable
class ScoringEngine(Protocol):
    """An engine that knows the probability of any order, and not only of its best."""

    def likelihoods(self, trees: Batch) -> list[float]:
        """The log probability of each tree's row order, which must obey its hints."""
        ...


def spoken_order(derivation: Derivation, choices: Mapping[int, int] | None = None) -> list[int]:
    """The nodes as spoken. `choices` says which option a head takes, if not its first."""
    choices = choices or {}
    orders = {head: options[choices.get(head, 0)].order for head, options in derivation}
    spoken = []
    pending = [0]
    while pending:
        node = pending.pop()
        if node in orders:
            pending.extend(reversed(orders.pop(node)))
        else:
            spoken.append(node)
    return spoken


def ranked_choices(derivation: Derivation) -> Iterator[tuple[float, dict[int, int]]]:
    """Every way to choose among the options, best first, each with its summed score.

    An engine that does not choose by score may rate a runner-up above its choice. That counts as a
    tie, so that the engine's own sentence always comes first.
    """
    best = sum(options[0].score for _, options in derivation)
    open_heads = [decision for decision in derivation if len(decision.options) > 1]
    # A choice is reached once only, because changes are made at ever later heads.
    queue: list[tuple[float, tuple[tuple[int, int], ...]]] = [(0.0, ())]
    while queue:
        loss, changes = heapq.heappop(queue)
        yield best - loss, {open_heads[index].head: rank for index, rank in changes}
        last, rank = changes[-1] if changes else (-1, 0)
        steps = [(changes, index, 1) for index in range(last + 1, len(open_heads))]
        if changes and rank + 1 < len(open_heads[last].options):
            steps.append((changes[:-1], last, rank + 1))
        for kept, index, rank in steps:
            options = open_heads[index].options
            step = max(0.0, options[rank - 1].score - options[rank].score)
            heapq.heappush(queue, (loss + step, (*kept, (index, rank))))
