"""The ready models, which are named by their language's code."""

import json
import os
import zipfile
from functools import cache
from pathlib import Path

from treesay import language
from treesay.errors import ModelError

_FILE = "model.treesay"
# Names, numbers and marks say nothing about the language around them.
ANY_LANGUAGE = frozenset({"PROPN", "NUM", "PUNCT", "SYM", "X", "INTJ"})


def list_languages() -> list[str]:
    """The codes of the ready models, which `load` and `-m` take."""
    return sorted(path.parent.name for path in language.FOLDERS.glob(f"*/{_FILE}"))


def ready_path(code: str) -> Path:
    return language.FOLDERS / code / _FILE


def model_path(name: str | os.PathLike[str] | None) -> str | os.PathLike[str]:
    """The file that a path or a code stands for. A file of that name wins, but no folder."""
    if name is None:
        return ready_path(language.DEFAULT)
    if not isinstance(name, str) or not _is_word(name):
        return name
    if os.path.lexists(name) and not Path(name).is_dir():
        return name
    if ready_path(name).is_file():
        return ready_path(name)
    raise _no_model(name)


def _is_word(name: str) -> bool:
    return name.isascii() and name.isalpha() and len(name) <= 20


def _no_model(name: str) -> ModelError:
    folder, codes = language.folder_of(name), list_languages()
    cause = "cannot read the model (there is no such file, and no ready model has this code)"
    fix = f"check the path, name one of {', '.join(codes)}, or make one with treesay train"
    if folder and folder.name in codes:
        fix = f"name it by its code, {folder.name}"
    elif folder and (folder / "recipe.toml").exists():
        cause = "this language has a recipe, but its model is not built"
        fix = (
            f"run python scripts/build_model.py {folder.name} DATA in a clone of treesay, or "
            f"treesay train FOLDER --language {folder.name} -o MODEL on a UD treebank"
        )
    return ModelError(cause, fix, file=name)


@cache
def common_lemmas(path: Path) -> frozenset[str]:
    """A ready model's commonest lemmas. Nothing else of it is read, so this takes milliseconds."""
    try:
        with zipfile.ZipFile(path) as archive:
            return frozenset(json.loads(archive.read("inventory/inventory.json"))["lemmas"])
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        return frozenset()  # They only tell languages apart. Whoever loads this model is told.
