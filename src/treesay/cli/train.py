"""`treesay train`."""

import warnings
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from treesay.cli import options
from treesay.cli.output import note, progress_bars, protect_inputs
from treesay.errors import TreeWarning
from treesay.training import train as training
from treesay.training.grammar import CLAUSES, MAX_PATTERNS
from treesay.training.repositories import sources_of

_FOR_EACH = "once for all FILEs, or for each; then, if you like, for each other file but --dev."


class TrainedEngine(StrEnum):
    neural = "neural"
    grammar = "grammar"
    text2text = "text2text"
    preorder = "preorder"


class InflectorName(StrEnum):
    lexicon = "lexicon"
    seq2seq = "seq2seq"


def train(
    files: Annotated[
        list[str],
        Argument(metavar="FILE", help="UD treebanks or their folders, or the task's files."),
    ],
    output: Annotated[str, Option("--output", "-o", metavar="MODEL", help="The file to write.")],
    dev: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Trees to tune and score on. Repeat it for several files."),
    ] = None,
    text: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="Raw text, a sentence or a paragraph on each line, to parse and learn from too. "
            "Repeat it for each file.",
        ),
    ] = None,
    encoder: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Parse the text better, on a Hugging Face model such as "
            "FacebookAI/xlm-roberta-base.",
        ),
    ] = None,
    parses: Annotated[
        str | None,
        Option(metavar="FOLDER", help="Keep the parsed text here, for the next training to use."),
    ] = None,
    silver: Annotated[
        list[str] | None,
        Option(
            metavar="FILE", help="A parser's trees, to learn from too. Repeat it for each file."
        ),
    ] = None,
    teacher: Annotated[
        list[str] | None,
        Option(
            metavar="MODEL",
            help="Distil that model into new networks. Repeat it for an ensemble.",
        ),
    ] = None,
    engine: Annotated[
        TrainedEngine,
        Option(help="neural and text2text need torch. Each trains the grammar as well."),
    ] = TrainedEngine.neural,
    pretrained: Annotated[
        str | None,
        Option(
            metavar="NAME", help="The Hugging Face model (name or folder) for text2text to tune."
        ),
    ] = None,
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
    language: Annotated[
        str,
        Option(metavar="NAME", help="The language. If treesay has tables for it, they are used."),
    ] = "",
    dictionary: Annotated[
        list[str] | None,
        Option(metavar="TSV", help="Lemma, form and UniMorph or UD tags. The first file wins."),
    ] = None,
    words: Annotated[
        list[str] | None, Option(metavar="FILE", help="The spellings that exist, one on each line.")
    ] = None,
    pronunciations: Annotated[
        list[str] | None, Option(metavar="FILE", help="Words, each with its ARPAbet or IPA sounds.")
    ] = None,
    epochs: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Passes of the ordering network. Default: by the data."),
    ] = None,
    width: Annotated[
        int | None,
        Option(
            metavar="N",
            min=4,
            help="Its width, a multiple of 4. Default: 96 or 128; 64 with a teacher.",
        ),
    ] = None,
    licence: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help=f"The data's licence: {_FOR_EACH}"),
    ] = None,
    credit: Annotated[
        list[str] | None,
        Option(metavar="TEXT", help=f"Who made the data: {_FOR_EACH}"),
    ] = None,
    reuse: Annotated[
        str | None,
        Option(metavar="MODEL", help="Keep its networks, if their trees and options are the same."),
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
    if (engine is TrainedEngine.text2text) != bool(pretrained):
        message = "it and --engine text2text go together; try google-t5/t5-small"
        raise BadParameter(message, param_hint="--pretrained")
    if (width or (epochs and not pretrained)) and engine is not TrainedEngine.neural:
        message = "they go with the neural engine, and --epochs also with text2text"
        raise BadParameter(message, param_hint="--epochs and --width")
    if (silver or text or teacher) and engine is not TrainedEngine.neural:
        hint = "--text, --silver and --teacher"
        raise BadParameter("they go with the neural engine", param_hint=hint)
    if (encoder or parses) and not text:
        raise BadParameter("they go with --text", param_hint="--encoder and --parses")
    if (width or 0) % 4:
        raise BadParameter("it must be a multiple of 4", param_hint="--width")
    found, dev_files, language = sources_of(files, dev or (), language)
    others = [
        file for own in (dictionary, words, pronunciations, silver, text) for file in own or ()
    ]
    protect_inputs(output, [*found, *dev_files, *others])
    for flag, values in (("--licence", licence), ("--credit", credit)):
        if values and len(values) not in (1, len(found), len(found) + len(others)):
            raise BadParameter("give it once for all files, or once for each", param_hint=flag)
    with (
        warnings.catch_warnings(action="always", category=TreeWarning),
        progress_bars() as progress,
    ):
        warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
        training.train(
            found,
            output,
            dev=dev_files,
            text=text or (),
            encoder=encoder,
            parses=parses,
            silver=silver or (),
            teacher=teacher or (),
            engine=engine.value,
            pretrained=pretrained,
            deep=deep,
            inflector=inflector.value,
            clauses=clauses,
            max_patterns=max_patterns,
            language=language,
            dictionary=dictionary or (),
            words=words or (),
            pronunciations=pronunciations or (),
            epochs=epochs,
            width=width,
            licence=licence or (),
            credit=credit or (),
            input=input.value,
            seed=seed,
            jobs=jobs,
            reuse=reuse,
            progress=progress,
        )
    note(f"wrote {output} ({Path(output).stat().st_size / 1e6:.1f} MB)")
