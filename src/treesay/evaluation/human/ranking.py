"""From ratings to a ranking of systems, as WMT and the shared task compute it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from treesay.errors import require
from treesay.evaluation.human.batches import Criterion, Kind
from treesay.evaluation.human.quality import SIGNIFICANCE, Verdict, judge
from treesay.evaluation.human.ratings import Experiment, Rating

HUMAN = "HUMAN"

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


@dataclass(frozen=True)
class Standing:
    """A system's means over its sentences, and the z-score of each sentence."""

    system: str
    mean: float
    z: float
    sentence_z: Sequence[float]
    ratings: int


@dataclass(frozen=True)
class Ranking:
    """One experiment's result. Each system in a cluster beats each one in the later clusters.

    `p_values[a][b]` tests that a is better than b. `human` is the references' own standing, and
    `with_human` the systems that share their cluster once they are ranked too. They are rated less
    often, so they are kept out of `clusters`, whose lines they would blur.
    """

    experiment: Experiment
    verdicts: Sequence[Verdict]
    clusters: Sequence[Sequence[Standing]]
    p_values: Mapping[str, Mapping[str, float]]
    human: Standing | None
    with_human: Sequence[str] = ()

    @property
    def standings(self) -> list[Standing]:
        return [standing for cluster in self.clusters for standing in cluster]

    def wins(self, system: str) -> int:
        return sum(p < SIGNIFICANCE for p in self.against_systems(system).values())

    def against_systems(self, system: str) -> dict[str, float]:
        others = (standing.system for standing in self.standings if standing.system != system)
        return {other: self.p_values[system][other] for other in others}


class _Scored(NamedTuple):
    rating: Rating
    z: float


def rank(ratings: Iterable[Rating]) -> list[Ranking]:
    """A ranking for each experiment."""
    experiments = _grouped(ratings, lambda rating: rating.experiment)
    return [_rank(experiment, experiments[experiment]) for experiment in sorted(experiments)]


def _rank(experiment: Experiment, ratings: list[Rating]) -> Ranking:
    raters = _grouped(ratings, lambda rating: rating.rater)
    verdicts = [judge(raters[rater]) for rater in sorted(raters)]
    scored = [s for v in verdicts if v.kept for s in _standardized(raters[v.rater])]
    outputs = (s for s in scored if s.rating.kind is Kind.OUTPUT)
    systems = _grouped(outputs, lambda s: s.rating.system)
    standings = list(map(_standing, systems, systems.values()))
    # A reference always means what it means, so it has a standing only for readability.
    references = [s for s in scored if s.rating.kind is Kind.REFERENCE]
    shows_human = references and experiment.criterion == Criterion.READABILITY
    name = f"{HUMAN} (references)" if HUMAN in systems else HUMAN
    human = _standing(name, references) if shows_human else None
    everyone = [*standings, human] if human else standings
    p_values = {a.system: {b.system: _p(a, b) for b in everyone if b is not a} for a in everyone}
    own = next((cluster for cluster in _clusters(everyone, p_values) if human in cluster), [])
    with_human = [standing.system for standing in own if standing is not human]
    clusters = _clusters(standings, p_values)
    return Ranking(experiment, verdicts, clusters, p_values, human, with_human)


def _standardized(ratings: list[Rating]) -> list[_Scored]:
    """One rater's scores, controls included, in standard deviations from that rater's mean."""
    scores = [rating.score for rating in ratings]
    mean, spread = fmean(scores), stdev(scores) if len(scores) > 1 else 0
    return [_Scored(r, (r.score - mean) / spread if spread else 0.0) for r in ratings]


def _standing(system: str, scored: list[_Scored]) -> Standing:
    sentences = _grouped(scored, lambda s: s.rating.sentence).values()
    sentence_z = [fmean(s.z for s in sentence) for sentence in sentences]
    mean = fmean(fmean(s.rating.score for s in sentence) for sentence in sentences)
    return Standing(system, mean, fmean(sentence_z), sentence_z, len(scored))


def _p(one: Standing, other: Standing) -> float:
    """Wilcoxon's one-sided rank-sum test."""
    if len({*one.sentence_z, *other.sentence_z}) == 1:
        return 1.0
    test = require("scipy.stats", "stats").mannwhitneyu
    return float(test(one.sentence_z, other.sentence_z, alternative="greater").pvalue)


def _clusters(
    standings: list[Standing], p_values: Mapping[str, Mapping[str, float]]
) -> list[list[Standing]]:
    standings = sorted(standings, key=lambda s: (-s.z, s.system))
    clusters, start = [], 0
    for end in range(1, len(standings) + 1):
        pairs = ((above, below) for above in standings[:end] for below in standings[end:])
        if all(p_values[above.system][below.system] < SIGNIFICANCE for above, below in pairs):
            clusters.append(standings[start:end])
            start = end
    return clusters


def _grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
