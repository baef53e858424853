"""The one reader of trees: CoNLL-U, CoNLL-U Plus and the shared task's layout."""

import io
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple, TypeVar, overload

from treesay.errors import TreeError, TreesayError, check_choice
from treesay.files import Source, lines_or_faults, source_name
from treesay.formats.blocks import Block, read_blocks
from treesay.formats.detection import layout_shown, likely_layout, track_shown
from treesay.formats.rows import build_tree
from treesay.trees.tree import Layout, Track, Tree, draft_of, remember, tree_warning

InputChoice = Literal["auto", "ud", "sr"]
TrackChoice = Literal["auto", "shallow", "deep"]
T = TypeVar("T")

LOOK_AHEAD = 50
# The kind of warning for a file that may be in either layout.
AMBIGUOUS = "ambiguous layout"


@overload
def read(
    source: Source,
    *,
    input: InputChoice = ...,
    track: TrackChoice = ...,
    hints: bool = ...,
    strict: bool = ...,
    errors: Literal["raise"] = ...,
) -> Iterator[Tree]: ...
@overload
def read(
    source: Source,
    *,
    input: InputChoice = ...,
    track: TrackChoice = ...,
    hints: bool = ...,
    strict: bool = ...,
    errors: Literal["yield"],
) -> Iterator[Tree | TreeError]: ...
def read(
    source: Source,
    *,
    input: InputChoice = "auto",
    track: TrackChoice = "auto",
    hints: bool = True,
    strict: bool = False,
    errors: Literal["raise", "yield"] = "raise",
) -> Iterator[Tree | TreeError]:
    """Stream the trees of a path, `-` (stdin) or an open file.

    A bad tree raises `TreeError`; with `errors="yield"` the error comes in the tree's place.
    Flaws that were worked around are in `Tree.warnings`, and the first of each kind goes to
    Python's `warnings` too; `strict` makes them errors. `hints=False` derives no order hints.
    """
    check_choice("errors", errors, ("raise", "yield"))
    rows = read_rows(source, input, track, hints)
    return reported((own.build(strict, lazily=True) for own in rows), errors == "raise", set())


def parse(
    text: str,
    *,
    input: InputChoice = "auto",
    track: TrackChoice = "auto",
    hints: bool = True,
    strict: bool = False,
) -> list[Tree]:
    """The trees in a string. The keywords are those of `read`."""
    stream = io.StringIO(text, newline=None)
    return list(read(stream, input=input, track=track, hints=hints, strict=strict))


def reported(
    trees: Iterable[Tree | TreeError], raising: bool, kinds: set[str]
) -> Iterator[Tree | TreeError]:
    """Trees fresh from their rows, made ready for a user, who has been warned of `kinds`."""
    for tree in trees:
        if isinstance(tree, Tree):
            if not draft_of(tree):
                remember(tree)
            for warning in tree.warnings:
                if warning.kind not in kinds:
                    kinds.add(warning.kind)
                    warnings.warn(warning, stacklevel=2)
        elif raising:
            raise tree
        yield tree


def read_trees(
    source: Source, *, input: InputChoice = "auto", track: TrackChoice = "auto", hints: bool = True
) -> Iterator[Tree | TreeError]:
    """`read` for callers that report errors and warnings themselves, and edit no tree."""
    return (rows.build() for rows in read_rows(source, input, track, hints))


def trees_from_lines(
    lines: Iterable[str | TreesayError], file: str, input: InputChoice, hints: bool
) -> Iterator[Tree | TreeError]:
    """`read_trees` for a caller that has opened the file with `lines_or_faults`."""
    return (r.build() for r in settle_blocks(read_blocks(lines, file), file, input, "auto", hints))


def read_rows(
    source: Source, input: InputChoice, track: TrackChoice, hints: bool, file: str = ""
) -> Iterator["TreeRows"]:
    check_choice("input", input, ("auto", "ud", "sr"))
    check_choice("track", track, ("auto", "shallow", "deep"))
    file = file or source_name(source)
    return settle_blocks(
        read_blocks(lines_or_faults(source, file), file), file, input, track, hints
    )


class TreeRows(NamedTuple):
    """A sentence's rows, with what it takes from the file around it, for any process to build."""

    block: Block
    file: str
    layout: Layout
    track: Track
    hints: bool
    ambiguous: bool

    def build(self, strict: bool = False, lazily: bool = False) -> Tree | TreeError:
        """`lazily` is quicker if the tree's words are never looked at, and slower if they are."""
        block, file, layout, track, hints, _ = self
        try:
            tree = build_tree(block, file, layout, track, hints, lazily)
        except TreeError as error:
            return error
        if self.ambiguous:
            cause = "column 2 may hold lemmas (the task's layout) or forms; it was read as lemmas"
            fix = "say which with --input sr or --input ud"
            tree.warnings.append(tree_warning(tree, AMBIGUOUS, cause, fix))
        return tree.warnings[0] if strict and tree.warnings else tree


def settle_blocks(
    source: Iterator[Block], file: str, input: InputChoice, track: TrackChoice, hints: bool
) -> Iterator[TreeRows]:
    blocks = _Blocks(source)
    # What a sentence does not show for itself, it takes from those around it.
    layout: Layout | None = None if input == "auto" else input
    level: Track | None = None if track == "auto" else track
    ambiguous = False
    for block in blocks:
        if input == "auto" and not block.fault:
            if shown := layout_shown(block):
                layout, ambiguous = shown, False
            elif layout is None:
                layout = blocks.first(layout_shown) or likely_layout([block, *blocks.ahead])
                layout, ambiguous = layout or "sr", layout is None
        if track == "auto" and not block.fault:
            level = track_shown(block) or level or blocks.first(track_shown) or "shallow"
        yield TreeRows(block, file, layout or "ud", level or "shallow", hints, ambiguous)


class _Blocks:
    """Blocks that can be looked ahead into. Only a sentence that needs it waits for later input."""

    def __init__(self, blocks: Iterator[Block]) -> None:
        self._blocks = blocks
        self._failure: TreesayError | None = None
        self.ahead: deque[Block] = deque()

    def __iter__(self) -> Iterator[Block]:
        while block := self.ahead.popleft() if self.ahead else next(self._blocks, None):
            yield block
        if self._failure:
            raise self._failure

    def first(self, evidence: Callable[[Block], T | None]) -> T | None:
        """The first evidence in the coming blocks."""
        for block in self.ahead:
            if found := evidence(block):
                return found
        try:
            for block in islice(self._blocks, LOOK_AHEAD - len(self.ahead)):
                self.ahead.append(block)
                if found := evidence(block):
                    return found
        except TreesayError as error:
            self._failure = error  # The sentences before the fault still count.
        return None
