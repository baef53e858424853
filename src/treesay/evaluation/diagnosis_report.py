"""Diagnoses side by side: as tables for a terminal, and as one page with plots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from treesay.errors import shorten
from treesay.evaluation import plots
from treesay.evaluation.diagnosis import DEPENDENT_BANDS, LENGTH_BANDS, Diagnosis, Errors
from treesay.reports import Row, Table, heading, page

_MOST_GROUPS = 20
_BLEU_ROWS = {
    "actual": "As it is",
    "lost_to_forms": "+ lost to forms",
    "lost_to_order": "+ lost to order",
    "lost_to_word_choice": "+ lost to missing and added words",
    "perfect": "= a perfect output",
    "with_true_forms": "With the true forms",
    "with_true_order": "With the true order",
}
_OVERALL = {
    "sentences": "Sentences wholly in order",
    "heads": "Heads with all dependents in order",
    "forms": "Word forms",
}
_COUNTS = {
    "missing_words": "Missing words",
    "added_words": "Added words",
    "exactly_aligned": "Sentences aligned by their trees",
}


@dataclass(frozen=True)
class _Breakdown:
    key: str
    title: str
    group: str
    unit: str
    bands: Sequence[str] = ()  # Without bands, the commonest groups are shown.
    plotted: bool = True


_ORDER = (
    _Breakdown("order_by_relation", "Dependents in the right place (%)", "Relation", "Words"),
    _Breakdown(
        "order_by_dependents", "Heads with all in order (%)", "Dependents", "Heads", DEPENDENT_BANDS
    ),
    _Breakdown(
        "order_by_length", "Heads with all in order (%)", "Sentence length", "Heads", LENGTH_BANDS
    ),
    _Breakdown(
        "sentence_order_by_length",
        "Sentences wholly in order (%)",
        "Sentence length",
        "Sentences",
        LENGTH_BANDS,
        plotted=False,
    ),
)
_FORMS = (
    _Breakdown("forms_by_lemma", "Right forms (%)", "Lemma", "Words", ("seen", "unseen"), False),
    _Breakdown("forms_by_upos", "Right forms (%)", "UPOS", "Words"),
)


def diagnosis_tables(diagnoses: Sequence[Diagnosis]) -> list[Table]:
    return [
        *_summary(diagnoses),
        *(_table(part, diagnoses) for part in (*_ORDER, *_FORMS) if _groups(part, diagnoses)),
        *_error_tables(diagnoses),
    ]


def diagnosis_page(scores: Table, diagnoses: Sequence[Diagnosis]) -> str:
    losses = [key for key in _BLEU_ROWS if key.startswith("lost")]
    parts = [heading("Scores"), scores.as_html(), heading("Where BLEU is lost")]
    parts.append(
        plots.bar_plot(
            [diagnosis.system for diagnosis in diagnoses],
            {_BLEU_ROWS[key][2:]: [d.bleu[key] for d in diagnoses] for key in losses},
            "BLEU points lost",
        )
    )
    parts += [table.as_html() for table in _summary(diagnoses)]
    for title, breakdowns in (("Order", _ORDER), ("Forms", _FORMS)):
        parts.append(heading(title))
        for part in breakdowns:
            if _groups(part, diagnoses):
                parts.append(_table(part, diagnoses).as_html())
                parts += [_plot(part, diagnoses)] if part.plotted else []
    if errors := [table.as_html() for table in _error_tables(diagnoses)]:
        parts += [heading("The commonest errors"), *errors]
    return page("Diagnosis", parts)


def _columns(diagnoses: Sequence[Diagnosis]) -> list[str]:
    """The systems' names. Two systems also get a column for the second's lead over the first."""
    return [diagnosis.system for diagnosis in diagnoses] + ["Gap"] * (len(diagnoses) == 2)


def _cells(values: Sequence[float], places: int) -> list[str]:
    cells = [f"{value:z.{places}f}" for value in values]
    if len(values) == 2:
        cells.append(f"{values[1] - values[0]:+z.{places}f}")
    return ["-" if cell.endswith("nan") else cell for cell in cells]


def _summary(diagnoses: Sequence[Diagnosis]) -> list[Table]:
    systems = _columns(diagnoses)
    bleu: list[Row] = [
        [label, *_cells([d.bleu[key] for d in diagnoses], 2)] for key, label in _BLEU_ROWS.items()
    ]
    bleu.insert(-2, ())
    overall = [
        [f"{label} (%)", *_cells([_percent(d, "overall", group) for d in diagnoses], 1)]
        for group, label in _OVERALL.items()
    ]
    for key, label in _COUNTS.items():
        overall.append([label, *_cells([d.counts[key] for d in diagnoses], 0)])
    split = any("forms_by_lemma" in diagnosis.accuracy for diagnosis in diagnoses)
    note = (
        ""
        if split
        else "To tell seen lemmas from unseen ones, give the training trees with --train."
    )
    return [Table("", ["BLEU", *systems], bleu), Table("", ["Overall", *systems], overall, note)]


def _totals(part: _Breakdown, diagnoses: Sequence[Diagnosis]) -> dict[str, int]:
    """Each group's size. A system that drops words has fewer forms to judge than the others."""
    totals: dict[str, int] = {}
    for diagnosis in diagnoses:
        if part.key in diagnosis.accuracy:
            for group, total in diagnosis.accuracy[part.key].total.items():
                totals[group] = max(total, totals.get(group, 0))
    return totals


