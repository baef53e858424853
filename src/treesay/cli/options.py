"""Arguments and options that several verbs share, and the reading of the trees that they name."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from treesay.errors import TreeError
from treesay.files import check_readable
from treesay.trees.reader import read_trees
from treesay.trees.tree import Tree


class EngineName(StrEnum):
    neural = "neural"
    grammar = "grammar"
    grammar_2019 = "grammar-2019"


class InputName(StrEnum):
    auto = "auto"
    ud = "ud"
    sr = "sr"


class TrackName(StrEnum):
    auto = "auto"
    shallow = "shallow"
    deep = "deep"


Files = Annotated[
    list[str] | None,
    Argument(metavar="FILE", help="Trees in CoNLL-U, also .gz or .xz. - or none is stdin."),
]
ModelPath = Annotated[
    str | None,
    Option(
        "--model", "-m", metavar="MODEL", help="A model file. Default: the bundled English one."
    ),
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
Strict = Annotated[bool, Option("--strict", help="Stop at the first fault or warning.")]
Jobs = Annotated[int, Option("--jobs", metavar="N", min=1, help="How many cores to use.")]
Seed = Annotated[
    int, Option("--seed", metavar="N", min=0, max=2**32 - 1, help="Seed of all that is random.")
]


def read_inputs(
    files: Sequence[str] | None,
    input: InputName = InputName.auto,
    track: TrackName = TrackName.auto,
    no_hints: bool = False,
) -> Iterator[Tree | TreeError]:
    """The trees of all the files in turn. A file that is not there fails before any is read."""
    files = files or ["-"]
    for file in files:
        check_readable(file)
    return (
        tree
        for file in files
        for tree in read_trees(file, input=input.value, track=track.value, hints=not no_hints)
    )
