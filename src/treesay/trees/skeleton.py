"""All that a model may see of a tree, numbered by content and never by row.

Every stage works on skeletons and breaks ties by node number. That is why one tree gives one
sentence, however its rows were numbered, and why its forms and its order cannot leak into a model.
"""

import zlib
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

from treesay.trees.features import canonical_features
from treesay.trees.structure import head_rows, name_of, stray_relation
from treesay.trees.tree import Tree, Word, tree_error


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


def skeleton_of(tree: Tree) -> Skeleton:
    """Check a tree and strip it. Raises `TreeError` if it cannot be realised."""
    heads = head_rows(tree)
    nodes = [_node(tree, word) for word in tree.words]
    below: list[list[int]] = [[] for _ in range(len(nodes) + 1)]  # The last holds the roots.
    for row, head in enumerate(heads):
        below[head].append(row)
    root = _sort_by_content(nodes, below)
    return _number(nodes, below, root)


def _node(tree: Tree, word: Word) -> Node:
    try:
        lemma = word.lemma.strip()
        node = Node(
            word.relation.strip().lower() if word.head else "root",
            word.hint if word.head else 0,
            normalize("NFC", lemma or word.form.strip()),
            word.upos.strip().upper(),
            word.xpos.strip().upper(),
            canonical_features(tuple(word.feats.items())) if word.feats else "",
            not lemma,
        )
    except (AttributeError, TypeError):
        cause = f"a field of {name_of(word)} has the wrong type"
        raise tree_error(tree, cause, "use strings, and a dict for feats", word) from None
    if not node.lemma or not node.relation:
        cause = "a word has no relation" if node.lemma else "a word has neither lemma nor form"
        raise tree_error(tree, cause, "give it one", word)
    text = "".join(node[2:6]) + node.relation
    if not text.isprintable() and any(c in "\t\n\r\0" or "\ud800" <= c <= "\udfff" for c in text):
        cause = f"{name_of(word)} holds a tab, a line break or an invalid character"
        raise tree_error(tree, cause, "take it out", word)
    return node


def _sort_by_content(nodes: list[Node], below: list[list[int]]) -> int:
    """Sort each word's dependents, hang any further roots on the largest, and return that one."""
    top_down = list(below[-1])
    for row in top_down:
        top_down.extend(below[row])
    # Two dependents can differ only further down: the two conjuncts in "red wine or white wine".
    keys: list[tuple[Node, int, int]] = [(node, 1, 0) for node in nodes]
    for row in reversed(top_down):
        if dependents := below[row]:
            dependents.sort(key=keys.__getitem__)
            content = [keys[dependent] for dependent in dependents]
            text = "".join([f"{key[0][:]}{key[2]}" for key in content])
            keys[row] = (
                nodes[row],
                1 + sum([key[1] for key in content]),
                zlib.crc32(text.encode()),
            )
    root, *strays = sorted(
        below[-1], key=lambda r: (-keys[r][1], nodes[r].upos == "PUNCT", keys[r])
    )
    for row in strays:
        nodes[row] = nodes[row]._replace(relation=stray_relation(nodes[row].upos))
    below[root].extend(strays)
    return root


def _number(nodes: list[Node], below: list[list[int]], root: int) -> Skeleton:
    rows, heads, dependents = [root], [-1], []
    for number, row in enumerate(rows):
        first = len(rows)
        rows.extend(below[row])
        heads.extend([number] * len(below[row]))
        dependents.append(range(first, len(rows)))
    return Skeleton([nodes[row] for row in rows], heads, dependents, rows)
