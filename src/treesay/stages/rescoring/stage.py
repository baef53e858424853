"""Letting a pretrained language model choose among a tree's best sentences."""

import math
from collections.abc import Sequence

from treesay.stages.hypotheses import Hypotheses, Reading, Request
from treesay.stages.rescoring.pretrained import load_causal_model
from treesay.stages.rescoring.rivals import RivalScorer

# The language model sees at most this many sentences, and none that is further behind than this,
# in nats. Where the realiser is that sure, the model is not asked at all.
CANDIDATES, _REACH = 8, 4.0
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

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        scores: dict[int, float] = {}
        for own in hypotheses.ranking:
            readings = [Reading(hypotheses, number) for number in own]
            pool = [r for r in readings[:CANDIDATES] if r.score > readings[0].score - _REACH]
            rescored = self._rescored(pool)
            # What the language model did not see can at best tie with its choice.
            rest = [min(reading.score, max(rescored)) for reading in readings[len(pool) :]]
            scores.update(zip(own, rescored + rest, strict=True))
        ranking = [sorted(own, key=lambda number: -scores[number]) for own in hypotheses.ranking]
        return hypotheses.rescored(scores, ranking)

    def _rescored(self, readings: Sequence[Reading]) -> list[float]:
        """Together the readings keep their probability, but they share it anew."""
        if len(readings) < 2:
            return [reading.score for reading in readings]
        leads = self.scorer.leads([reading.text() for reading in readings])
        scores = [
            reading.score + self.weight * (lead + _WORD_BONUS * len(reading.order))
            for reading, lead in zip(readings, leads, strict=True)
        ]
        shift = min(0.0, _log_sum([reading.score for reading in readings])) - _log_sum(scores)
        return [score + shift for score in scores]


def extended(rescored: list[Reading], further: list[Reading]) -> list[Reading]:
    """Rescored readings, with those of a longer list that they lack."""
    texts = {reading.text() for reading in rescored}
    others = [reading for reading in further if reading.text() not in texts]
    for reading in others:
        reading.score = min(reading.score, rescored[0].score)
    return sorted([*rescored, *others], key=lambda reading: -reading.score)


def _log_sum(scores: Sequence[float]) -> float:
    top = max(scores)
    return top + math.log(sum(math.exp(score - top) for score in scores))
