"""The one kind of model that wording uses: log-linear, over hashed features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.modelfile.hashing import STEP, Codes, paired, scattered
from treesay.trees.batch import Indices

Floats = NDArray[np.float64]


class Choices(NamedTuple):
    """Several choices, with their candidates laid end to end.

    A candidate scores its prior, a weight for its label with each feature of the choice, and a
    weight for each of its own traits. The label 0 has no weights.
    """

    features: Codes
    sizes: Indices
    labels: Codes
    priors: Floats
    traits: Codes | None = None

    @property
    def starts(self) -> Indices:
        return np.cumsum(self.sizes) - self.sizes


class Question(NamedTuple):
    """One choice in plain lists, with the text that each candidate stands for."""

    answers: list[str]
    features: list[int]
    labels: list[int]
    priors: list[float]
    traits: list[list[int]]


def gather(questions: Sequence[Question]) -> Choices:
    """Lay questions end to end. They must be equally wide, and there must be at least one."""
    return Choices(
        np.array([question.features for question in questions], np.uint32),
        np.array([len(question.labels) for question in questions], np.intp),
        np.array([label for question in questions for label in question.labels], np.uint32),
        np.array([prior for question in questions for prior in question.priors], np.float64),
        np.array([row for question in questions for row in question.traits], np.uint32),
    )


def slots(choices: Choices, size: int) -> Codes:
    """Where each candidate's weights lie in a table whose size is a power of two."""
    keys = np.repeat(choices.features, choices.sizes, axis=0)
    present = (keys != 0) & (choices.labels != 0)[:, None]
    keys = paired(keys, choices.labels[:, None]) * present
    if choices.traits is not None:
        keys = np.hstack([keys, choices.traits])
    return scattered(keys, size)


def log_softmax(scores: Floats, starts: Indices, sizes: Indices) -> Floats:
    """Normalise the scores of each choice."""
    scores = scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)
    totals = np.log(np.add.reduceat(np.exp(scores), starts))
    return np.asarray(scores - np.repeat(totals, sizes))


class Ranker:
    """Learnt weights for one kind of choice."""

    def __init__(self, part: Part, name: str) -> None:
        self._weights = part.array(name, np.int8)
        size = len(self._weights)
        part.check(0 < size <= 2**30 and size & (size - 1) == 0, name)

    def rank(self, choices: Choices) -> Floats:
        """The log probability of every candidate."""
        if not len(choices.sizes):
            return np.zeros(0)
        weights = self._weights[slots(choices, len(self._weights))].sum(axis=1, dtype=np.int32)
        return log_softmax(weights * STEP + choices.priors, choices.starts, choices.sizes)

    def scores(self, features: Codes, label: int) -> Floats:
        """What the features of each choice give one label: its lead over the label 0."""
        keys = paired(features, np.uint32(label))
        keys *= features != 0
        weights = self._weights.take(scattered(keys, len(self._weights)))
        return np.asarray(weights.sum(axis=1, dtype=np.int32) * STEP)

    def answer(self, questions: Sequence[Question]) -> list[dict[str, float]]:
        """The probability of each answer to each question."""
        hard = [question for question in questions if len(question.answers) > 1]
        chances = iter(np.exp(self.rank(gather(hard))).tolist() if hard else ())
        return [
            {
                answer: next(chances) if len(question.answers) > 1 else 1.0
                for answer in question.answers
            }
            for question in questions
        ]
