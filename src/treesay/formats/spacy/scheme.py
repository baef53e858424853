"""The table of spaCy's English annotation, and telling a tree that follows it."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from treesay.formats.blocks import DEPREL
from treesay.trees.word import Word


class Retagging(NamedTuple):
    """What UD has otherwise for a tag, or for one word with that tag."""

    lemma: str = ""
    upos: str = ""
    add: str = ""
    drop: str = ""


class Scheme:
    """`english.toml`, which says what each entry means."""

    def __init__(self, table: dict[str, Any]) -> None:
        lists = {k: frozenset(v.split()) for k, v in table.items() if isinstance(v, str)}
        self.own_labels, self.old_labels = lists["own_labels"], lists["old_labels"]
        self.labels = self.own_labels | self.old_labels | lists["shared_labels"]
        self.penn_tags, self.leading_labels = lists["penn_tags"], lists["leading_labels"]
        self.predicate_adverbs = lists["predicate_adverbs"]
        self.foreign_features = lists["foreign_features"]
        self.copula: str = table["copula"]
        self.relations: dict[str, str] = table["relations"]
        self.relations_under_nouns: dict[str, str] = table["relations_under_nouns"]
        self.fixed: list[tuple[str, list[str]]] = [
            (label, text.split()) for label, texts in table["fixed"].items() for text in texts
        ]
        self.tags = {key: Retagging(**entry) for key, entry in table["tags"].items()}


@cache
def scheme() -> Scheme:
    return Scheme(tomllib.loads(Path(__file__).with_name("english.toml").read_text("utf-8")))


def is_spacy_label(relation: str) -> bool:
    """Whether spaCy's English pipelines have a label, and UD has not."""
    return relation in scheme().own_labels or relation in scheme().old_labels


def follows_spacy(words: list[Word], rows: list[tuple[str, ...]]) -> bool:
    """Whether a tree is annotated as by spaCy's English pipelines, whatever its file is."""
    table, relations = scheme(), {word.relation for word in words}
    if not table.labels.issuperset(relations):
        return False
    if table.own_labels & relations:
        return True
    # The first version of UD shares labels with spaCy, and its other pipelines write ROOT too.
    if any(word.relation == "case" and word.upos == "ADP" for word in words):
        return False
    is_penn = all(word.xpos in table.penn_tags for word in words)
    has_capital_root = any(row[DEPREL] == "ROOT" for row in rows)
    if table.old_labels & relations:
        return is_penn or has_capital_root
    return is_penn and has_capital_root and _has_spacys_habits(words)


def _has_spacys_habits(words: list[Word]) -> bool:
    """Whether a feature, an infinitive's "to" or a first conjunct's "and" is not as in UD."""
    table = scheme()
    firsts = {w.head for w in words if w.relation == "conj"}
    return any(
        not table.foreign_features.isdisjoint(word.feats)
        or table.tags.get(word.xpos, Retagging()).drop in word.feats
        or (word.relation, word.xpos) == ("aux", "TO")
        or (word.relation == "cc" and word.head in firsts)
        for word in words
    )
