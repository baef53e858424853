"""Beam search over a network's subwords, among those that some rules allow."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from treesay.stages.network.running import Floats
from treesay.stages.text2text.network import Drafts, on_one_thread

BEAM = 4
State = TypeVar("State", bound=Hashable)


class Candidate(NamedTuple, Generic[State]):
    """A sentence or its beginning: its log probability, and what the rules know of it."""

    score: float
    state: State


def beam_search(
    network: Any,
    source: list[int],
    start: State,
    moves: Callable[[State, Floats], Iterable[tuple[int, State]]],
    end: int,
) -> list[Candidate[State]]:
    """Up to `BEAM` sentences for a tree, the likeliest first.

    `moves` is given a state and each token's log probability. It says which tokens may come next,
    and the state after each, and must in time leave only `end`. A tree is never batched with
    another, for padding would change the rounding, and with it now and then the sentence.
    """
    beam, finished = [Candidate(0.0, start)], list[Candidate[State]]()
    with on_one_thread():
        drafts = Drafts(network, source)
        while True:
            steps = [
                (score + float(chances[token]), draft, token, after)
                for draft, ((score, state), chances) in enumerate(
                    zip(beam, drafts.chances, strict=True)
                )
                for token, after in moves(state, chances)
            ]
            steps = _best(steps, BEAM - len(finished))
            finished += [
                Candidate(score, state) for score, _, token, state in steps if token == end
            ]
            if not (steps := [step for step in steps if step[2] != end]):
                return sorted(finished, key=lambda candidate: -candidate.score)
            beam = [Candidate(score, state) for score, _, _, state in steps]
            drafts.extend([step[1] for step in steps], [step[2] for step in steps])


def _best(
    steps: list[tuple[float, int, int, State]], count: int
) -> list[tuple[float, int, int, State]]:
    """The likeliest steps to distinct states. Two spellings of one order need no place each."""
    distinct: dict[State, tuple[float, int, int, State]] = {}
    for step in sorted(steps, key=lambda step: -step[0]):
        distinct.setdefault(step[3], step)
        if len(distinct) == count:
            break
    return list(distinct.values())
