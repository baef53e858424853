"""Writing the results of `explain` and `check`, for a reader or as JSON."""

from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated, Any, Protocol

from typer import Option

from treesay.cli.output import note
from treesay.errors import TreeError
from treesay.formats.writer import one_line
from treesay.sentence import error_record, json_line


class RecordFormat(StrEnum):
    text = "text"
    json = "json"
    jsonl = "jsonl"


class LineFormat(StrEnum):
    text = "text"
    jsonl = "jsonl"


Format = Annotated[
    RecordFormat, Option("--format", help="json is one list; jsonl is one record on each line.")
]


class Recordable(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def cell(text: str) -> str:
    """A user's text as a column of a line with tabs."""
    return one_line(text).expandtabs(1)


def note_counts(counts: Counter[str], most: int = 15) -> None:
    """A line on stderr for each of the commonest."""
    for name, count in counts.most_common(most):
        note(f"{count:>7,}  {name}")
    if rest := counts.most_common()[most:]:
        note(f"{sum(count for _, count in rest):>7,}  {len(rest):,} others")


def write_records(
    records: Iterable[Recordable | TreeError], format: RecordFormat, write: Callable[[str], object]
) -> None:
    """Write records as they come. A bad tree's error holds its place in JSON, and not in text."""
    count = 0
    for record in records:
        if format is not RecordFormat.text:
            data = error_record(record) if isinstance(record, TreeError) else record.to_dict()
            line = json_line(data)[:-1]
            write(
                f"{line}\n" if format is RecordFormat.jsonl else (",\n" if count else "[\n") + line
            )
            count += 1
        elif not isinstance(record, TreeError):
            write(("\n" if count else "") + f"{record}\n")
            count += 1
    if format is RecordFormat.json:
        write("\n]\n" if count else "[]\n")
