"""The kernels, against listing every order."""

from itertools import combinations, pairwise, permutations

import numpy as np
import pytest

from treesay.stages.ordering.neural import lattice
from treesay.stages.ordering.neural.decoding import BEAM_WIDTH
from treesay.training.ordering.crf import loss_and_gradient


def family(random, size):
    """Scores for each ordered pair, and demands that some order meets."""
    scores = random.normal(size=(size * (size - 1), lattice.PAIR_SCORES)).astype(np.float32)
    truth, before = random.permutation(size), np.zeros(size, np.int64)
    for first, second in combinations(truth, 2):
        before[second] |= (random.random() < 0.15) << first
    return scores, np.array([0, size]), before, truth


def score_of(order, scores):
    def pair(a, b):
        return scores[a * (len(order) - 1) + b - (b > a)].astype(float)

    head, total = order.index(0), 0.0
    for (i, a), (j, b) in combinations(enumerate(order), 2):
        total += pair(a, b)[lattice.PRECEDES]
        total += pair(a, b)[lattice.BOTH_LEFT] * (j <= head)
        total += pair(a, b)[lattice.BOTH_RIGHT] * (i >= head)
    for i, (a, b) in enumerate(pairwise(order)):
        total += pair(a, b)[lattice.NEXT_RIGHT if i >= head else lattice.NEXT_LEFT]
    return total


def is_allowed(order, before):
    return not any(before[a] >> b & 1 for a, b in combinations(order, 2))


def log_probabilities(scores, before):
    orders = [order for order in permutations(range(len(before))) if is_allowed(order, before)]
    totals = np.array([score_of(order, scores) for order in orders])
    return dict(zip(orders, totals - np.logaddexp.reduce(totals), strict=True))


@pytest.mark.parametrize("seed", range(13))
def test_the_best_orders_and_their_probabilities_are_exact(seed):
    scores, starts, before, _ = family(np.random.default_rng(seed), 2 + seed % 7)
    expected = sorted(log_probabilities(scores, before).items(), key=lambda item: -item[1])[:5]
    orders, found = lattice.best_orders(scores, starts, before, BEAM_WIDTH, 5)
    assert [tuple(order) for order in orders.T[: len(expected)]] == [o for o, _ in expected]
    assert found[0, : len(expected)] == pytest.approx([score for _, score in expected], abs=2e-4)
    assert (found[0, len(expected) :] == -np.inf).all()


@pytest.mark.parametrize("seed", range(3))
def test_families_of_different_sizes_are_searched_together_as_each_is_alone(seed):
    random = np.random.default_rng(seed)
    sizes = random.permutation([2, 5, 7, 7, 8, 9, 10, 11, 13, 15])
    families = [family(random, size) for size in sizes]
    scores, before = (np.concatenate([own[n] for own in families]) for n in (0, 2))
    starts = np.concatenate([[0], np.cumsum(sizes)])
    orders, found = lattice.best_orders(scores, starts, before, BEAM_WIDTH, 2)
    alone = [lattice.best_orders(*own[:3], BEAM_WIDTH, 2) for own in families]
    assert (orders == np.concatenate([own for own, _ in alone])).all()
    assert found == pytest.approx(np.concatenate([own for _, own in alone]), abs=1e-9)


def test_a_guess_follows_clear_scores_and_claims_no_probability():
    truth = np.random.default_rng(0).permutation(9)
    places, scores = np.argsort(truth), np.zeros((72, lattice.PAIR_SCORES), np.float32)
    scores[:, lattice.PRECEDES] = [places[a] < places[b] for a, b in permutations(range(9), 2)]
    orders, found = lattice.best_orders(scores, np.array([0, 9]), np.zeros(9, np.int64), 0, 1)
    assert (orders[:, 0].tolist(), found[0, 0]) == (truth.tolist(), -np.inf)


@pytest.mark.parametrize("size", [12, 25, 40])
def test_the_beam_gives_distinct_orders_that_obey_the_hints(size):
    scores, starts, before, _ = family(np.random.default_rng(size), size)
    orders, found = lattice.best_orders(scores, starts, before, 16, 3)
    assert len({tuple(order) for order in orders.T}) == 3
    assert all(sorted(o) == list(range(size)) and is_allowed(o, before) for o in orders.T)
    assert (np.diff(found) <= 0).all() and np.exp(found).sum() <= 1 + 1e-9


@pytest.mark.parametrize("seed", range(4))
def test_the_loss_is_the_true_orders_and_the_gradient_is_its_slope(seed):
    random = np.random.default_rng(seed)
    scores, starts, before, truth = family(random, 2 + seed)
    loss, _ = loss_and_gradient(scores, starts, before, truth, 0.0)
    assert loss == pytest.approx(-log_probabilities(scores, before)[tuple(truth)], abs=1e-6)
    _, gradient = loss_and_gradient(scores, starts, before, truth, 0.7)
    step = 0.005 * random.normal(size=scores.shape).astype(np.float32)
    up, down = (loss_and_gradient(scores + s, starts, before, truth, 0.7)[0] for s in (step, -step))
    assert (up - down) / 2 == pytest.approx((gradient * step).sum(), abs=2e-5)
