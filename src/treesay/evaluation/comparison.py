"""Scoring several systems against one reference, with intervals and paired tests."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, compress
from typing import Any

import numpy as np

from treesay.evaluation import metrics, significance
from treesay.evaluation.bertscore import BertScorer
from treesay.evaluation.corpus import Corpus
from treesay.evaluation.metrics import Array
from treesay.reports import Row, Table
from treesay.version import __version__

LABELS = {
    "bleu": "BLEU",
    "nist": "NIST",
    "dist": "DIST",
    "sentence_dist": "Sentence DIST",
    "exact": "Exact",
    "bertscore": "BERTScore",
}


@dataclass(frozen=True)
class Result:
    """One system's scores. `p_values` is by other system, then by metric."""

    system: str
    file: str
    sentences: int
    scores: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    signature: str
    p_values: dict[str, dict[str, float]] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        return {
            "system": self.system,
            "file": self.file,
            "sentences": self.sentences,
            **self.scores,
            "intervals": self.intervals,
            "p_values": self.p_values,
            "signature": self.signature,
        }


def compare(
    outputs: Sequence[Corpus],
    reference: Corpus,
    *,
    bert: BertScorer | None = None,
    resamples: int = significance.RESAMPLES,
    seed: int = 0,
) -> list[Result]:
    """Score each output on the sentences that have a reference, and test every pair of them."""
    present = [bool(tokens) for tokens in reference.tokens]
    *systems, wanted = (list(compress(c.tokens, present)) for c in (*outputs, reference))
    rows = list(map(metrics.References(wanted).statistics, systems))
    parts = [metrics.METHOD, f"resamples:{resamples}", f"seed:{seed}"]
    if bert:
        f1 = bert.score(systems, wanted)
        rows = [np.column_stack(pair) for pair in zip(rows, f1, strict=True)]
        parts.append(bert.signature)
    signature = "|".join([*parts, f"treesay:{__version__}"])
    results = [
        Result(
            output.name,
            output.file,
            len(own),
            {name: float(value) for name, value in _scores(own.sum(axis=0)).items()},
            significance.intervals(own, _scores, resamples=resamples, seed=seed),
            signature,
        )
        for output, own in zip(outputs, rows, strict=True)
    ]
    for one, other in combinations(range(len(results)), 2):
        p = significance.paired_test(
            rows[one], rows[other], _scores, resamples=resamples, seed=seed
        )
        results[one].p_values[results[other].system] = p
        results[other].p_values[results[one].system] = p
    return results


def _scores(totals: Array) -> dict[str, Array]:
    """The sum of the BERTScores, if there is one, follows the other metrics' columns."""
    found = metrics.scores(totals)
    if totals.shape[-1] > metrics.COLUMNS:
        found["bertscore"] = totals[..., -1] / totals[..., metrics.SENTENCES]
    return found


def score_table(results: Sequence[Result]) -> Table:
    """Each system's scores, their intervals, and its test against the first system."""
    baseline = results[0]
    names = [name for name in LABELS if name in baseline.scores]
    rows: list[Row] = []
    for result in results:
        rows.append([result.system, *(_figure(n, result.scores[n]) for n in names)])
        spans = ("–".join(_figure(n, end) for end in result.intervals[n]) for n in names)
        rows.append(["  95% CI", *spans])
        if result is not baseline:
            rows.append(["  p", *(_p(result.p_values[baseline.system][n]) for n in names)])
        rows.append(())
    notes = [f"Sentences: {baseline.sentences:,}."]
    if len(results) > 1:
        notes[0] += f" p: paired test against {baseline.system}; * is p < 0.05."
    header = ["System", *(LABELS[name] for name in names)]
    return Table("", header, rows, "\n".join([*notes, f"Signature: {baseline.signature}"]))


def _figure(metric: str, value: float) -> str:
    return f"{value:.4f}" if metric == "bertscore" else f"{value:.2f}"


def _p(value: float) -> str:
    return "*" * (value < 0.05) + ("<0.001" if value < 0.001 else f"{value:.3f}")
