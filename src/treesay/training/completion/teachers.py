"""Distillation for the deep track: trained networks show a new one how likely each decision is."""

import json
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.stages.completion.learnt import Completer
from treesay.stages.network.features import look_up
from treesay.stages.network.running import Floats, Inputs
from treesay.training.completion.network import EAGER_STEPS, EAGERNESS

Numbers = NDArray[np.int64]


class Teacher:
    """A model's `completion` part, for a student with the labels of `own` and these features."""

    def __init__(self, part: Part, own: Part, keys: NDArray[np.uint32]) -> None:
        self._completer = Completer(part)
        self._features = look_up(self._completer.vocabulary, keys)
        self._columns = list(map(_columns, part.json("labels"), own.json("labels")))

    def beliefs(self, inputs: Inputs, truth: Numbers) -> Iterator[Floats]:
        """For each step, each node's chances of the student's labels.

        The student is told the true labels so far, and the teacher goes by its own. Once those
        differ at a node, the two answer different questions, and its chances are all 0.
        """
        steps = self._completer.decide(inputs | {"features": self._features[inputs["features"]]})
        is_in_step = np.ones(len(truth), np.bool_)
        for step, (scores, columns) in enumerate(zip(steps, self._columns, strict=True)):
            chances = np.exp(scores.reshape(len(truth), -1))
            chosen = chances.argmax(axis=1)
            if step in EAGER_STEPS:
                chances[:, 0] *= np.exp(EAGERNESS)
            chances /= chances.sum(axis=1, keepdims=True)
            yield chances[:, columns] * (columns >= 0) * is_in_step[:, None]
            is_in_step &= chosen == columns[truth[:, step]]


def _columns(theirs: Sequence[object], ours: Sequence[object]) -> Numbers:
    """The teacher's number for each of the student's labels, or -1."""
    numbers = {json.dumps(label): number for number, label in enumerate(theirs)}
    return np.array([numbers.get(json.dumps(label), -1) for label in ours])
