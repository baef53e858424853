"""`treesay select`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, NamedTuple

from typer import BadParameter, Option

from treesay.cli import options
from treesay.cli.output import Report, note, open_output, progress_bars
from treesay.errors import TreeError, TreesayError, shorten
from treesay.evaluation.corpus import peek_for_trees, tree_entry, trees_in
from treesay.evaluation.metrics import tidy
from treesay.files import check_readable, lines_or_faults, source_name
from treesay.formats.writer import format_conllu
from treesay.reports import Row, Table
from treesay.stages.rescoring.pretrained import LanguageModel, load_language_model
from treesay.task.selection import MAX_TOKENS, MIN_TOKENS, Fault, Filters, better_half, count_tokens
from treesay.trees.tree import Tree

# The language model scores this many sentences between two reports of progress.
_STEP = 64


class _Candidate(NamedTuple):
    text: str
    tokens: int
    record: str


def select(
    files: options.Files = None,
    output: options.Output = None,
    min_tokens: Annotated[
        int, Option(metavar="N", min=1, help="The shortest sentence to keep.")
    ] = MIN_TOKENS,
    max_tokens: Annotated[
        int, Option(metavar="N", min=1, help="The longest sentence to keep.")
    ] = MAX_TOKENS,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="REGEX", help="Also remove sentences in which this is found. Repeatable."),
    ] = None,
    lm: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Keep the better half by a masked or causal Hugging Face model (name or folder).",
        ),
    ] = None,
    input: options.Input = options.InputName.auto,
    strict: options.Strict = False,
) -> None:
    """Pick clean sentences for a test set, with the filters of the SR'20 shared task.

    FILE holds CoNLL-U trees or a plain sentence on each line, and so does the output. How many
    sentences each filter removed goes to stderr.
    """
    if min_tokens > max_tokens:
        raise BadParameter(f"it is above --max-tokens, {max_tokens}", param_hint="--min-tokens")
    filters = Filters(min_tokens, max_tokens, [_compile(pattern) for pattern in exclude or ()])
    files = files or ["-"]
    for file in files:
        check_readable(file)
    counts: Counter[Fault | None] = Counter()
    with Report(strict=strict) as report, open_output(output, files) as write:
        kept = _filtered(_candidates(files, input, report), filters, counts)
        if lm:
            kept = _likelier(kept, load_language_model(lm), counts)
        for candidate in kept:
            write(candidate.record)
        report.require_a_good_tree(output)
        unused = {Fault.EXCLUDED: not exclude, Fault.UNLIKELY: not lm}
        note(_summary(counts, [fault for fault in Fault if not unused.get(fault)]))


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        message = f"{shorten(pattern)} is no regular expression ({error})"
        raise BadParameter(message, param_hint="--exclude") from error


def _candidates(
    files: Sequence[str], input: options.InputName, report: Report
) -> Iterator[_Candidate]:
    kinds = set()
    for file in files:
        name = source_name(file)
        is_parsed, lines = peek_for_trees(lines_or_faults(file))
        if is_parsed is None:
            continue
        kinds.add(is_parsed)
        if len(kinds) > 1:
            cause = "trees and plain sentences cannot go into one output"
            raise TreesayError(cause, "select from each kind of file apart", file=name)
        if is_parsed:
            yield from _parsed(trees_in(lines, name, input.value), report)
        else:
            yield from _plain(lines, report)


def _parsed(trees: Iterable[Tree | TreeError], report: Report) -> Iterator[_Candidate]:
    for tree in trees:
        try:
            if isinstance(tree, TreeError):
                raise tree
            candidate = _Candidate(tree_entry(tree).text, len(tree.tokens()), format_conllu(tree))
        except TreeError as error:
            report.bad(error)
        else:
            report.good(tree.warnings)
            yield candidate


def _plain(lines: Iterable[str | TreesayError], report: Report) -> Iterator[_Candidate]:
    for line in lines:
        if isinstance(line, TreesayError):
            report.bad(TreeError(line.cause, line.fix, file=line.file, line=line.line))
        elif text := tidy(line):
            report.good()
            yield _Candidate(text, count_tokens(text), text + "\n")


def _filtered(
    candidates: Iterable[_Candidate], filters: Filters, counts: Counter[Fault | None]
) -> Iterator[_Candidate]:
    for candidate in candidates:
        fault = filters.fault(candidate.text, candidate.tokens)
        counts[fault] += 1
        if not fault:
            yield candidate


def _likelier(
    candidates: Iterable[_Candidate], model: LanguageModel, counts: Counter[Fault | None]
) -> Iterator[_Candidate]:
    """The better half by log probability per subword, which does not favour short sentences."""
    clean = list(candidates)
    scores: list[float] = []
    with progress_bars() as progress:
        for start in range(0, len(clean), _STEP):
            texts = [candidate.text for candidate in clean[start : start + _STEP]]
            scores += [likelihood.per_subword for likelihood in model.score(texts)]
            progress("scoring", len(scores) / len(clean), "")
    places = better_half(scores)
    counts[None], counts[Fault.UNLIKELY] = len(places), len(clean) - len(places)
    return (clean[place] for place in places)


def _summary(counts: Counter[Fault | None], faults: Sequence[Fault]) -> str:
    rows: list[Row] = [[f"removed: {fault}", f"{counts[fault]:,}"] for fault in faults]
    rows += [(), ["kept", f"{counts[None]:,}"]]
    return Table("", ["sentences read", f"{counts.total():,}"], rows).as_text()
