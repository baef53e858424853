"""Rankings and correlations as tables, as JSON, and as one page with plots."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from statistics import fmean, pstdev
from typing import Any

from treesay.evaluation import plots
from treesay.evaluation.comparison import LABELS
from treesay.evaluation.human.correlation import METRICS, Correlation, Measures, correlations
from treesay.evaluation.human.quality import Verdict
from treesay.evaluation.human.ranking import Ranking, Standing
from treesay.reports import Row, Table, heading, page

_LABELS = LABELS | {"readability": "Readability", "meaning": "Meaning Similarity", "": "Raters"}
_LEGEND = "n: sentences. N: ratings. Each system above a line beats each one below it at p < 0.05."


def ranking_tables(rankings: Sequence[Ranking], measures: Mapping[str, Measures]) -> list[Table]:
    own = (table for ranking in rankings for table in (_systems(ranking), _raters(ranking)))
    return [*own, *_correlation_tables(rankings, measures)]


def ranking_page(rankings: Sequence[Ranking], measures: Mapping[str, Measures]) -> str:
    parts = []
    for ranking in rankings:
        parts += [heading(str(ranking.experiment)), _systems(ranking, "Systems").as_html()]
        if ranking.standings:
            parts += [_plot(ranking, measures[ranking.experiment.dataset])]
            parts += [_tests(ranking).as_html()]
        parts.append(_raters(ranking).as_html())
    if tables := [table.as_html() for table in _correlation_tables(rankings, measures)]:
        parts += [heading("Correlations"), *tables]
    return page("Direct Assessment", parts)


def ranking_json(ranking: Ranking, measures: Measures) -> dict[str, Any]:
    systems = [
        _standing_json(standing)
        | {"rank": rank, "cluster": number, "wins": ranking.wins(standing.system)}
        | {"p_values": ranking.against_systems(standing.system)}
        for number, (rank, cluster) in enumerate(_ranked(ranking), start=1)
        for standing in cluster
    ]
    return {
        **ranking.experiment._asdict(),
        "systems": systems,
        "human": _human_json(ranking, ranking.human) if ranking.human else None,
        "raters": [asdict(verdict) for verdict in ranking.verdicts],
        "correlations": {name: asdict(c) for name, c in correlations(ranking, measures).items()},
    }


def _human_json(ranking: Ranking, human: Standing) -> dict[str, Any]:
    tests = {"p_values": ranking.p_values[human.system], "shares_cluster_with": ranking.with_human}
    return _standing_json(human) | tests


def _standing_json(standing: Standing) -> dict[str, Any]:
    counts = {"sentences": len(standing.sentence_z), "ratings": standing.ratings}
    return {"system": standing.system, "mean": standing.mean, "z": standing.z, **counts}


def _ranked(ranking: Ranking) -> Iterator[tuple[int, Sequence[Standing]]]:
    rank = 1
    for cluster in ranking.clusters:
        yield rank, cluster
        rank += len(cluster)


def _systems(ranking: Ranking, title: str = "") -> Table:
    rows: list[Row] = []
    human = ranking.human
    for rank, cluster in _ranked(ranking):
        span = f"{rank}-{rank + len(cluster) - 1}" if len(cluster) > 1 else str(rank)
        for standing in cluster:
            if human and human.z >= standing.z:
                rows.append(_row("-", human))
                human = None
            rows.append(_row(span, standing))
        rows.append(())
    rows += [_row("-", human)] if human else []
    header = ["Rank", "Ave.", "Ave. z", "n", "N", "System"]
    note = _LEGEND if ranking.clusters else "No ratings of outputs are left after quality control."
    if ranking.human and ranking.clusters:
        peers = ", ".join(ranking.with_human) or "no system"
        note += f"\nIn one cluster with the references, when they are tested too: {peers}."
    return Table(title or str(ranking.experiment), header, rows, note, text_columns=(0, 5))


def _row(rank: str, standing: Standing) -> Row:
    counts = str(len(standing.sentence_z)), str(standing.ratings)
    return [rank, f"{standing.mean:.1f}", f"{standing.z:z.3f}", *counts, standing.system]


def _rater_row(verdict: Verdict) -> Row:
    checks = (verdict.damaged_p, 3), (verdict.repeat_gap, 1), (verdict.reference_mean, 1)
    figures = ("-" if value is None else f"{value:.{places}f}" for value, places in checks)
    outcome = "kept" if verdict.kept else "DROPPED"
    reasons = f": {'; '.join(verdict.reasons)}" if verdict.reasons else ""
    return [verdict.rater, str(verdict.ratings), *figures, outcome + reasons]


def _raters(ranking: Ranking) -> Table:
    rows = [_rater_row(verdict) for verdict in ranking.verdicts]
    header = ["Rater", "N", "Damaged p", "Repeat gap", "References", "Verdict"]
    kept = sum(verdict.kept for verdict in ranking.verdicts)
    return Table(f"Raters: {kept} of {len(rows)} kept", header, rows, text_columns=(0, 5))


def _tests(ranking: Ranking) -> Table:
    systems = [s.system for s in (*ranking.standings, ranking.human) if s]
    rows = []
    for number, system in enumerate(systems, start=1):
        values = (ranking.p_values[system].get(other) for other in systems)
        rows.append([f"{number}. {system}", *("" if p is None else f"{p:.3f}" for p in values)])
    header = ["", *(f"{number}." for number in range(1, len(systems) + 1))]
    return Table("p-values for the row's system beating the column's", header, rows)


def _label(measure: str) -> str:
    return _LABELS.get(measure, measure.capitalize())


def _correlation_tables(
    rankings: Sequence[Ranking], measures: Mapping[str, Measures]
) -> Iterator[Table]:
    for criterion in sorted({ranking.experiment.criterion for ranking in rankings}):
        found = {
            ranking.experiment.dataset: correlations(ranking, measures[ranking.experiment.dataset])
            for ranking in rankings
            if ranking.experiment.criterion == criterion
        }
        present = {name for row in found.values() for name in row}
        names = [name for name in METRICS if name in present] + sorted(present - set(METRICS))
        rows = [
            [name, *(_starred(row.get(n)) for n in names)] for name, row in found.items() if row
        ]
        if rows:
            title = f"Pearson correlation with {_label(criterion)} (Ave. z), over systems"
            yield Table(title, ["Data set", *map(_label, names)], rows, "* p < 0.05, ** p < 0.01")


def _starred(correlation: Correlation | None) -> str:
    if correlation is None:
        return "-"
    return f"{correlation.r:.2f}" + "*" * ((correlation.p < 0.05) + (correlation.p < 0.01))


def _plot(ranking: Ranking, measures: Measures) -> str:
    """Every measure of every system, in the raters' order."""
    systems = [standing.system for standing in ranking.standings]
    series = {
        _label(name): [values.get(system, math.nan) for system in systems]
        for name, values in measures.items()
    }
    order = f"Systems, in order of {_label(ranking.experiment.criterion)}"
    if len(series) == 1:
        return plots.line_plot(systems, series, order, "Ave. z")
    # The metrics' scales are far apart, and only the shapes of the lines are to be compared.
    standardized = {name: _standardized(values) for name, values in series.items()}
    return plots.line_plot(systems, standardized, order, "Standard deviations from the mean system")


def _standardized(values: list[float]) -> list[float]:
    present = [value for value in values if not math.isnan(value)] or [0.0]
    return [(value - fmean(present)) / (pstdev(present) or 1) for value in values]
