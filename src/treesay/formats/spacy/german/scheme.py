"""Telling a tree that is annotated as by spaCy's German pipelines."""

from functools import cache

from treesay.formats.spacy.tables import read_table
from treesay.trees.word import Word

# The lemma that every punctuation mark gets.
NO_LEMMA = "--"


@cache
def labels(name: str) -> frozenset[str]:
    """One of the lists in `tables.toml`."""
    return frozenset(read_table("german")[name].split())


def is_german(words: list[Word]) -> bool:
    relations = {word.relation for word in words} - labels("shared_labels")
    if relations:
        return relations <= labels("own_labels")
    return any(w.lemma == NO_LEMMA != w.form and w.xpos.startswith("$") for w in words)
