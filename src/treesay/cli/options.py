"""Arguments and options that several verbs share, and the reading of the trees that they name."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from treesay.cli.output import note
from treesay.errors import TreeError
from treesay.files import check_readable
from treesay.formats import reader
from treesay.formats.reader import TreeRows
from treesay.stages.engines import ENGINES
from treesay.trees.tree import Tree

if TYPE_CHECKING:
    from treesay.stages.loading import Stages


if TYPE_CHECKING:
    EngineName = StrEnum
else:
    EngineName = StrEnum("EngineName", {name: name for name in ENGINES})


class InputName(StrEnum):
    auto = "auto"
    ud = "ud"
    sr = "sr"


class TrackName(StrEnum):
    auto = "auto"
    shallow = "shallow"
    deep = "deep"


class ContractionsName(StrEnum):
    auto = "auto"
    never = "never"
    always = "always"


class QuotesName(StrEnum):
    straight = "straight"
    curly = "curly"


Files = Annotated[
    list[str] | None,
    Argument(metavar="FILE", help="Trees in CoNLL-U, also .gz or .xz. - or none is stdin."),
]
ModelPath = Annotated[
    str | None,
    Option("--model", "-m", metavar="MODEL", help="A file, or a code of info --list. Default: en."),
]
Engine = Annotated[
    EngineName | None,
    Option("--engine", help="What orders the words. Default: the best that the model holds."),
]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="OUT", help="Write to this file, not to stdout.")
]
Input = Annotated[
    InputName, Option("--input", help="Column 2 holds forms (ud) or, as in the task, lemmas (sr).")
]
Track = Annotated[
    TrackName, Option("--track", help="The shared task's track that the trees are of.")
]
NoHints = Annotated[
    bool, Option("--no-hints", help="Derive no order hints for names and lists from the row order.")
]
KeepOrder = Annotated[
    bool, Option("--keep-order", help="Speak the words in row order; only inflect and space them.")
]
Lexicon = Annotated[
    str | None,
    Option(
        "--lexicon", metavar="TSV", help="Your own forms: lemma, form and features on each line."
    ),
]
LanguageModel = Annotated[
    str | None,
    Option(
        "--lm",
        metavar="NAME",
        help="A causal Hugging Face model (name or folder) that picks among the best sentences.",
    ),
]
LanguageModelWeight = Annotated[
    float | None,
    Option(
        "--lm-weight", metavar="W", min=0, max=100, help="How much it counts beside the realiser."
    ),
]
KeepForms = Annotated[
    bool, Option("--keep-forms", help="Keep each word's FORM, spacing and multiword token.")
]
Contractions = Annotated[
    ContractionsName, Option("--contractions", help="Optional ones, such as it's and don't.")
]
Quotes = Annotated[
    QuotesName | None,
    Option("--quotes", help="Quotation marks and apostrophes. Default: as the lemmas have them."),
]
Order = Annotated[
    str | None,
    Option(
        "--order",
        metavar="RULES",
        help="Another word order: SOV or the like, head-final, head-initial, amod=after, random, "
        "random-grammar. Put commas between several.",
    ),
]
OrderOf = Annotated[
    str | None,
    Option("--order-of", metavar="MODEL", help="Borrow this model's word order, and only that."),
]
Strict = Annotated[bool, Option("--strict", help="Stop at the first fault or warning.")]
Jobs = Annotated[int, Option("--jobs", metavar="N", min=1, help="How many cores to use.")]
ClusterAddress = Annotated[
    str | None,
    Option(
        "--cluster",
        metavar="ADDRESS",
        help="Work on this Dask scheduler. local starts one, with as many workers as --jobs.",
    ),
]
Seed = Annotated[
    int, Option("--seed", metavar="N", min=0, max=2**32 - 1, help="Seed of all that is random.")
]


def stages_for(
    files: Sequence[str],
    model: str | None,
    engine: str | None,
    lexicon: str | None,
    lm: str | None = None,
    lm_weight: float | None = None,
    free: bool = False,
) -> "Stages":
    """The stages that the options describe. `files` are those of the trees."""
    from treesay.stages.loading import load_stages

    if lexicon == "-" and "-" in files:
        raise BadParameter("stdin cannot hold both lexicon and trees", param_hint="--lexicon")
    if lm_weight is not None and (lm is None or math.isnan(lm_weight)):
        raise BadParameter("it is a number that goes with --lm", param_hint="--lm-weight")
    stages = load_stages(model, engine and str(engine), lexicon, lm, lm_weight, free)
    for warning in stages.idle_lexicon_lines:
        note(f"warning: {warning}")
    return stages


def read_inputs(
    files: Sequence[str] | None,
    input: InputName = InputName.auto,
    track: TrackName = TrackName.auto,
    no_hints: bool = False,
) -> Iterator[Tree | TreeError]:
    """The trees of all the files in turn. A file that is not there fails before any is read."""
    return (rows.build() for rows in read_rows(files, input, track, no_hints))


def read_rows(
    files: Sequence[str] | None, input: InputName, track: TrackName, no_hints: bool
) -> Iterator[TreeRows]:
    files = files or ["-"]
    for file in files:
        check_readable(file)
    for_each = partial(reader.read_rows, input=input.value, track=track.value, hints=not no_hints)
    return chain.from_iterable(map(for_each, files))
