"""Letting a pretrained language model choose among a tree's best sentences."""

import math
from collections.abc import Sequence

from treesay.lm import load_causal_model
from treesay.lm.rivals import RivalScorer
from treesay.sentence import Reading

# The language model sees at most this many sentences, and none that is further behind than this,
# in nats. Where the realiser is that sure, the model is not asked at all.
CANDIDATES, REACH = 8, 4.0
WEIGHT = 0.6
# A language model charges for every word, and would talk a deep tree out of its function words.
_WORD_BONUS = 2.0


class Reranker:
    """A causal language model, by name or folder, and how much it counts beside the realiser."""

    def __init__(self, name: str, weight: float = WEIGHT) -> None:
        self.name, self.weight = name, weight
        self.scorer = RivalScorer(load_causal_model(name))

    def __reduce__(self) -> tuple[type["Reranker"], tuple[str, float]]:
        return Reranker, (self.name, self.weight)

    def rerank(self, readings: Sequence[Reading]) -> list[Reading]:
        """The readings, best first. Together they keep their probability, but share it anew."""
        if len(readings) < 2:
            return list(readings)
        leads = self.scorer.leads([reading.text() for reading in readings])
        scores = [
            reading.score + self.weight * (lead + _WORD_BONUS * len(reading.order))
            for reading, lead in zip(readings, leads, strict=True)
        ]
        shift = min(0.0, _log_sum([reading.score for reading in readings])) - _log_sum(scores)
        rescored = [r._replace(score=s + shift) for r, s in zip(readings, scores, strict=True)]
        return sorted(rescored, key=lambda reading: -reading.score)


def _log_sum(scores: Sequence[float]) -> float:
    top = max(scores)
    return top + math.log(sum(math.exp(score - top) for score in scores))
