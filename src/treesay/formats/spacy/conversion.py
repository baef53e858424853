"""A tree of one of spaCy's pipelines becomes a UD tree, with its words in the same order."""

from collections.abc import Container
from functools import cache

from treesay.formats.spacy.arcs import SpacyArcs
from treesay.formats.spacy.english import heads as english_heads
from treesay.formats.spacy.english import tags as english_tags
from treesay.formats.spacy.english.scheme import is_english, scheme
from treesay.formats.spacy.german import heads as german_heads
from treesay.formats.spacy.german import tags as german_tags
from treesay.formats.spacy.german.scheme import is_german, labels
from treesay.formats.spacy.punctuation import rehang_marks
from treesay.trees.hints import hints_of
from treesay.trees.skeleton import skeleton_of
from treesay.trees.tree import Tree, Word


@cache
def spacy_labels() -> frozenset[str]:
    """The labels that spaCy's English or German pipelines have, and UD has not."""
    return scheme().own_labels | scheme().old_labels | labels("own_labels")


def convert(tree: Tree, rows: list[tuple[str, ...]]) -> None:
    """Convert a tree in place, if it is spaCy's. `rows` are those that it was read from.

    Unless it is `ordered`, the order of its rows counts for nothing.
    """
    if is_german(tree.words):
        german_tags.restore_marks(tree.words)
        leading = labels("leading_labels")
        rehead, retag = german_heads.rehead, german_tags.retag
    elif is_english(tree.words, rows):
        leading, rehead, retag = scheme().leading_labels, english_heads.rehead, english_tags.retag
    else:
        return
    is_known = tree.ordered and not any(word.hint for word in tree.words)
    arcs = SpacyArcs(tree.words if is_known else _supposed_order(tree, leading))
    rehead(arcs)
    if is_known:
        rehang_marks(arcs)
    retag(arcs)
    _rank_again(arcs)
    german_tags.split_prepositions(tree)


def _supposed_order(tree: Tree, leading: Container[str]) -> list[Word]:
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
            ranks[other] = hint or (-0.5 if relation in leading else 0.5)
        waiting += [(n, n == node) for n in sorted(ranks, key=ranks.__getitem__)[::-1]]
    return order


def _rank_again(arcs: SpacyArcs) -> None:
    """Stated hints were ranks under the old heads."""
    heads = [arcs.place[word.head] if word.head else -1 for word in arcs.words]
    kinds = ["hinted" if word.hint else "" for word in arcs.words]
    for word, hint in zip(arcs.words, hints_of(heads, kinds, {"hinted"}), strict=True):
        word.hint = hint