def _groups(part: _Breakdown, diagnoses: Sequence[Diagnosis]) -> list[str]:
    totals = _totals(part, diagnoses)
    if part.bands:
        return [band for band in part.bands if band in totals]
    return sorted(totals, key=lambda group: (-totals[group], group))[:_MOST_GROUPS]


def _percent(diagnosis: Diagnosis, key: str, group: str) -> float:
    tally = diagnosis.accuracy.get(key)
    return tally.percent(group) if tally and tally.total[group] else float("nan")


def _table(part: _Breakdown, diagnoses: Sequence[Diagnosis]) -> Table:
    totals = _totals(part, diagnoses)
    rows = [
        [group, str(totals[group]), *_cells([_percent(d, part.key, group) for d in diagnoses], 1)]
        for group in _groups(part, diagnoses)
    ]
    rest = len(totals) - len(rows)
    note = f"--format json also has the {rest} rarer ones." if rest else ""
    return Table(part.title, [part.group, part.unit, *_columns(diagnoses)], rows, note)


def _plot(part: _Breakdown, diagnoses: Sequence[Diagnosis]) -> str:
    groups = _groups(part, diagnoses)
    series = {d.system: [_percent(d, part.key, group) for group in groups] for d in diagnoses}
    return plots.line_plot(groups, series, part.group, part.title, joined=bool(part.bands))


def _error_tables(diagnoses: Sequence[Diagnosis]) -> Iterator[Table]:
    for diagnosis in diagnoses:
        for kind, errors in (("order", diagnosis.order_errors), ("form", diagnosis.form_errors)):
            if errors.counts:
                yield _error_table(f"{diagnosis.system}: {kind} errors", errors)


def _error_table(title: str, errors: Errors) -> Table:
    rows: list[Row] = []
    for error, count, example in errors.commonest():
        rows.append([str(count), error, "output", _around(example.output, example.words)])
        place = f"  {shorten(example.words, 30)} in sentence {example.sentence}"
        rows.append(["", place, "reference", _around(example.reference, example.words)])
    return Table(title, ["Count", "Error", "", "Example"], rows, text_columns=(1, 2, 3))


def _around(sentence: str, words: str, width: int = 90) -> str:
    """The part of a long sentence in which the words of an error stand."""
    if len(sentence) <= width:
        return sentence
    places = [f" {sentence} ".lower().find(f" {word.lower()} ") for word in words.split(" … ")]
    start = min(max(0, max(places) - width // 2), len(sentence) - width)
    return (
        "…" * (start > 0) + sentence[start : start + width] + "…" * (start + width < len(sentence))
    )
