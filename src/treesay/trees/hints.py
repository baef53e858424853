"""Order hints: the shared task's `lin`, for the order that a tree does not hold."""

from collections.abc import Container, Sequence

from treesay.trees.tree import Tree

HINTED_RELATIONS = frozenset(
    {"punct", "conj", "fixed", "flat", "flat:name", "flat:foreign"}
    | {"compound", "compound:prt", "compound:svc"}
)


def derive_hints(
    tree: Tree, relations: Container[str] = HINTED_RELATIONS, conjunct: str = "conj"
) -> None:
    """Set every word's hint from the row order, as the shared task did."""
    rows = {word: row for row, word in enumerate(tree.words)}
    # A head that is not in the tree is reported when the tree is used.
    heads = [-1 if word.head is None else rows.get(word.head, len(rows)) for word in tree.words]
    hints = hints_of(heads, [word.relation for word in tree.words], relations, conjunct)
    for word, hint in zip(tree.words, hints, strict=True):
        word.hint = hint


def hints_of(
    heads: Sequence[int], relations: Sequence[str], hinted: Container[str], conjunct: str = "conj"
) -> list[int]:
    """The hints of words in spoken order. A conjunct that is alone on its side needs none."""
    sides: dict[tuple[int, int], list[int]] = {}
    for row, (head, relation) in enumerate(zip(heads, relations, strict=True)):
        if head >= 0 and relation in hinted:
            sides.setdefault((head, 1 if head <= row else -1), []).append(row)
    hints = [0] * len(heads)
    for (_, side), rows in sides.items():
        if len(rows) > 1 or relations[rows[0]] != conjunct:
            for rank, row in enumerate(rows[::side], start=1):
                hints[row] = side * rank
    return hints
