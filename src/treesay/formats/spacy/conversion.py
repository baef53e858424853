"""A tree with spaCy's English labels becomes a UD tree, with the same words in the same rows."""

from treesay.formats.spacy.arcs import Arcs
from treesay.formats.spacy.heads import rehead
from treesay.formats.spacy.punctuation import rehang_marks
from treesay.formats.spacy.scheme import scheme
from treesay.formats.spacy.tags import retag
from treesay.trees.hints import hints_of
from treesay.trees.skeleton import skeleton_of
from treesay.trees.tree import Tree, Word


def convert(tree: Tree) -> None:
    """Convert a tree in place. Unless it is `ordered`, the order of its rows counts for nothing."""
    is_known = tree.ordered and not any(word.hint for word in tree.words)
    arcs = Arcs(tree.words if is_known else _supposed_order(tree))
    rehead(arcs)
    if is_known:
        rehang_marks(arcs)
    retag(arcs)
    _rank_again(arcs)


def _supposed_order(tree: Tree) -> list[Word]:
    """An order that obeys the hints, and else follows from the labels."""
    skeleton = skeleton_of(tree)
    order: list[Word] = []
    waiting = [(0, False)]
    while waiting:
        node, is_due = waiting.pop()
        if is_due:
            order.append(tree.words[skeleton.rows[node]])
            continue
        ranks = {node: 0.0}
        for other in skeleton.dependents[node]:
            relation, hint = skeleton.nodes[other][:2]
            ranks[other] = hint or (-0.5 if relation in scheme().leading_labels else 0.5)
        waiting += [(n, n == node) for n in sorted(ranks, key=ranks.__getitem__)[::-1]]
    return order


def _rank_again(arcs: Arcs) -> None:
    """Stated hints were ranks under the old heads."""
    heads = [arcs.place[word.head] if word.head else -1 for word in arcs.words]
    kinds = ["hinted" if word.hint else "" for word in arcs.words]
    for word, hint in zip(arcs.words, hints_of(heads, kinds, {"hinted"}), strict=True):
        word.hint = hint
