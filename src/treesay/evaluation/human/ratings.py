"""Reading ratings: the pages' files and codes, Mechanical Turk's results, and WMT's tables."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from treesay.errors import TreesayError, shorten
from treesay.evaluation.human.batches import Kind
from treesay.evaluation.human.codes import result_codes
from treesay.evaluation.human.sheets import Record, read_sheet, sheet_in
from treesay.evaluation.human.study import KEY
from treesay.files import read_lines, source_name

_ALIASES = {
    "workerid": "rater",
    "sysid": "system",
    "sid": "sentence",
    "inputsrc": "source",
    "inputtrg": "target",
    "inputitem": "criterion",
    "inputbatch": "batch",
    "answerscores": "scores",
}
_SAVED = {"rater", "batch", "item", "score"}
_SPELT_OUT = {"rater", "system", "sentence", "score"}
_TURK = {"rater", "batch", "scores"}
_KEY = {"batch", "item", "system", "sentence", "type"}
_KINDS = {kind.value: kind for kind in Kind} | {"TGT": Kind.OUTPUT, "BAD": Kind.DAMAGED}
_NUMBER = re.compile(r"\+?[0-9]{1,3}(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]{1,2})?")


class Experiment(NamedTuple):
    """A data set or language pair, and what was asked about it. Scores compare only within one."""

    dataset: str
    criterion: str

    def __str__(self) -> str:
        return f"{self.dataset} ({self.criterion})" if self.criterion else self.dataset


@dataclass(frozen=True)
class Rating:
    experiment: Experiment
    rater: str
    system: str
    sentence: str
    kind: Kind
    score: float
    batch: str = ""


def read_ratings(
    paths: Sequence[str], keys: Sequence[str], warn: Callable[[str], None]
) -> list[Rating]:
    """The ratings in some files. `keys` say what the items of our own batches are."""
    distinct = {Path(path).resolve(): path for path in paths}.values()
    records = [record for path in distinct for record in _records(path)]
    # A pattern such as study/*.csv takes the key in too.
    key_rows = [r for r in records if not r.cells.keys() & {"score", "scores"}]
    rated = [r for r in records if r.cells.keys() & {"score", "scores"}]
    ratings = [_rating(r, r, r["score"]) for r in rated if r.cells.keys() >= _SPELT_OUT]
    if coded := [r for r in rated if not r.cells.keys() >= _SPELT_OUT]:
        for path in keys:
            key_rows += read_sheet(path, _ALIASES, [_KEY], "a study's key")
        ratings += _decoded(coded, key_rows, warn)
    if not ratings:
        fix = "give the files that the raters saved"
        raise TreesayError("there are no ratings", fix, file=paths[0] if len(paths) == 1 else None)
    _warn_of_twins("raters", {rating.rater for rating in ratings}, warn)
    _warn_of_twins("systems", {rating.system for rating in ratings}, warn)
    return ratings


def _records(path: str) -> list[Record]:
    file, lines = source_name(path), list(read_lines(path))
    layouts, what = [_SAVED, _SPELT_OUT, _TURK, _KEY], "a table of ratings, and has no result code"
    codes = list(result_codes(file, lines))
    return codes or sheet_in(file, lines, _ALIASES, layouts, what)


def _warn_of_twins(what: str, names: set[str], warn: Callable[[str], None]) -> None:
    """A name that was typed in two ways would split one rater or system in two, unnoticed."""
    first: dict[str, str] = {}
    for name in sorted(names):
        plain = normalize("NFKC", name).casefold().strip(".,;: ")
        if (twin := first.setdefault(plain, name)) != name:
            fix = "if they are one, spell them alike"
            warn(f"{shorten(twin)} and {shorten(name)} count as two {what}. Fix: {fix}.")


def keys_near(paths: Sequence[str]) -> list[str]:
    """The keys that lie beside some ratings files, or one folder up."""
    folders = {folder for path in paths for folder in Path(path).resolve().parents[:2]}
    return sorted(str(folder / KEY) for folder in folders if (folder / KEY).is_file())


def _decoded(
    records: list[Record], key_rows: list[Record], warn: Callable[[str], None]
) -> list[Rating]:
    key = {(row["batch"].lower(), _item(row)): row for row in key_rows}
    batches = {batch for batch, _ in key}
    ratings: dict[tuple[str, str, int], Rating] = {}
    changed = 0
    for record in records:
        batch = record["batch"].lower()
        if batch not in batches:
            cause = f"no key says which systems are in the batch {shorten(batch)}"
            raise record.error(cause, f"give the {KEY} that `assess prepare` wrote, with --key")
        for item, score in _scores(record):
            if (batch, item) not in key:
                raise record.error(f"the batch has no item {item}", "give the file as it was saved")
            rating = _rating(record, key[batch, item], score)
            # A rater who saves half-way and again at the end hands some ratings in twice.
            changed += ratings.get((rating.rater, batch, item), rating) != rating
            ratings[rating.rater, batch, item] = rating
    if changed:
        warn(
            f"{changed} items have two scores under one rater's name, and the last was kept. "
            "Fix: if two people used that name, change it in one of the files."
        )
    return list(ratings.values())


def _scores(record: Record) -> Iterator[tuple[int, str]]:
    if "scores" in record.cells:
        yield from enumerate(record["scores"].split(), start=1)
    else:
        yield _item(record), record["score"]


def _item(record: Record) -> int:
    match = re.fullmatch(r"([0-9]{1,6})(?:[.,]0+)?", record["item"])
    if not match:
        cause = f"the item {shorten(record['item'])} is no whole number"
        raise record.error(cause, "give the file as it was saved")
    return int(match[1])


def _rating(record: Record, item: Record, score: str) -> Rating:
    """`record` says who rated, and `item` what: a row of the key, or the same row."""
    if not _NUMBER.fullmatch(score) or (value := float(score.replace(",", "."))) > 100:
        cause = f"the score {shorten(score)} is no number from 0 to 100"
        raise record.error(cause, "correct it, or remove the row")
    kind = _KINDS.get(item["type"].upper()) if "type" in item.cells else Kind.OUTPUT
    if kind is None:
        cause = f"the type {shorten(item['type'])} is unknown"
        raise item.error(cause, f"use one of {', '.join(Kind)}")
    pair = "-".join(item.get(side) for side in ("source", "target") if item.get(side))
    criterion = {"ad": "adequacy", "fl": "fluency"}.get(
        item.get("criterion"), item.get("criterion")
    )
    experiment = Experiment(item.get("dataset", pair or "ratings"), criterion)
    return Rating(
        experiment,
        record["rater"],
        item["system"],
        item["sentence"],
        kind,
        value,
        item.get("batch"),
    )
