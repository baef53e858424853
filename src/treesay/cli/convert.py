"""`treesay convert`."""

from enum import StrEnum
from random import Random
from typing import Annotated

import typer

from treesay.cli import options
from treesay.cli.output import Report, open_output
from treesay.errors import TreeError
from treesay.task.shallow import to_reference, to_shallow
from treesay.trees.graphs import format_penman
from treesay.trees.tree import Tree
from treesay.trees.writer import format_failure, format_task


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
    seed: options.Seed = 0,
    output: options.Output = None,
    input: options.Input = options.InputName.auto,
    strict: options.Strict = False,
) -> None:
    """Make the shared task's inputs, its references or PENMAN graphs from a treebank."""
    if training and to not in (Target.shallow, Target.deep):
        raise typer.BadParameter("it goes with --to shallow or --to deep", param_hint="--training")
    random = Random(seed)
    trees = options.read_inputs(files, input)
    with Report(strict=strict) as report, open_output(output, files or ["-"]) as write:
        for tree in trees:
            try:
                if isinstance(tree, TreeError):
                    raise tree
                record = _converted(tree, to, training, random)
            except TreeError as error:
                report.bad(error)
                record = _placeholder(error, to)
            else:
                report.good(tree.warnings)
            write(record)


def _converted(tree: Tree, to: Target, training: bool, random: Random) -> str:
    if to is Target.references:
        return to_reference(tree) + "\n"
    if to is Target.penman:
        return format_penman(tree)
    if to is Target.deep:
        from treesay.task.deep import to_deep

        return format_task(to_deep(tree, random, training=training))
    return format_task(to_shallow(tree, random, training=training))


def _placeholder(error: TreeError, to: Target) -> str:
    if to is Target.references:
        return "\n"
    return "()\n\n" if to is Target.penman else format_failure(error)
