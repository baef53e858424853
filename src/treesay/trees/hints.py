"""Order hints: the shared task's `lin`, for the order that a tree does not hold."""

from collections.abc import Container

from treesay.trees.tree import Tree, Word

HINTED_RELATIONS = frozenset(
    {"punct", "conj", "fixed", "flat", "flat:name", "flat:foreign"}
    | {"compound", "compound:prt", "compound:svc"}
)


def derive_hints(
    tree: Tree, relations: Container[str] = HINTED_RELATIONS, conjunct: str = "conj"
) -> None:
    """Set every word's hint from the row order, as the shared task did."""
    seen: set[Word] = set()
    sides: dict[tuple[Word, int], list[Word]] = {}
    for word in tree.words:
        word.hint = 0
        seen.add(word)
        if word.head is not None and word.relation in relations:
            sides.setdefault((word.head, 1 if word.head in seen else -1), []).append(word)
    for (_, side), words in sides.items():
        if len(words) > 1 or words[0].relation != conjunct:
            for rank, word in enumerate(words[::side], start=1):
                word.hint = side * rank
