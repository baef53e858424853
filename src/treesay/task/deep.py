"""From a UD tree to the shared task's deep tree. docs/deep-format.md describes the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from treesay.task.deep_features import deep_features, unspoken_subject
from treesay.task.deep_relations import Family, deep_relations, is_absorbed
from treesay.task.deep_tables import CONVENTIONS, OTHER, guess_language
from treesay.trees.features import format_features
from treesay.trees.hints import derive_hints
from treesay.trees.structure import head_rows, require_sentence
from treesay.trees.tree import Tree, Word, tree_error

__all__ = ["Deepening", "deepen", "guess_language", "to_deep"]

_HINTED = ("NAME", "LIST")


@dataclass(frozen=True)
class Deepening:
    """A deep tree, and for each of its nodes the words of the UD tree that went into it.

    Every UD word is the origin of one node or is absorbed by one, that of its head. A pronoun that
    was added for an unspoken subject has no origin.
    """

    tree: Tree
    origin: Mapping[Word, Word]
    absorbed: Mapping[Word, Sequence[Word]]


def to_deep(tree: Tree, random: Random, language: str | None, *, training: bool = False) -> Tree:
    """A shuffled deep tree for `format_task`. `training` adds each node's `original_id`."""
    deepening = deepen(tree, language)
    if training:
        require_sentence(tree)
        places = {word: place for place, word in enumerate(tree, start=1)}
        for node, word in deepening.origin.items():
            node.misc = f"original_id={places[word]}"
    random.shuffle(deepening.tree.words)
    return deepening.tree


def deepen(tree: Tree, language: str | None, *, literal: bool = False) -> Deepening:
    """Convert a UD tree, which is left as it is. The nodes come in the order of its rows.

    `language` is "en", "fr" or "es" for the task's conventions; anything else uses UD's annotation
    alone. `guess_language` tells it from a file's first trees.

    `literal` states what a user would and the task's English files do not: that "had gone" is
    past, and that "tickets" is indefinite.
    """
    if tree.track == "deep":
        raise tree_error(tree, "this tree is deep already", "convert a UD or shallow tree")
    head_rows(tree)
    conventions = CONVENTIONS.get(language or "", OTHER)
    if literal:
        unmarked: dict[str, str] = {
            old: new for old, new in conventions.auxiliary_tenses.items() if not old
        }
        conventions = replace(conventions, auxiliary_tenses=unmarked)
    family: Family = {word: [] for word in tree}
    # Dependents that compete for a slot or a feature are ranked by content, never by row.
    for word in sorted(tree, key=_content):
        if word.head is not None:
            family[word.head].append(word)
    gone = {word for word in tree if is_absorbed(word, family, conventions)}
    relations = deep_relations(family, gone, conventions)

    deep = Tree(sent_id=tree.sent_id, track="deep", layout="sr", file=tree.file, line=tree.line)
    nodes: dict[Word, Word] = {}
    for word in tree:
        if word in gone:
            continue
        features = deep_features(word, family, gone, conventions)
        if literal and conventions.bare_plurals and _is_bare_plural(word, family[word]):
            features["Definite"] = "Ind"
        node = nodes[word] = Word(lemma=word.lemma or word.form, upos=word.upos, feats=features)
        node.relation, node.hint, node.line = relations[word], word.hint, word.line
        if subject := unspoken_subject(word, family[word]):
            deep.words.append(Word(lemma="_", upos="PRON", feats=subject, head=node, relation="A1"))
        deep.words.append(node)
    for word, node in nodes.items():
        node.head = word.head and nodes[word.head]
    if tree.ordered:
        derive_hints(deep, _HINTED, "LIST")
    else:
        _renumber_hints(deep)

    origin = {node: word for word, node in nodes.items()}
    absorbed: dict[Word, list[Word]] = {node: [] for node in deep}
    for word in tree:
        if word.head is not None and word in gone:
            absorbed[nodes[word.head]].append(word)
    return Deepening(deep, origin, absorbed)


def _is_bare_plural(word: Word, dependents: list[Word]) -> bool:
    determined = any(other.relation.startswith(("det", "nmod:poss")) for other in dependents)
    return (word.upos, word.feats.get("Number")) == ("NOUN", "Plur") and not determined


def _content(word: Word) -> tuple[str, ...]:
    return word.relation, word.lemma or word.form, word.upos, format_features(word.feats)


def _renumber_hints(deep: Tree) -> None:
    """With no word order to go by, close the gaps that punctuation leaves among the old hints."""
    sides: dict[tuple[Word | None, int], list[Word]] = {}
    for node in deep:
        if node.hint and node.relation in _HINTED:
            sides.setdefault((node.head, 1 if node.hint > 0 else -1), []).append(node)
        else:
            node.hint = 0
    for (_, side), nodes in sides.items():
        for rank, node in enumerate(sorted(nodes, key=lambda node: abs(node.hint)), 1):
            node.hint = side * rank if len(nodes) > 1 or node.relation == "NAME" else 0
