"""What the tables of both pipelines have in common."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from treesay.trees.features import parse_features
from treesay.trees.word import Word


class Retagging(NamedTuple):
    """What UD has otherwise for a tag, or for one word with that tag."""

    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    add: str = ""
    drop: str = ""


@cache
def read_table(language: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / language / "tables.toml").read_text("utf-8"))


def retag_word(word: Word, tags: dict[str, dict[str, str]]) -> None:
    """Apply the entries for a word's XPOS, for its lemma with that, and for its form with both."""
    # Never by the form alone, which says nothing against a lemma that the user has changed.
    lexeme = f"{word.lemma.lower()} {word.xpos}"
    for key in (word.xpos, lexeme, f"{word.form.lower()} {lexeme}"):
        if key in tags:
            change = Retagging(**tags[key])
            word.lemma, word.upos = change.lemma or word.lemma, change.upos or word.upos
            word.xpos = change.xpos or word.xpos
            word.feats.pop(change.drop, None)
            word.feats = dict(parse_features(change.add)) | word.feats
