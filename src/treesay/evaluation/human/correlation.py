"""How well metrics, and the other criterion, agree with the raters about the systems."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from treesay.errors import TreesayError, require
from treesay.evaluation.human.ranking import Ranking
from treesay.files import read_lines

METRICS = ("bleu", "nist", "dist", "bertscore")
FEWEST_SYSTEMS = 3

# Values by measure, then by system. A measure is a metric, or a criterion's mean z-score.
Measures = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Correlation:
    """Pearson's r over some systems, with its two-sided p-value."""

    r: float
    p: float
    systems: int


def measures_by_dataset(
    rankings: Sequence[Ranking], sources: Sequence[str], warn: Callable[[str], None]
) -> dict[str, Measures]:
    """All that is known of each data set's systems. A source is FILE or DATASET=FILE."""
    known: dict[str, Measures] = {}
    for ranking in rankings:
        dataset, criterion = ranking.experiment
        known.setdefault(dataset, {})[criterion] = {s.system: s.z for s in ranking.standings}
    rated = {name: {s for z in measures.values() for s in z} for name, measures in known.items()}
    for source in sources:
        dataset, path = split_source(source)
        scores = _read_scores(path)
        systems = {system for values in scores.values() for system in values}
        fitting = [name for name in rated if dataset in ("", name) and systems & rated[name]]
        if not fitting:
            cause = f"none of its systems was rated{f' on {dataset}' if dataset else ''}"
            listing = "; ".join(f"{name}: {', '.join(sorted(rated[name]))}" for name in rated)
            raise TreesayError(cause, f"use the names in the ratings ({listing})", file=path)
        if len(fitting) > 1:
            cause = f"its systems were rated on several data sets: {', '.join(fitting)}"
            raise TreesayError(cause, f"say which, as in --scores {fitting[0]}={path}", file=path)
        if unrated := ", ".join(sorted(systems - rated[fitting[0]])):
            warn(f"{path}: left out of the correlations, for want of ratings: {unrated}.")
        for metric, values in scores.items():
            known[fitting[0]].setdefault(metric, {}).update(values)
        if len(rated[fitting[0]]) < FEWEST_SYSTEMS:
            warn(f"{path}: a correlation needs at least {FEWEST_SYSTEMS} rated systems.")
    return known


def split_source(source: str) -> tuple[str, str]:
    """The data set, which may be empty, and the path."""
    dataset, equals, path = source.partition("=")
    return (dataset, path) if equals and not Path(source).exists() else ("", source)


def _read_scores(path: str) -> Measures:
    text = "\n".join(read_lines(path))
    scores: Measures = {}
    try:
        for result in json.loads(text):
            for metric in METRICS:
                if metric in result and math.isfinite(result[metric]):
                    scores.setdefault(metric, {})[str(result["system"])] = result[metric]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        scores = {}
    if not scores:
        fix = "make it with: treesay score --format json"
        raise TreesayError("this is not a list of systems' scores", fix, file=path)
    return scores


def correlations(ranking: Ranking, measures: Measures) -> dict[str, Correlation]:
    """Each other measure against the ranking's z-scores, where a correlation is defined."""
    criterion = ranking.experiment.criterion
    found = {
        name: _pearson(measures[criterion], values)
        for name, values in measures.items()
        if name != criterion
    }
    return {name: correlation for name, correlation in found.items() if correlation}


def _pearson(one: Mapping[str, float], other: Mapping[str, float]) -> Correlation | None:
    shared = [system for system in one if system in other]
    x, y = [one[system] for system in shared], [other[system] for system in shared]
    if len(shared) < FEWEST_SYSTEMS or len(set(x)) == 1 or len(set(y)) == 1:
        return None
    r, p = require("scipy.stats", "stats").pearsonr(x, y)
    return Correlation(float(r), float(p), len(shared))
