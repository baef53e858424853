"""Reading the trees to learn from. Bad ones are skipped and counted."""

import os
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from treesay.errors import TreeError, TreesayError, TreeWarning, counted
from treesay.files import source_name
from treesay.formats.reader import InputChoice, read_trees
from treesay.formats.writer import comment_key
from treesay.trees.skeleton import Example, skeleton_of
from treesay.trees.structure import require_sentence
from treesay.trees.tree import Tree, tree_error

Name = str | os.PathLike[str]
T = TypeVar("T")

_SHOWN = 10
_HELD_OUT_SHARE = 0.05
_MAX_HELD_OUT = 1000


class Treebank(NamedTuple):
    """A file's usable trees."""

    name: str
    examples: list[Example]
    skipped: int

    @property
    def is_deep(self) -> bool:
        return self.examples[0].tree.track == "deep"

    def description(self) -> dict[str, Any]:
        """What the manifest says of it. The folder that it lay in is nobody's business."""
        words = sum(len(example.skeleton) for example in self.examples)
        file = Path(self.name).name
        return {"file": file, "trees": len(self.examples), "words": words, "skipped": self.skipped}


def read_treebank(file: Name, input: InputChoice = "auto", deep: bool = False) -> Treebank:
    """Read a file, and warn of what was skipped or mended. Refuses an empty or mostly bad one.

    With `deep`, it may be one of the task's deep training files instead.
    """
    faults = _Faults(source_name(file))
    examples = list(_examples(file, input, deep, faults))
    return Treebank(faults.file, examples, faults.skipped)


def stream_treebank(file: Name, input: InputChoice = "auto") -> Iterator[Example]:
    """The trees of `read_treebank`, one at a time. Its warnings and errors come at the end."""
    return _examples(file, input, False, _Faults(source_name(file)))


def _examples(file: Name, input: InputChoice, deep: bool, faults: "_Faults") -> Iterator[Example]:
    first, count = None, 0
    for tree in read_trees(file, input=input):
        try:
            example = _example(tree, deep, first)
        except TreeError as error:
            faults.skip(error)
            continue
        first, count = first or example.tree, count + 1
        faults.note(example.tree)
        yield example
    faults.report(count)


class _Faults:
    """What was skipped or mended in a file: how much, and the first few cases."""

    def __init__(self, file: str) -> None:
        self.file, self.skipped = file, 0
        self._errors: list[TreeError] = []
        self._flaws: dict[str, TreeWarning] = {}
        self._counts: Counter[str] = Counter()

    def skip(self, error: TreeError) -> None:
        self.skipped += 1
        if len(self._errors) < _SHOWN:
            self._errors.append(error.with_traceback(None))

    def note(self, tree: Tree) -> None:
        for flaw in tree.warnings:
            self._flaws.setdefault(flaw.kind, flaw)
            self._counts[flaw.kind] += 1

    def report(self, usable: int) -> None:
        share = f"{self.skipped:,} of {counted(usable + self.skipped, 'tree')}"
        if self.skipped > usable:
            first = self._errors[0]
            cause = f"{share} cannot be learnt from; in the first, {first.cause}"
            raise TreesayError(cause, first.fix, **_place(first))
        if not usable:
            fix = "give a treebank in CoNLL-U"
            raise TreesayError("there are no trees in it", fix, file=self.file)
        for fault in self._errors:
            _warn(TreeWarning(fault.cause, fault.fix, kind="skipped tree", **_place(fault)))
        if self.skipped:
            fix = "mend them; treesay convert --to references lists them all"
            _warn(TreeWarning(f"skipped {share}", fix, kind="skipped trees", file=self.file))
        for kind, flaw in self._flaws.items():
            cause = f"{kind} in {counted(self._counts[kind], 'tree')}; in the first, {flaw.cause}"
            _warn(TreeWarning(cause, flaw.fix, kind=kind, **_place(flaw)))


def _example(tree: Tree | TreeError, deep: bool, first: Tree | None) -> Example:
    if isinstance(tree, TreeError):
        raise tree
    if first and tree.track != first.track:
        raise tree_error(tree, "the file has trees of both tracks", "give each a file of its own")
    if tree.track == "shallow":
        require_sentence(tree)
    elif not deep:
        raise tree_error(
            tree, "this is a deep tree", "train with --deep, and give its treebank too"
        )
    # Only the text is learnt from: it shows that the file records its spacing.
    tree.comments = [comment for comment in tree.comments if comment_key(comment) == "text"]
    return Example(skeleton_of(tree), tree)


def _place(error: TreesayError) -> dict[str, Any]:
    return {"file": error.file, "line": error.line, "sent_id": error.sent_id}


def _warn(warning: TreeWarning) -> None:
    warnings.warn(warning, stacklevel=2)


def editions_of(treebanks: Sequence[Treebank]) -> list[list[Example]]:
    """Each sentence's trees. It has several if it recurs in a later file, as in another release.

    The first is the one that counts. The others teach only their conventions.
    """
    sentences: list[list[Example]] = []
    earlier: dict[str, list[list[Example]]] = {}
    for bank in treebanks:
        free = {text: iter(found[:]) for text, found in earlier.items()}
        for example in bank.examples if not bank.is_deep else ():
            text = "".join([word.form for word in example.tree.words])
            editions = next(free[text], None) if text in free else None
            if editions is None:
                sentences.append(editions := [])
                earlier.setdefault(text, []).append(editions)
            editions.append(example)
    return sentences


def hold_out(examples: Sequence[T], seed: int) -> tuple[list[T], list[T]]:
    """Split off a random twentieth, and at most a thousand trees, as dev data."""
    if len(examples) == 1:
        return list(examples), list(examples)
    size = min(max(1, round(_HELD_OUT_SHARE * len(examples))), _MAX_HELD_OUT)
    chosen = set(Random(seed).sample(range(len(examples)), size))
    kept = [example for number, example in enumerate(examples) if number not in chosen]
    return kept, [examples[number] for number in sorted(chosen)]
