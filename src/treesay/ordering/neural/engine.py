"""The neural engine as a model file holds it: two ONNX graphs and a vocabulary."""

from collections.abc import Sequence

import numpy as np

from treesay.modelfile import Part
from treesay.networks import open_graph
from treesay.ordering.derivation import Derivation
from treesay.ordering.neural.decoding import MAX_LIFT, Floats, Inputs, derive
from treesay.ordering.neural.lattice import PAIR_SCORES
from treesay.trees.skeleton import Skeleton

# Far above any trained score, and low enough that sums of scores keep their precision.
_MAX_SCORE = 1e6


class NeuralEngine:
    """Orders each head's dependents by a network's scores."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._vocabulary = part.array("vocabulary", np.uint32)
        part.check(len(self._vocabulary) > 0, "vocabulary")
        self._lift_threshold = part.json("lift_threshold")
        part.check(isinstance(self._lift_threshold, float), "lift_threshold")
        self._encoder = open_graph(part, "encoder")
        self._scorer = open_graph(part, "scorer")

    def order(self, skeletons: Sequence[Skeleton], k: int = 1) -> list[Derivation]:
        return derive(self, self._vocabulary, self._lift_threshold, skeletons, k)

    def encode(self, inputs: Inputs) -> tuple[Floats, Floats]:
        outputs = self._encoder.run(**inputs)
        words = inputs["features"].shape[:2]
        self._part.check(len(outputs) == 2 and all(map(_are_scores, outputs)), "encoder")
        vectors, lifts = outputs
        self._part.check(vectors.ndim == 3 and vectors.shape[:2] == words, "encoder")
        self._part.check(vectors.size and lifts.shape == (*words, MAX_LIFT + 1), "encoder")
        return vectors, lifts

    def score(self, vectors: Floats, pairs: Inputs) -> Floats:
        scores = self._scorer.run(vectors=vectors, **pairs)[0]
        # The search trusts this shape and these values.
        expected = (len(pairs["kinds"]), PAIR_SCORES)
        self._part.check(_are_scores(scores) and scores.shape == expected, "scorer")
        return np.ascontiguousarray(scores)


def _are_scores(output: object) -> bool:
    return (
        isinstance(output, np.ndarray)
        and output.dtype == np.float32
        and bool((np.abs(output) < _MAX_SCORE).all())
    )
