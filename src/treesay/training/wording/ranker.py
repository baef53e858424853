"""Fitting the wording's log-linear models, with AdaGrad."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile.hashing import STEP, Codes
from treesay.morphology.ranker import Choices, Floats, Question, gather, log_softmax, slots
from treesay.trees.batch import Indices

_RATE, _QUESTION_RATE = 0.3, 0.13
# Features are hidden at random, so that the general ones learn to stand without the lexical ones.
_DROPOUT = 0.15
_SNAPSHOTS = 10
_UNTRAINED = np.zeros(1, np.int8)


def fit(
    choices: Choices,
    right: Sequence[int] | Indices,
    rng: np.random.Generator,
    rates: float | Sequence[float] = _RATE,
    dropouts: float | Sequence[float] = _DROPOUT,
) -> NDArray[np.int8]:
    """Weights under which each choice's `right` candidate is likely.

    `rates` and `dropouts` may give each feature a value of its own.
    """
    count = len(choices.sizes)
    if not count:
        return _UNTRAINED
    size = 2 ** min(20, max(14, (len(choices.labels) * choices.features.shape[1]).bit_length()))
    truth = np.zeros(len(choices.labels))
    truth[choices.starts + np.asarray(right)] = 1
    weights, pull = np.zeros(size, np.float32), np.zeros(size, np.float32)
    history = np.full(size, 0.5, np.float32)
    batches = _batches(choices, truth, size, rng)
    width = batches[0][0].shape[1]
    steps, hiding = np.full(width, rates, np.float32), np.full(width, dropouts, np.float32)
    # What is not hidden counts for more, so that the sums keep their size.
    gains = (rng.random((4096, width)) >= hiding) / (1 - hiding)
    # The last weights hang on the last few choices, so the later half's are averaged.
    turns = np.concatenate([rng.permutation(len(batches)) for _ in range(_epochs(count))])
    summed = np.zeros(size, np.float32)
    for turn, numbers in enumerate(np.array_split(turns, 2 * _SNAPSHOTS)):
        for number in numbers:
            places, priors, wanted, starts, sizes = batches[number]
            shown = gains[np.repeat(rng.integers(len(gains), size=len(sizes)), sizes)]
            scores = (weights[places] * shown).sum(axis=1) + priors
            errors = np.exp(log_softmax(scores, starts, sizes)) - wanted
            # Most choices are easy. Leaving them out saves time, and keeps the weights sparse.
            wrong = np.abs(errors) > 0.004
            places = np.where(shown[wrong] > 0, places[wrong], 0)
            np.add.at(pull, places.ravel(), np.repeat(errors[wrong].astype(np.float32), width))
            gradient = pull[places]
            history[places] += gradient * gradient
            weights[places] -= steps * gradient / np.sqrt(history[places])
            pull[places] = weights[0] = 0
        summed += weights * (turn >= _SNAPSHOTS)
    return np.clip(np.round(summed / _SNAPSHOTS / STEP), -127, 127).astype(np.int8)


def alike(features: Codes, *priors: Floats) -> Choices:
    """Choices between the label 0 and the labels from 1 on, each with a prior for every choice."""
    sizes = np.full(len(features), len(priors) + 1, np.intp)
    labels = np.tile(np.arange(len(priors) + 1, dtype=np.uint32), len(sizes))
    return Choices(
        features, sizes, labels, np.stack([np.zeros(len(sizes)), *priors], axis=1).ravel()
    )


def _epochs(choices: int) -> int:
    return min(10, max(3, 500_000 // choices))


def _batches(
    choices: Choices, truth: NDArray[np.float64], size: int, rng: np.random.Generator
) -> list[tuple[Any, ...]]:
    order = rng.permutation(len(choices.sizes))
    sizes = choices.sizes[order]
    ends = np.cumsum(sizes)
    candidates = np.repeat(choices.starts[order] - (ends - sizes), sizes) + np.arange(ends[-1])
    places = slots(choices, size)[candidates]
    priors, truth = choices.priors[candidates], truth[candidates]
    step = min(256, max(8, len(sizes) // 200))
    batches = []
    for first in range(0, len(sizes), step):
        own, own_ends = sizes[first : first + step], ends[first : first + step]
        span = slice(own_ends[0] - own[0], own_ends[-1])
        batches.append((places[span], priors[span], truth[span], own_ends - own - span.start, own))
    return batches


def fit_questions(
    lessons: Sequence[tuple[Question, str]],
    rng: np.random.Generator,
    rate: float = _QUESTION_RATE,
    dropout: float = _DROPOUT,
) -> NDArray[np.int8]:
    """Weights for questions, from those that offer their right answer among others."""
    lessons = [(q, answer) for q, answer in lessons if len(q.answers) > 1 and answer in q.answers]
    if not lessons:
        return _UNTRAINED
    right = [question.answers.index(answer) for question, answer in lessons]
    return fit(gather([question for question, _ in lessons]), right, rng, rate, dropout)
