"""Parsing raw text with a parser that has learnt from the user's treebanks."""

import gzip
import re
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any
from unicodedata import normalize

from treesay.errors import TreesayError, counted
from treesay.files import atomic_write, read_lines, source_name
from treesay.formats.writer import format_conllu
from treesay.progress import Progress
from treesay.training.networks.learner import torch_set_up
from treesay.training.reuse import checksum_of
from treesay.training.text.attachment import Attacher
from treesay.training.text.udpipe import UDPipe
from treesay.training.treebanks import Name
from treesay.trees.tree import Tree

# Longer sentences are lists and tables, or several that were not told apart.
_LONGEST = 80
_AT_A_TIME = 500
_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")


def parse_texts(
    texts: Sequence[Name],
    trees: Sequence[Tree],
    encoder: str | None,
    folder: Path,
    jobs: int,
    progress: Progress,
) -> list[Path]:
    """A file of trees in `folder` for each text. One that is there already is not made again."""
    trees = [tree for tree in trees if len(tree) <= _LONGEST and not tree.warnings]
    teachers = sha256("".join([encoder or "", *map(format_conllu, trees)]).encode()).hexdigest()
    files = [folder / f"{checksum_of([text])[:12]}-{teachers[:12]}.conllu.gz" for text in texts]
    missing = {file: text for file, text in zip(files, texts, strict=True) if not file.exists()}
    sizes = {text: _size(text) for text in missing.values()}
    if missing:
        folder.mkdir(exist_ok=True)
        with torch_set_up(0, jobs):
            parser = _Parser(trees, encoder, progress)
            for file, text in missing.items():
                show = partial(progress, f"parsing {Path(text).name}")
                with atomic_write(file) as stream, gzip.open(stream, "wt", 3, "utf-8") as packed:
                    packed.writelines(parser.records(text, sizes[text], show))
    return files


def _size(text: Name) -> int:
    """How many lines a text has. It is read once before the long work, to find its faults."""
    lines = words = 0
    for lines, line in enumerate(read_lines(text), start=1):
        words += any(map(str.isalpha, line))
        if line.count("\t") == 9 and line[0].isdigit():
            cause, fix = "this is CoNLL-U, and not raw text", "give parsed text with --silver"
            raise TreesayError(cause, fix, file=source_name(text), line=lines)
    if not words or not Path(text).is_file():
        fix = "give a file with a sentence or a paragraph on each line"
        raise TreesayError("it has no words, or is a pipe", fix, file=source_name(text))
    return lines


class _Parser:
    def __init__(self, trees: Sequence[Tree], encoder: str | None, progress: Progress) -> None:
        def show(stage: str) -> Any:
            progress(stage, 0.0, "")
            return lambda done: progress(stage, done, "")

        self._attacher = Attacher(encoder, trees, show("parser")) if encoder else None
        self._udpipe = UDPipe(trees, not encoder, show("UDPipe"))
        # To a parser that has seen only "l'eau", "l’eau" is an unknown word.
        forms = "".join([w.form for tree in trees for w in tree.words if w.upos != "PUNCT"])
        self._apostrophe = max("'’", key=forms.count)

    def records(self, text: Name, size: int, show: Any) -> Iterator[str]:
        """A text's trees as CoNLL-U, but for those that are no trees."""
        lines, done, kept = read_lines(text), 0, 0
        while block := list(islice(lines, _AT_A_TIME)):
            plain = (" ".join(normalize("NFC", line).split()) for line in block)
            plain = (_APOSTROPHE.sub(self._apostrophe, line) for line in plain)
            parsed = [s for line in plain for s in self._udpipe.sentences(line)]
            parsed = [s for s in parsed if 2 < len(s.words) <= _LONGEST]
            if self._attacher and parsed:
                self._attacher.attach(parsed)
            for sentence in parsed:
                if _is_tree([word.head for word in sentence.words]):
                    kept += 1
                    yield self._udpipe.conllu(sentence)
            done += len(block)
            show(done / size, counted(kept, "tree"))


def _is_tree(heads: list[int]) -> bool:
    """Whether one word hangs on the root, which is number 0, and all others below that word."""
    below = [word for word, head in enumerate(heads) if word and not head]
    if len(below) != 1:
        return False
    for head in below:
        below += [word for word, own in enumerate(heads) if own == head]
    return len(below) == len(heads) - 1
