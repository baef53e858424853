"""Distillation: trained networks show a new one how likely each order is, true or not.

So a small network learns what it would not find in the trees by itself.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.stages.network.features import look_up
from treesay.stages.network.running import Floats
from treesay.stages.ordering.neural.engine import NeuralEngine
from treesay.training.networks.settings import TRUST
from treesay.training.ordering.crf import loss_and_gradient
from treesay.training.ordering.lessons import OrderBatch


class Teachers:
    """Some models' `neural` parts, for a student that knows the features with these keys."""

    def __init__(self, parts: Sequence[Part], keys: NDArray[np.uint32]) -> None:
        self._engines = list(map(NeuralEngine, parts))
        self._numbers = [look_up(engine.vocabulary, keys) for engine in self._engines]

    def teach(self, batch: OrderBatch) -> tuple[Floats, list[Floats]]:
        """What to take from the true orders' gradient, and each one's chances of each word's lifts.

        They see what the student sees, with the same features hidden.
        """
        starts, before, pairs = batch.families
        scores, lifts = [], []
        for engine, numbers in zip(self._engines, self._numbers, strict=True):
            inputs = batch.inputs | {"features": numbers[batch.inputs["features"]]}
            vectors, odds = engine.encode(inputs)
            scores.append(engine.score(vectors.reshape(-1, vectors.shape[2]), pairs))
            lifts.append(np.exp(odds.reshape(-1, odds.shape[2])))
        _, gradient = loss_and_gradient(np.mean(scores, axis=0), starts, before, batch.truth, 0.0)
        return np.asarray(gradient * np.float32(TRUST)), lifts
