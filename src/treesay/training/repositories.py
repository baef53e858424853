"""A UD treebank's folder, as cloned: which of its files to learn from, and its language."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from treesay.errors import TreesayError
from treesay.language import folder_of
from treesay.training.treebanks import Name

# Large training files come in parts: cs_pdt-ud-train-l.conllu, de_hdt-ud-train-a-1.conllu.
_FILE = re.compile(r"(?:.*[-_.])?(train|dev|test)(?:-\w+)*\.conllu(?:\.gz|\.xz)?")


class Sources(NamedTuple):
    train: list[Name]
    dev: list[Name]
    language: str


def sources_of(files: Sequence[Name], dev: Sequence[Name], language: str) -> Sources:
    """Replace each folder by its files. Dev files and a language that the user gave win."""
    folders = [Path(file) for file in files if _is_folder(file)]
    train = [found for file in files for found in _expanded(file, "train")]
    given = [found for file in dev for found in _expanded(file, "dev")]
    own: list[Name] = [found for folder in folders for found in _files(folder, "dev")]
    return Sources(train, given or own, language or _language(folders))


def _is_folder(file: Name) -> bool:
    return file != "-" and os.path.isdir(file)  # noqa: PTH112 (Path raises on a name too long.)


def _expanded(file: Name, split: str) -> Sequence[Name]:
    if not _is_folder(file):
        return [file]
    if found := _files(Path(file), split):
        return found
    fix = "give the folder of a UD treebank, or name the files themselves"
    if tests := _files(Path(file), "test"):
        fix = f"to use its test file all the same, name it: {tests[0]}"
    cause = f"the folder has no {split} file, such as xx_name-ud-{split}.conllu"
    raise TreesayError(cause, fix, file=os.fspath(file))


def _files(folder: Path, split: str) -> list[Path]:
    matches = ((path, _FILE.fullmatch(path.name)) for path in sorted(folder.glob("*.conllu*")))
    return [path for path, match in matches if match and match[1] == split]


def _language(folders: list[Path]) -> str:
    """UD's files start with their language's code. It matters if that language has tables."""
    codes = {path.name.partition("_")[0] for folder in folders for path in _files(folder, "train")}
    return codes.pop() if len(codes) == 1 and folder_of(*codes) else ""
