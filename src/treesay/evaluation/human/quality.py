"""Quality control: which raters' scores can be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from treesay.errors import counted, require
from treesay.evaluation.human.batches import Kind
from treesay.evaluation.human.ratings import Rating

SIGNIFICANCE = 0.05
# Four pairs can give no p below 1/16.
FEWEST_DAMAGED = 5
# Two scores drawn at random differ by 33 on average.
WIDEST_REPEAT_GAP = 30
LOWEST_REFERENCE_MEAN = 60


@dataclass(frozen=True)
class Verdict:
    """Whether one rater's scores in one experiment count. `reasons` are why not, or else notes."""

    rater: str
    ratings: int
    kept: bool
    reasons: Sequence[str]
    damaged_p: float | None
    repeat_gap: float | None
    reference_mean: float | None


def judge(ratings: Sequence[Rating]) -> Verdict:
    """Check the ratings that one rater gave in one experiment."""
    damaged, repeats = _drops(ratings, Kind.DAMAGED), _drops(ratings, Kind.REPEAT)
    references = [rating.score for rating in ratings if rating.kind is Kind.REFERENCE]
    outputs = [rating.score for rating in ratings if rating.kind is Kind.OUTPUT]
    p = _signed_rank_p(damaged) if len(damaged) >= FEWEST_DAMAGED else None
    gap = fmean(map(abs, repeats)) if repeats else None
    reference_mean = fmean(references) if references else None

    faults, notes = [], []
    if p is not None and p >= SIGNIFICANCE:
        faults.append("damaged items did not score significantly below their originals")
    if p is None and damaged and fmean(damaged) <= 0:
        faults.append("damaged items did not score below their originals")
    if gap is not None and gap > WIDEST_REPEAT_GAP:
        faults.append(f"repeats differ by more than {WIDEST_REPEAT_GAP}")
    # A strict rater may give nothing a high score, but does not put references below outputs.
    floor = min(LOWEST_REFERENCE_MEAN, fmean(outputs or [LOWEST_REFERENCE_MEAN]))
    if reference_mean is not None and reference_mean < floor:
        faults.append(f"references scored below both {LOWEST_REFERENCE_MEAN} and the outputs")
    if len(outputs) == len(ratings):
        notes.append("no control items, so not checked")
    elif p is None:
        notes.append(f"{counted(len(damaged), 'damaged item')}, too few to test")
    if len({rating.score for rating in ratings}) == 1:
        notes.append("every score is the same, so every z-score is 0")
    return Verdict(
        ratings[0].rater, len(ratings), not faults, faults or notes, p, gap, reference_mean
    )


def _drops(ratings: Sequence[Rating], kind: Kind) -> list[float]:
    """How far each control of one kind scored below its original."""
    originals = defaultdict(list)
    for rating in ratings:
        if rating.kind is Kind.OUTPUT:
            originals[rating.batch, rating.system, rating.sentence].append(rating.score)
    return [
        fmean(originals[key]) - rating.score
        for rating in ratings
        if rating.kind is kind
        and (key := (rating.batch, rating.system, rating.sentence)) in originals
    ]


def _signed_rank_p(drops: list[float]) -> float:
    """Wilcoxon's one-sided p-value for the drops being above zero."""
    if not any(drops):
        return 1.0
    return float(require("scipy.stats", "stats").wilcoxon(drops, alternative="greater").pvalue)
