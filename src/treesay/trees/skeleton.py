"""All that a model may see of a tree, numbered by content and never by row.

Every stage works on skeletons and breaks ties by node number. That is why one tree gives one
sentence, however its rows were numbered, and why its forms and its order cannot leak into a model.
"""

import re
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from treesay.errors import TreeError, shorten
from treesay.trees.features import canonical_features
from treesay.trees.structure import head_rows, name_of, stray_relation
from treesay.trees.tree import Tree, Word, tree_error

_UNWRITABLE = re.compile(r"[\t\n\r\0\ud800-\udfff]")


class Node(NamedTuple):
    """A word without its form. Tags are upper case, relations lower case, missing values empty."""

    relation: str
    hint: int
    lemma: str
    upos: str
    xpos: str
    feats: str
    # The word had no lemma: `lemma` holds its form, to be spoken as it stands.
    verbatim: bool

    @property
    def is_silent(self) -> bool:
        """In a deep tree: it stands for an unspoken subject, so that a verb can agree with it."""
        return self.lemma == "_" and self.upos == "PRON"


@dataclass(frozen=True, slots=True)
class Skeleton:
    """A tree's nodes, breadth first: node 0 is the root, and a head precedes its dependents."""

    nodes: list[Node]
    heads: list[int]
    dependents: list[range]
    # For each node, its index in `Tree.words`. For training and for writing results only.
    rows: list[int]

    def __len__(self) -> int:
        return len(self.nodes)

    def row_order(self) -> list[int]:
        """The nodes in row order: for a treebank's tree, the true order."""
        return sorted(range(len(self.rows)), key=self.rows.__getitem__)


class Example(NamedTuple):
    """A tree to learn from. Node `n` of the skeleton is `tree.words[skeleton.rows[n]]`."""

    skeleton: Skeleton
    tree: Tree


def is_subject(relation: str) -> bool:
    return relation.startswith(("nsubj", "expl"))


def skeleton_of(tree: Tree) -> Skeleton:
    """Check a tree and strip it. Raises `TreeError` if it cannot be realised."""
    heads = head_rows(tree)
    return arrange([_node(tree, word) for word in tree.words], heads)


def arrange(nodes: list[Node], heads: list[int], rows: list[int] | None = None) -> Skeleton:
    """Number nodes that come in any order. `rows` has their rows, if those are not their places."""
    below: list[list[int]] = [[] for _ in range(len(nodes) + 1)]  # The last holds the roots.
    for row, head in enumerate(heads):
        below[head].append(row)
    root = _sort_by_content(nodes, below)
    skeleton = _number(nodes, below, root)
    return replace(skeleton, rows=[rows[place] for place in skeleton.rows]) if rows else skeleton


def _node(tree: Tree, word: Word) -> Node:
    try:
        feats = tuple(word.feats.items()) if word.feats else ()
        relation, hint = (word.relation, word.hint) if word.head else ("root", 0)
        relation, upos, xpos, features = labels_of(relation, word.upos, word.xpos, feats)
        lemma, verbatim = word.lemma, False
        if not (str.isascii(lemma) and lemma.isalnum()):
            verbatim = not lemma.strip()
            lemma = _checked(normalize("NFC", (word.form if verbatim else lemma).strip()))
        if not lemma:
            raise TreeError("a word has neither lemma nor form", "give it one")
    except (AttributeError, TypeError):
        cause = f"a field of {name_of(word)} has the wrong type"
        raise tree_error(tree, cause, "use strings, and a dict for feats", word) from None
    except TreeError as error:
        raise tree_error(tree, error.cause, error.fix, word) from None
    return tuple.__new__(Node, (relation, hint, lemma, upos, xpos, features, verbatim))


@lru_cache(maxsize=8192)
def labels_of(
    relation: str, upos: str, xpos: str, feats: tuple[tuple[str, str], ...]
) -> tuple[str, ...]:
    labels = relation.strip().lower(), upos.strip().upper(), xpos.strip().upper()
    if not labels[0]:
        raise TreeError("a word has no relation", "give it one")
    return tuple(map(_checked, (*labels, canonical_features(feats))))


def _checked(text: str) -> str:
    if not text.isprintable() and _UNWRITABLE.search(text):
        cause = f"{shorten(text)} holds a tab, a line break or an invalid character"
        raise TreeError(cause, "take it out")
    return text


def _sort_by_content(nodes: list[Node], below: list[list[int]]) -> int:
    """Sort each word's dependents, hang any further roots on the largest, and return that one."""
    tied = len(below[-1]) > 1
    for dependents in below:
        if len(dependents) > 1:
            dependents.sort(key=nodes.__getitem__)
            tied = tied or len({nodes[row] for row in dependents}) < len(dependents)
    if not tied:
        return below[-1][0]
    keys = _break_ties(nodes, below)
    root, *strays = sorted(
        below[-1], key=lambda r: (-keys[r][1], nodes[r].upos == "PUNCT", keys[r])
    )
    for row in strays:
        nodes[row] = nodes[row]._replace(relation=stray_relation(nodes[row].upos))
    below[root].extend(strays)
    return root


def _break_ties(nodes: list[Node], below: list[list[int]]) -> list[tuple[Node, int, int]]:
    """Sort like dependents by what is below them, as in "red wine or white wine".

    Returns each word's key: its node, the size of its phrase, and a hash of the rest of the phrase.
    """
    top_down = list(below[-1])
    for row in top_down:
        top_down.extend(below[row])
    keys = [(node, 1, 0) for node in nodes]
    for row in reversed(top_down):
        if dependents := below[row]:
            dependents.sort(key=keys.__getitem__)
            content = [keys[dependent] for dependent in dependents]
            text = "".join([f"{node[:]}{rest}" for node, _, rest in content])
            size = 1 + sum([size for _, size, _ in content])
            keys[row] = nodes[row], size, zlib.crc32(text.encode())
    return keys


def _number(nodes: list[Node], below: list[list[int]], root: int) -> Skeleton:
    rows, heads, dependents = [root], [-1], []
    for number, row in enumerate(rows):
        first = len(rows)
        if below[row]:
            rows += below[row]
            heads += [number] * len(below[row])
        dependents.append(range(first, len(rows)))
    return Skeleton([nodes[row] for row in rows], heads, dependents, rows)
