"""`treesay train`."""

import warnings
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from treesay.cli import options
from treesay.cli.output import note, progress_bars, protect_inputs
from treesay.errors import TreeWarning
from treesay.training import pipeline
from treesay.training.grammar import CLAUSES, MAX_PATTERNS


class EngineName(StrEnum):
    neural = "neural"
    grammar = "grammar"


class InflectorName(StrEnum):
    lexicon = "lexicon"
    seq2seq = "seq2seq"


def train(
    files: Annotated[
        list[str], Argument(metavar="FILE", help="UD treebanks, or the task's training files.")
    ],
    output: Annotated[str, Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    dev: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Trees to tune and score on. Repeat it for several files."),
    ] = None,
    engine: Annotated[
        EngineName, Option(help="neural needs torch, and trains the grammar as well.")
    ] = EngineName.neural,
    deep: Annotated[
        bool,
        Option(
            "--deep",
            help="Learn the deep track too (needs torch). FILEs may include the task's deep ones.",
        ),
    ] = False,
    inflector: Annotated[
        InflectorName, Option(help="What guesses unseen forms. seq2seq needs torch.")
    ] = InflectorName.lexicon,
    clauses: Annotated[
        str, Option(metavar="LIST", help="The relations at which the grammar engine cuts clauses.")
    ] = ",".join(CLAUSES),
    max_patterns: Annotated[
        int, Option(metavar="N", min=0, help="Keep at most N of the patterns that name a lemma.")
    ] = MAX_PATTERNS,
    language: Annotated[str, Option(metavar="NAME", help="What info calls the language.")] = "",
    licence: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="The treebanks' licence: once for all, or once for each FILE."),
    ] = None,
    credit: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help="Who made the treebanks: once for all, or once for each FILE."),
    ] = None,
    input: options.Input = options.InputName.auto,
    seed: options.Seed = 0,
    jobs: options.Jobs = 1,
) -> None:
    """Learn a model from treebanks of one language.

    Bad trees are skipped and counted. If a network's training is stopped, the same command takes it
    up again from the checkpoint beside MODEL.
    """
    if output == "-":
        raise BadParameter("a model is written to a file, not to stdout", param_hint="-o")
    protect_inputs(output, [*files, *(dev or ())])
    for flag, values in (("--licence", licence), ("--credit", credit)):
        if values and len(values) not in (1, len(files)):
            raise BadParameter("give it once for all files, or once for each", param_hint=flag)
    with (
        warnings.catch_warnings(action="always", category=TreeWarning),
        progress_bars() as progress,
    ):
        warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
        pipeline.train(
            files,
            output,
            dev=dev or (),
            engine=engine.value,
            deep=deep,
            inflector=inflector.value,
            clauses=clauses,
            max_patterns=max_patterns,
            language=language,
            licence=licence or (),
            credit=credit or (),
            input=input.value,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    note(f"wrote {output} ({Path(output).stat().st_size / 1e6:.1f} MB)")
