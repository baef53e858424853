"""The table of spaCy's English annotation, and telling a tree that follows it."""

from functools import cache
from typing import Any

from treesay.formats.blocks import DEPREL
from treesay.formats.spacy.tables import read_table
from treesay.trees.word import Word


class Scheme:
    """`tables.toml`, which says what each entry means."""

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
        self.tags: dict[str, dict[str, str]] = table["tags"]


@cache
def scheme() -> Scheme:
    return Scheme(read_table("english"))


def is_english(words: list[Word], rows: list[tuple[str, ...]]) -> bool:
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
        or table.tags.get(word.xpos, {}).get("drop") in word.feats
        or (word.relation, word.xpos) == ("aux", "TO")
        or (word.relation == "cc" and word.head in firsts)
        for word in words
    )
