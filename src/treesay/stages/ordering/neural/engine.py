"""The neural engine as a model file holds it: two ONNX graphs, a vocabulary and the seams."""

from collections.abc import Sequence

import numpy as np

from treesay.modelfile import Part
from treesay.stages.derivation import Again, Derivation
from treesay.stages.network.running import Floats, Inputs
from treesay.stages.network.session import Graph
from treesay.stages.ordering.neural.decoding import MAX_LIFT, derive, likelihoods
from treesay.stages.ordering.neural.lattice import PAIR_SCORES
from treesay.stages.ordering.neural.seams import Seams
from treesay.trees.batch import Batch


class NeuralEngine:
    """Orders each head's dependents by a network's scores."""

    def __init__(self, part: Part) -> None:
        self.vocabulary = part.array("vocabulary", np.uint32)
        part.check(len(self.vocabulary) > 0, "vocabulary")
        self._lift_threshold = part.json("lift_threshold")
        part.check(isinstance(self._lift_threshold, float), "lift_threshold")
        keys, bonuses = part.array("seams", np.uint32), part.array("seam-bonuses", np.float16)
        part.check(len(keys) == len(bonuses) and np.isfinite(bonuses).all(), "seams")
        self._seams = Seams(keys, bonuses)
        self._encoder = Graph(part, "encoder")
        self._scorer = Graph(part, "scorer")

    def order(self, trees: Batch, k: int = 1) -> list[Derivation]:
        return self.order_for_now(trees, k)[0]

    def order_for_now(self, trees: Batch, k: int) -> tuple[list[Derivation], Again]:
        return derive(self, self.vocabulary, self._lift_threshold, trees, k, self._seams)

    def likelihoods(self, trees: Batch) -> list[float]:
        return likelihoods(self, self.vocabulary, self._lift_threshold, trees, self._seams)

    def encode(self, inputs: Inputs) -> Sequence[Floats]:
        outputs = self._encoder.run(**inputs)
        words = inputs["features"].shape[:2]
        self._encoder.check(len(outputs) == 2 and outputs[0].shape[:-1] == words)
        self._encoder.check(outputs[1].shape == (*words, MAX_LIFT + 1))
        return outputs

    def score(self, vectors: Floats, pairs: Inputs) -> Floats:
        scores = self._scorer.run(vectors=vectors, **pairs)[0]
        # The search trusts this shape.
        self._scorer.check(scores.shape == (len(pairs["kinds"]), PAIR_SCORES))
        return np.ascontiguousarray(scores)
