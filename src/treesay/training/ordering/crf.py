"""The loss of a CRF over each family's orders, and its gradient."""

import numpy as np
from numpy.typing import NDArray

from treesay.stages.ordering.neural.lattice import (
    BOTH_LEFT,
    BOTH_RIGHT,
    NEXT_LEFT,
    NEXT_RIGHT,
    PAIR_SCORES,
    PRECEDES,
    Floats,
    Ints,
)
from treesay.training.ordering.kernels import kernel
from treesay.training.ordering.steps import (
    END_NEXT,
    FIRST_NEXT,
    MEMBER,
    SPOKEN,
    build_lattice,
    link_score,
    look_ahead,
    pair_table,
)

# Families are cut to this size for training.
MAX_MEMBERS = 12


@kernel
def _count_step(counts: Floats, spoken: int, member: int, amount: float) -> None:
    for other in range(len(counts)):
        if spoken >> other & 1:
            if not spoken & 1:
                counts[other, member, BOTH_LEFT] += amount
        elif other != member:
            counts[member, other, PRECEDES] += amount
            if spoken & 1 or member == 0:
                counts[member, other, BOTH_RIGHT] += amount


@kernel
def _family_loss(table: Floats, before: Ints, truth: Ints, counts: Floats) -> float:
    """Minus the true order's log probability. `counts` gets each score's expected less true use."""
    steps, gains = build_lattice(table, before)
    _, total = look_ahead(table, steps, gains)
    chances = np.zeros(len(steps))
    chances[0] = 1.0
    true_step, place, loss = 0, 0, total[0]
    for step in range(len(steps)):
        is_true = step == true_step
        if step:
            _count_step(counts, steps[step, SPOKEN], steps[step, MEMBER], chances[step] - is_true)
        for following in range(steps[step, FIRST_NEXT], steps[step, END_NEXT]):
            score = link_score(table, steps, gains, step, following)
            chance = chances[step] * np.exp(score + total[following] - total[step])
            chances[following] += chance
            if is_true and steps[following, MEMBER] == truth[place]:
                true_step, loss, chance = following, loss - score, chance - 1
            if step:
                side = NEXT_LEFT + (steps[following, SPOKEN] & 1)
                counts[steps[step, MEMBER], steps[following, MEMBER], side] += chance
        place += is_true
    return float(loss)


@kernel
def loss_and_gradient(
    pair_scores: NDArray[np.float32], starts: Ints, before: Ints, truth: Ints, margin: float
) -> tuple[float, NDArray[np.float32]]:
    """The summed loss of packed families. `truth` is each one's members in their true order."""
    gradient = np.empty_like(pair_scores)
    loss, pair = 0.0, 0
    for family in range(len(starts) - 1):
        start, end = starts[family], starts[family + 1]
        table = pair_table(pair_scores[pair:], end - start)
        for place in range(start, end - 1):
            table[truth[place], truth[place + 1], NEXT_LEFT] -= margin
            table[truth[place], truth[place + 1], NEXT_RIGHT] -= margin
        counts = np.zeros_like(table)
        loss += _family_loss(table, before[start:end], truth[start:end], counts)
        for a in range(end - start):
            for b in range(end - start):
                if a != b:
                    for kind in range(PAIR_SCORES):
                        gradient[pair, kind] = counts[a, b, kind]
                    pair += 1
    return loss, gradient
