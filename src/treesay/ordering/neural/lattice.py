"""The search over a family's orders.

An order's score is a sum over pairs of members, so what speaking a member adds depends only on the
set already spoken and on the last of them. The lattice has a state for each such set that the hints
allow, and a step for each member that may come next. It holds every order unless more than `width`
sets have the same size; then only the most promising are kept, which makes it a beam.
"""

import numpy as np
from numpy.typing import NDArray

from treesay.ordering.kernels import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# The scores of a pair (a, b), which count when a is spoken before b: always; when both are on that
# side of the head; and when b comes straight after a, on that side. The head is member 0.
PRECEDES, BOTH_LEFT, BOTH_RIGHT, NEXT_LEFT, NEXT_RIGHT = range(5)
PAIR_SCORES = 5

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
    # This shifts all orders alike, and makes unfinished orders comparable in the beam.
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
def _states(steps: Ints, reach: Floats, first: int, end: int) -> tuple[Ints, Ints, Floats]:
    """Merge a layer's steps by the set they lead to: each one's state, the sets, their scores."""
    slots = np.full(2 * (end - first) + 1, -1)
    states, sets = np.empty(end - first, np.int64), np.empty(end - first, np.int64)
    best = np.full(end - first, -np.inf)
    count = 0
    for step in range(first, end):
        spoken = steps[step, SPOKEN] | 1 << steps[step, MEMBER] if step else 0
        slot = spoken * 40503 % len(slots)
        while slots[slot] >= 0 and sets[slots[slot]] != spoken:
            slot = (slot + 1) % len(slots)
        if slots[slot] < 0:
            slots[slot], sets[count] = count, spoken
            count += 1
        states[step - first] = slots[slot]
        best[slots[slot]] = max(best[slots[slot]], reach[step])
    return states, sets[:count], best[:count]


@kernel
def _highest(values: Floats, count: int) -> Ints:
    """The places of the `count` highest values, best first; of equal ones, the earlier."""
    top = np.empty(min(count, len(values)), np.int64)
    for place in range(len(values)):
        rank = min(place, len(top))
        while rank > 0 and values[top[rank - 1]] < values[place]:
            if rank < len(top):
                top[rank] = top[rank - 1]
            rank -= 1
        if rank < len(top):
            top[rank] = place
    return top


@kernel
def build_lattice(table: Floats, before: Ints, width: int) -> tuple[Ints, Floats]:
    """The steps, layer by layer, and what each gains whatever was spoken last."""
    size = len(table)
    room = 1 + size * min(1 << (size - 1), width * size)
    steps, gains, reach = np.empty((room, 4), np.int64), np.empty(room), np.empty(room)
    steps[0, SPOKEN], steps[0, MEMBER], reach[0] = 0, 0, 0.0
    # Plain 0 and 1 would make numba compile `_states` a second time, for those very values.
    first, end = len(steps[:0]), len(steps[:1])
    for _ in range(size + 1):
        states, sets, best = _states(steps, reach, first, end)
        spans = np.zeros((len(sets), 2), np.int64)
        count = end
        for state in _highest(best, width) if len(sets) > width else np.arange(len(sets)):
            spans[state, 0] = count
            for member in range(size):
                if not sets[state] >> member & 1 and not before[member] & ~sets[state]:
                    steps[count, SPOKEN], steps[count, MEMBER] = sets[state], member
                    gains[count], reach[count] = _step_score(table, sets[state], member), -np.inf
                    count += 1
            spans[state, 1] = count
        for step in range(first, end):
            steps[step, FIRST_NEXT] = spans[states[step - first], 0]
            steps[step, END_NEXT] = spans[states[step - first], 1]
            for following in range(steps[step, FIRST_NEXT], steps[step, END_NEXT]):
                score = reach[step] + link_score(table, steps, gains, step, following)
                reach[following] = max(reach[following], score)
        first, end = end, count
    return steps[:end], gains[:end]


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


@kernel
def _best_of_family(table: Floats, before: Ints, width: int, orders: Ints, scores: Floats) -> None:
    # Each beginning is rated by its best ending, so k beginnings are enough for the k best orders.
    size, k = len(table), len(scores)
    steps, gains = build_lattice(table, before, width)
    best, total = look_ahead(table, steps, gains)
    paths, sums = np.zeros((1, size + 1), np.int64), np.zeros(1)
    for place in range(size):
        ratings = np.full(len(paths) * size, -np.inf)
        for path in range(len(paths)):
            step = paths[path, place]
            for turn in range(steps[step, END_NEXT] - steps[step, FIRST_NEXT]):
                following = steps[step, FIRST_NEXT] + turn
                gain = link_score(table, steps, gains, step, following)
                # Rated by what is lost against the best, which is exactly 0 along the best order.
                ratings[path * size + turn] = sums[path] + (gain + best[following] - best[step])
        top = _highest(ratings, k)
        count = 0
        while count < len(top) and ratings[top[count]] > -np.inf:
            count += 1
        longer, sums = np.empty((count, size + 1), np.int64), np.empty(count)
        for rank in range(count):
            path, turn = divmod(top[rank], size)
            for earlier in range(place + 1):
                longer[rank, earlier] = paths[path, earlier]
            longer[rank, place + 1] = steps[paths[path, place], FIRST_NEXT] + turn
            sums[rank] = ratings[top[rank]]
        paths = longer
    for rank in range(len(paths)):
        scores[rank] = min(0.0, sums[rank] + best[0] - total[0])
        for place in range(size):
            orders[place, rank] = steps[paths[rank, place + 1], MEMBER]


@kernel
def best_orders(
    pair_scores: NDArray[np.float32], starts: Ints, before: Ints, width: int, k: int
) -> tuple[Ints, Floats]:
    """Each family's `k` best orders, a column for each, and their log probabilities.

    A family with fewer orders has -inf for the rest.
    """
    orders = np.zeros((len(before), k), np.int64)
    scores = np.full((len(starts) - 1, k), -np.inf)
    pair = 0
    for family in range(len(starts) - 1):
        start, end = starts[family], starts[family + 1]
        table = pair_table(pair_scores[pair:], end - start)
        _best_of_family(table, before[start:end], width, orders[start:end], scores[family])
        pair += (end - start) * (end - start - 1)
    return orders, scores
