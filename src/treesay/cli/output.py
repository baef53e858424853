"""Where the verbs' results, faults and progress go."""

import gzip
import lzma
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import TracebackType
from typing import Any

import typer

from treesay.cli.fidelity import FreeOutcome, fidelity_report
from treesay.errors import TreeError, TreesayError, TreeWarning, counted
from treesay.files import Approval, atomic_write, same_file
from treesay.progress import Progress

Name = str | os.PathLike[str]
# What became of a tree: its error, or its warnings.
Outcome = TreeError | Iterable[TreeWarning]

# A file of the wrong kind has the same fault in every tree.
_MAX_REPEATS = 20


def protect_inputs(output: Name, inputs: Iterable[Name | None]) -> None:
    """Refuse an output that is one of the inputs, under any name. `-` stands for stdin."""
    for source in inputs:
        if source is not None and same_file(source, output):
            raise typer.BadParameter(
                f"{output} is also an input; name another file", param_hint="-o"
            )


@contextmanager
def open_output(
    path: Name | None = None, inputs: Iterable[Name | None] = (), approve: Approval = bool
) -> Iterator[Callable[[str], object]]:
    """A function that writes text to stdout, or to a file that appears only if the block ends well.

    A name that ends in `.gz` or `.xz` is packed.
    """
    if path is None or os.fspath(path) == "-":
        yield sys.stdout.write
        return
    protect_inputs(path, inputs)
    with ExitStack() as stack:
        stream: Any = stack.enter_context(atomic_write(path, approve))
        if Path(path).suffix == ".gz":
            stream = stack.enter_context(gzip.GzipFile("", "wb", 6, stream, mtime=0))
        elif Path(path).suffix == ".xz":
            stream = stack.enter_context(lzma.LZMAFile(stream, "wb"))
        yield lambda text: stream.write(text.encode(errors="backslashreplace"))


def note(message: str) -> None:
    """Tell the user something that is no result."""
    print(message, file=sys.stderr)


@dataclass
class Tally:
    """What became of a file's trees, in a size that does not grow with their number."""

    good: int = 0
    bad: int = 0
    errors: list[str] = field(default_factory=list)
    # For each kind of warning, the first one and their number.
    first: dict[str, str] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    fidelity: dict[str, int] = field(default_factory=dict)

    def count(self, outcome: Outcome) -> None:
        if isinstance(outcome, TreeError):
            self.bad += 1
            if len(self.errors) < _MAX_REPEATS:
                self.errors.append(str(outcome))
            return
        self.good += 1
        if isinstance(outcome, FreeOutcome):
            self.fidelity = dict(outcome.fidelity + Counter(self.fidelity))
        for warning in outcome:
            self.first.setdefault(warning.kind, str(warning))
            self.counts[warning.kind] = self.counts.get(warning.kind, 0) + 1


class Report:
    """Counts a run's trees. On leaving, prints a warning of each kind; exits 1 if any was bad.

    Enter it before `open_output`, so that the good trees' output is in place by then.
    """

    def __init__(self, *, strict: bool = False) -> None:
        self._strict = strict
        self._good = self._bad = self._run = 0
        self._cause = ""
        self._first: dict[str, TreeWarning | str] = {}
        self._counts: Counter[str] = Counter()
        self._fidelity: Counter[str] = Counter()

    def count(self, outcome: Outcome) -> None:
        if isinstance(outcome, TreeError):
            self.bad(outcome)
        else:
            self.good(outcome)

    def add(self, tally: Tally, file: str) -> None:
        """Count a whole file that was dealt with elsewhere, or earlier."""
        self._good += tally.good
        self._bad += tally.bad
        self._first = {**tally.first, **self._first}
        self._counts.update(tally.counts)
        self._fidelity.update(tally.fidelity)
        for error in tally.errors:
            note(f"error: {error}")
        if more := tally.bad - len(tally.errors):
            note(f"error: {file}: {counted(more, 'more tree')} failed.")

    def require_a_good_tree(self, output: Name | None) -> None:
        """Call this inside `open_output`, so that no file is written if every tree failed."""
        if output not in (None, "-") and self._bad and not self._good:
            cause = f"no tree could be dealt with, so {output} was left as it was"
            raise TreesayError(cause, "check that the input is CoNLL-U")

    def good(self, warnings: Iterable[TreeWarning] = ()) -> None:
        """Count a tree that was dealt with, and its warnings. If strict, raise the first."""
        self._good += 1
        self._end_run()
        if isinstance(warnings, FreeOutcome):
            self._fidelity.update(warnings.fidelity)
        for warning in warnings:
            if self._strict:
                raise warning
            self._first.setdefault(warning.kind, warning)
            self._counts[warning.kind] += 1

    def bad(self, error: TreeError) -> None:
        """Print and count a bad tree. If strict, raise its error."""
        if self._strict:
            raise error
        self._bad += 1
        if error.cause != self._cause:
            self._end_run()
        self._cause = error.cause
        self._run += 1
        if self._run <= _MAX_REPEATS:
            note(f"error: {error}")

    def _end_run(self) -> None:
        if self._run > _MAX_REPEATS:
            note(f"error: likewise for the next {counted(self._run - _MAX_REPEATS, 'tree')}.")
        self._run = 0

    def __enter__(self) -> "Report":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        if kind in (BrokenPipeError, KeyboardInterrupt):
            return
        self._end_run()
        for name, count in self._counts.items():
            note(f"warning: {name} in {counted(count, 'tree')}; first at {self._first[name]}")
        if self._fidelity and kind is None:
            note(fidelity_report(self._fidelity))
        if self._bad and kind is None:
            note(f"error: {self._bad:,} of {counted(self._good + self._bad, 'tree')} failed.")
            raise typer.Exit(1)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each stage on a terminal; elsewhere, such as in a log, a line at each tenth."""
    if not sys.stderr.isatty():
        yield _progress_lines()
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description:<12}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
        rich.TimeRemainingColumn(elapsed_when_finished=True),
        rich.TextColumn("{task.fields[remark]}", markup=False),
    )
    with rich.Progress(*columns, console=Console(stderr=True), refresh_per_second=2) as bars:
        tasks: dict[str, rich.TaskID] = {}

        def show(stage: str, done: float, remark: str) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=1.0, remark="")
            bars.update(tasks[stage], completed=done)
            if remark:
                bars.update(tasks[stage], remark=remark)

        yield show


def _progress_lines() -> Progress:
    shown: dict[str, int] = {}
    remarks: dict[str, str] = {}

    def show(stage: str, done: float, remark: str) -> None:
        remarks[stage] = remark or remarks.get(stage, "")
        tenth = int(10 * done)
        if shown.get(stage) != tenth:
            shown[stage] = tenth
            note(f"{stage}: {done:.0%} {remarks[stage]}".rstrip())

    return show
