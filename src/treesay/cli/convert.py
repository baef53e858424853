"""`treesay convert`."""

from collections.abc import Callable
from enum import StrEnum
from itertools import chain, islice
from random import Random
from typing import Annotated

import typer

from treesay.cli import options
from treesay.cli.output import Report, open_output
from treesay.errors import TreeError
from treesay.formats.penman_graphs import format_penman
from treesay.formats.writer import format_failure, format_task
from treesay.task.deep import guess_language, to_deep
from treesay.task.shallow import to_reference, to_shallow
from treesay.trees.tree import Tree

# How many trees a file's language is guessed from.
_SAMPLE = 50


class Target(StrEnum):
    shallow = "shallow"
    deep = "deep"
    references = "references"
    penman = "penman"


def convert(
    to: Annotated[Target, typer.Option(help="What to make.")],
    files: options.Files = None,
    training: Annotated[
        bool, typer.Option("--training", help="Keep forms and original_id, as training files do.")
    ] = False,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="For --to deep: en, fr, es or other. Default: guessed."),
    ] = None,
    seed: options.Seed = 0,
    output: options.Output = None,
    input: options.Input = options.InputName.auto,
    strict: options.Strict = False,
) -> None:
    """Make the shared task's inputs, its references or PENMAN graphs from a treebank."""
    if training and to not in (Target.shallow, Target.deep):
        raise typer.BadParameter("it goes with --to shallow or --to deep", param_hint="--training")
    if language and to is not Target.deep:
        raise typer.BadParameter("it goes with --to deep", param_hint="--language")
    random = Random(seed)
    files = files or ["-"]
    treebanks = [options.read_inputs([file], input) for file in files]
    with Report(strict=strict) as report, open_output(output, files) as write:
        for trees in treebanks:
            start = list(islice(trees, _SAMPLE if to is Target.deep and not language else 0))
            converter = _converter(to, training, random, language, start)
            for tree in chain(start, trees):
                try:
                    if isinstance(tree, TreeError):
                        raise tree
                    record = converter(tree)
                except TreeError as error:
                    report.bad(error)
                    record = _placeholder(error, to)
                else:
                    report.good(tree.warnings)
                write(record)
        report.require_a_good_tree(output)


def _converter(
    to: Target, training: bool, random: Random, language: str | None, start: list[Tree | TreeError]
) -> Callable[[Tree], str]:
    if to is Target.references:
        return lambda tree: to_reference(tree) + "\n"
    if to is Target.penman:
        return format_penman
    if to is Target.shallow:
        return lambda tree: format_task(to_shallow(tree, random, training=training))
    language = language or guess_language([tree for tree in start if isinstance(tree, Tree)])
    return lambda tree: format_task(to_deep(tree, random, language, training=training))


def _placeholder(error: TreeError, to: Target) -> str:
    if to is Target.references:
        return "\n"
    return "()\n\n" if to is Target.penman else format_failure(error)
