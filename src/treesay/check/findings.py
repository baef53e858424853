"""Ranking the suspects, and what the user is told of each."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, get_args

from treesay.check.checker import Suspect
from treesay.check.doubts import Doubt, Kind
from treesay.errors import check_choice
from treesay.explain.drawing import visible

# A feature is mostly right or wrong. A relation is more often a matter of judgement, and a sentence
# may well be said in another way.
WEIGHTS: Mapping[Kind, float] = {
    "agreement": 1.0,
    "features": 1.0,
    "relation": 0.5,
    "form": 0.5,
    "order": 0.25,
}
# How quickly the later instances of one lack of agreement give way to other findings.
_WEARINESS = 1.5
_NEIGHBOURS = 6
_MAX_LINE = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Disagreement:
    """What the treebank has for a word's `form`, `order`, `features`, `agreement` or `relation`,
    and what was expected there. `score` is its share of the finding's."""

    kind: str
    found: str
    expected: str
    score: float
    # Above 1 for a habit: the treebank does the same at so many words, and only one is listed.
    times: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """A word that may be wrongly annotated. `str` gives what `treesay check` prints."""

    file: str | None
    line: int | None
    sent_id: str | None
    form: str
    # The word, in brackets, among its neighbours.
    context: str
    score: float
    # The weightiest first.
    disagreements: tuple[Disagreement, ...]

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        name = "" if self.sent_id is None else f" (sent_id {self.sent_id})"
        lines = [f"{place}{name}: score {self.score:.1f}".lstrip(": "), f"  {self.context}"]
        for one in self.disagreements:
            if one.kind == "order":
                lines += [f"  order     {one.found}", f"  expected  {one.expected}"]
            else:
                habit = f" (a habit, at {one.times:,} words)" * (one.times > 1)
                lines.append(f"  {one.kind:<10}{one.found}, expected {one.expected}{habit}")
        first, *rest = map(visible, lines)
        return "\n".join(
            [first, *(s if len(s) <= _MAX_LINE else s[:_MAX_LINE] + "…" for s in rest)]
        )

    def to_dict(self) -> dict[str, Any]:
        """The finding's fields, in JSON's types."""
        parts = [asdict(one) | {"score": round(one.score, 2)} for one in self.disagreements]
        return asdict(self) | {"score": round(self.score, 2), "disagreements": parts}


def weights_for(kind: str | Iterable[str] | None) -> Mapping[Kind, float]:
    """The weights by which only some kinds of disagreement count. None is all of them."""
    if kind is None:
        return WEIGHTS
    if not (kinds := [kind] if isinstance(kind, str) else list(kind)):
        raise ValueError("kind must name at least one kind, or be None for all")
    for name in kinds:
        check_choice("kind", name, get_args(Kind))
    return {name: weight for name, weight in WEIGHTS.items() if name in kinds}


def rank(
    suspects: Sequence[Suspect], weights: Mapping[Kind, float] = WEIGHTS, *, discount: bool = True
) -> list[Finding]:
    """The findings, likeliest error first. Ties stay in the treebank's order.

    What recurs is more likely a convention than a slip, so a doubt's odds are divided by the number
    of times that it arises for the same word. The odds against a lack of agreement allow for that
    already, so only its later instances give way, lest one fault fill the list.
    """
    repeats = Counter(_habit(suspect, doubt) for suspect in suspects for doubt in suspect.doubts)
    so_far: Counter[tuple[str, ...]] = Counter()
    findings = []
    for suspect in suspects:
        scored = []
        for doubt in suspect.doubts:
            habit = _habit(suspect, doubt)
            so_far[habit] += 1
            times = so_far[habit] ** _WEARINESS if doubt.kind == "agreement" else repeats[habit]
            odds = doubt.odds - discount * math.log(times)
            if (score := weights.get(doubt.kind, 0.0) * odds) > 0:
                fields = {
                    name: getattr(doubt, name) for name in ("kind", "found", "expected", "times")
                }
                scored.append(Disagreement(**fields, score=score))
        if scored:
            findings.append(_finding(suspect, scored))
    return sorted(findings, key=lambda finding: -finding.score)


def _habit(suspect: Suspect, doubt: Doubt) -> tuple[str, ...]:
    form = suspect.sentence.forms[suspect.place]
    return doubt.kind, form.lower(), doubt.found.lower(), doubt.expected.lower()


def _finding(suspect: Suspect, disagreements: list[Disagreement]) -> Finding:
    sentence, place, _ = suspect
    start, end = max(place - _NEIGHBOURS, 0), place + _NEIGHBOURS + 1
    before = ["…"] * (start > 0) + sentence.forms[start:place]
    after = sentence.forms[place + 1 : end] + ["…"] * (end < len(sentence.forms))
    return Finding(
        file=sentence.file,
        line=sentence.lines[place],
        sent_id=sentence.sent_id,
        form=sentence.forms[place],
        context=" ".join([*before, f"[{sentence.forms[place]}]", *after]),
        score=sum(one.score for one in disagreements),
        disagreements=tuple(sorted(disagreements, key=lambda one: -one.score)),
    )
