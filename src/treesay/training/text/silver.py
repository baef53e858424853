"""Silver trees: a parser's output, of which there may be more than memory holds.

They are read once, and set aside on disk in small pieces, which can then be taken in any order.
"""

import pickle
import tempfile
import weakref
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from treesay.errors import TreesayError, counted
from treesay.files import source_name
from treesay.formats.reader import InputChoice
from treesay.progress import Progress
from treesay.training.text.silver_forms import SilverForms
from treesay.training.treebanks import Name, stream_treebank
from treesay.training.wording.corpus import SpokenCorpus, read_corpus
from treesay.trees.skeleton import Example, Skeleton
from treesay.trees.tree import Tree

_PIECE_WORDS = 1000
# At most so many pieces teach the wording.
_SAMPLE = 800


class Silver:
    """The skeletons of silver trees, in numbered pieces, and the forms that their words took."""

    def __init__(self, folder: Path) -> None:
        self._spool, self._ends = tempfile.TemporaryFile(dir=folder), [0]  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        self.words = 0
        self.checksum = 0
        self.forms = SilverForms()
        # What the manifest says of each file.
        self.files: list[dict[str, Any]] = []

    @property
    def pieces(self) -> int:
        return len(self._ends) // 2

    def trees(self, pieces: Iterable[int]) -> list[Skeleton]:
        return [tree for piece in pieces for tree in self._record(2 * piece)]

    def sample(self) -> Iterator[SpokenCorpus]:
        """Pieces as they were written, evenly spread over the text."""
        for piece in range(0, self.pieces, 1 + self.pieces // _SAMPLE):
            yield self._record(2 * piece + 1)

    def _record(self, number: int) -> Any:
        self._spool.seek(self._ends[number])
        # No one else can have written this: the file has no name.
        return pickle.load(self._spool)

    def add(self, examples: Sequence[Example]) -> None:
        """Set one piece aside."""
        skeletons = [skeleton for skeleton, _ in examples]
        self._spool.seek(self._ends[-1])
        for record in (skeletons, read_corpus(examples)):
            pickle.dump(record, self._spool)
            self._ends.append(self._spool.tell())
        self.words += sum(map(len, skeletons))
        content = [(skeleton.nodes, skeleton.heads, skeleton.rows) for skeleton in skeletons]
        self.checksum = zlib.crc32(repr(content).encode(), self.checksum)
        self.forms.add(examples)


def read_silver(
    files: Sequence[Name], input: InputChoice, dev: Sequence[Example], output: Name, show: Progress
) -> Silver:
    """Read the files, but for the sentences of `dev`, whose scores would else mean nothing."""
    withheld = {_text(tree) for _, tree in dev}
    # Beside the model, since the system's temporary folder may itself be memory.
    silver = Silver(Path(output).parent)
    for number, file in enumerate(files):
        name, trees, words = source_name(file), 0, silver.words
        examples = (e for e in stream_treebank(file, input) if _text(e.tree) not in withheld)
        for piece in _pieces(examples):
            silver.add(piece)
            trees += len(piece)
            show("reading silver", number / len(files), counted(silver.words, "word"))
        if not trees:
            cause = "all its sentences are dev sentences, which are not learnt from"
            raise TreesayError(cause, "parse other text", file=name)
        sizes = {"trees": trees, "words": silver.words - words}
        silver.files.append({"file": Path(name).name, "kind": "silver", **sizes})
    show("reading silver", 1.0, counted(silver.words, "word"))
    return silver


def _text(tree: Tree) -> str:
    return "".join([word.form for word in tree.words])


def _pieces(examples: Iterable[Example]) -> Iterator[list[Example]]:
    piece: list[Example] = []
    words = 0
    for example in examples:
        piece.append(example)
        words += len(example.skeleton)
        if words >= _PIECE_WORDS:
            yield piece
            piece, words = [], 0
    if piece:
        yield piece
