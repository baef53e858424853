"""The lattice of a family's orders, step by step, as the CRF's gradient needs it.

It has a state for each set of members that the hints allow to be spoken first, and a step for each
member that may come next.
"""

import numpy as np
from numpy.typing import NDArray

from treesay.stages.ordering.neural.lattice import (
    BOTH_LEFT,
    BOTH_RIGHT,
    NEXT_LEFT,
    PAIR_SCORES,
    PRECEDES,
    Floats,
    Ints,
)
from treesay.training.ordering.kernels import kernel

# A step's columns: the set before it, the member it speaks, and the steps that can follow it.
# Step 0 is the start.
SPOKEN, MEMBER, FIRST_NEXT, END_NEXT = range(4)


@kernel
def pair_table(scores: NDArray[np.float32], size: int) -> Floats:
    """Spread a family's rows of pair scores into a square."""
    table = np.zeros((size, size, PAIR_SCORES))
    for a in range(size):
        for b in range(size):
            if a != b:
                for kind in range(PAIR_SCORES):
                    table[a, b, kind] = scores[a * (size - 1) + b - (b > a), kind]
    # This shifts all orders alike, and keeps the sums small.
    for a in range(size):
        for b in range(a):
            better = max(table[a, b, PRECEDES], table[b, a, PRECEDES])
            table[a, b, PRECEDES] -= better
            table[b, a, PRECEDES] -= better
    return table


@kernel
def _step_score(table: Floats, spoken: int, member: int) -> float:
    score = 0.0
    for other in range(len(table)):
        if spoken >> other & 1:
            if not spoken & 1:
                score += table[other, member, BOTH_LEFT]
        else:
            score += table[member, other, PRECEDES]
            if spoken & 1 or member == 0:
                score += table[member, other, BOTH_RIGHT]
    return score


@kernel
def link_score(table: Floats, steps: Ints, gains: Floats, step: int, following: int) -> float:
    """What an order gains by taking the step `following` after `step`."""
    if step == 0:
        return float(gains[following])
    side = NEXT_LEFT + (steps[following, SPOKEN] & 1)
    return float(gains[following] + table[steps[step, MEMBER], steps[following, MEMBER], side])


@kernel
def build_lattice(table: Floats, before: Ints) -> tuple[Ints, Floats]:
    """The steps, layer by layer, and what each gains whatever was spoken last."""
    size = len(table)
    room = 1 + size * (1 << (size - 1))
    steps, gains = np.zeros((room, 4), np.int64), np.zeros(room)
    # For each set that has been reached, the steps that follow it.
    spans = np.full((1 << size, 2), -1)
    step, count = 0, 1
    while step < count:
        spoken = steps[step, SPOKEN] | 1 << steps[step, MEMBER] if step else 0
        if spans[spoken, 0] < 0:
            spans[spoken, 0] = count
            for member in range(size):
                if not spoken >> member & 1 and not before[member] & ~spoken:
                    steps[count, SPOKEN], steps[count, MEMBER] = spoken, member
                    gains[count] = _step_score(table, spoken, member)
                    count += 1
            spans[spoken, 1] = count
        steps[step, FIRST_NEXT], steps[step, END_NEXT] = spans[spoken, 0], spans[spoken, 1]
        step += 1
    return steps[:count], gains[:count]


@kernel
def look_ahead(table: Floats, steps: Ints, gains: Floats) -> tuple[Floats, Floats]:
    """For each step, the best score of the ways to finish, and the log of their summed weights."""
    best, total = np.full(len(steps), -np.inf), np.full(len(steps), -np.inf)
    for step in range(len(steps) - 1, -1, -1):
        if step and steps[step, SPOKEN] | 1 << steps[step, MEMBER] == (1 << len(table)) - 1:
            best[step], total[step] = 0.0, 0.0
        for following in range(steps[step, FIRST_NEXT], steps[step, END_NEXT]):
            score = link_score(table, steps, gains, step, following) + best[following]
            best[step] = max(best[step], score)
        if steps[step, FIRST_NEXT] < steps[step, END_NEXT] and best[step] > -np.inf:
            weight = 0.0
            for following in range(steps[step, FIRST_NEXT], steps[step, END_NEXT]):
                score = link_score(table, steps, gains, step, following) + total[following]
                weight += np.exp(score - best[step])
            total[step] = best[step] + np.log(weight)
    return best, total
