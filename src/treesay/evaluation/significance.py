"""Bootstrap intervals and paired tests, for any metrics whose per-sentence statistics add up."""

from collections.abc import Callable

import numpy as np

from treesay.evaluation.metrics import Array, scores

Metrics = Callable[[Array], dict[str, Array]]

RESAMPLES = 1000
# Resamples are drawn this many at a time, to bound the memory that a large corpus takes.
_BLOCK = 50


def intervals(
    rows: Array, metrics: Metrics = scores, *, resamples: int = RESAMPLES, seed: int = 0
) -> dict[str, tuple[float, float]]:
    """Each metric's 95% percentile interval, from resampling the sentences with replacement."""
    random = np.random.default_rng(seed)
    count = len(rows)

    def draw() -> Array:
        return np.bincount(random.integers(count, size=count), minlength=count).astype(float)

    result = {}
    for name, values in metrics(_weighted_sums(rows, draw, resamples)).items():
        low, high = np.percentile(values, [2.5, 97.5])
        result[name] = float(low), float(high)
    return result


def paired_test(
    first: Array,
    second: Array,
    metrics: Metrics = scores,
    *,
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> dict[str, float]:
    """Each metric's two-sided p-value for the gap between two systems on the same sentences.

    This is approximate randomisation: how often does swapping the systems' outputs on a random
    half of the sentences leave a gap at least as wide as the real one?
    """
    random = np.random.default_rng(seed)
    swapped = _weighted_sums(
        second - first, lambda: (random.random(len(first)) < 0.5).astype(float), resamples
    )

    def gaps(shift: Array) -> dict[str, Array]:
        one, other = metrics(first.sum(axis=0) + shift), metrics(second.sum(axis=0) - shift)
        return {name: np.abs(one[name] - other[name]) for name in one}

    real = gaps(np.zeros(first.shape[1]))
    return {
        name: float(1 + (by_chance >= real[name] - 1e-9).sum()) / (1 + resamples)
        for name, by_chance in gaps(swapped).items()
    }


def _weighted_sums(rows: Array, draw_weights: Callable[[], Array], resamples: int) -> Array:
    blocks = (min(_BLOCK, resamples - done) for done in range(0, resamples, _BLOCK))
    return np.concatenate([np.stack([draw_weights() for _ in range(n)]) @ rows for n in blocks])
