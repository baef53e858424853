"""What `score` and `assess` share: their reference, their table or JSON, and their HTML report."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from treesay.cli.options import InputName
from treesay.cli.output import Report, note, open_output
from treesay.evaluation import plots
from treesay.evaluation.corpus import Corpus, read_outputs, read_reference
from treesay.files import check_readable, same_file


class ReportFormat(StrEnum):
    table = "table"
    json = "json"


Format = Annotated[ReportFormat, Option("--format", help="Tables to read, or JSON for programs.")]
Outputs = Annotated[
    list[str],
    Argument(
        metavar="OUTPUT...",
        help="A file for each system: plain lines, a task file, CoNLL-U or jsonl. - is stdin.",
    ),
]
Reference = Annotated[
    str,
    Option("--reference", "-r", metavar="FILE", help="A treebank, a task file or plain lines."),
]
ReportPath = Annotated[
    str | None,
    Option("--report", metavar="FILE.html", help="Also write the analysis as a page with plots."),
]


def warn(message: str) -> None:
    note(f"warning: {message}")


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def check_inputs(paths: Sequence[str]) -> None:
    if paths.count("-") > 1:
        raise BadParameter("stdin can stand for only one of the files")
    for path in paths:
        check_readable(path)


def read_corpora(
    outputs: Sequence[str], reference: str, input: InputName
) -> tuple[list[Corpus], Corpus]:
    """The systems' outputs and the reference, whose trees' flaws are reported."""
    wanted = read_reference(reference, input.value)
    with Report() as report:
        for entry in wanted.entries:
            if entry.tree:
                report.good(entry.tree.warnings)
    return read_outputs(outputs, wanted), wanted


@contextmanager
def open_report(
    path: str | None, output: str | None, inputs: Sequence[str]
) -> Iterator[Callable[[str], object] | None]:
    """A function that writes the page, if one is wanted. All that can fail does so on entry."""
    if path is None:
        yield None
        return
    if any(same_file(source, path) for source in inputs):
        raise BadParameter(f"{path} is also an input; name another file", param_hint="--report")
    if Path(path).resolve() == Path(output or "-").resolve():
        raise BadParameter("the results go there too; name another file", param_hint="--report")
    plots.check_plotting()
    with open_output(path) as write:
        yield write
