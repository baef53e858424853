"""A short cut through the reader. A tree that is only realised needs no `Word`s.

Rows with nothing to mend or warn of go straight to a skeleton, and all others to `build_tree`.
"""

from functools import cached_property, lru_cache

from treesay.errors import TreeError
from treesay.formats.blocks import Block
from treesay.formats.rows import BLANK, NO_LEMMA, build_tree, split_features, word_of
from treesay.formats.spacy.conversion import spacy_labels
from treesay.trees.hints import HINTED_RELATIONS, hints_of
from treesay.trees.skeleton import Node, Skeleton, arrange, labels_of
from treesay.trees.tree import MAX_WORDS, Layout, Tree, defer
from treesay.trees.word import Word

_IDS = tuple(map(str, range(1, MAX_WORDS + 1)))
_ROWS = {"0": -1} | {id: row for row, id in enumerate(_IDS)}


class Draft:
    """A flawless shallow tree, as its rows and its skeleton. Words are made when asked for."""

    def __init__(self, block: Block, layout: Layout, hints: bool, skeleton: Skeleton) -> None:
        self._block, self._layout, self._hints, self.skeleton = block, layout, hints, skeleton

    @cached_property
    def words(self) -> list[Word]:
        """They have no heads."""
        rows = zip(self._block.rows, self._block.lines, strict=True)
        # Ranges stand between the words.
        return [
            word_of(row, line, self._layout, "shallow") for row, line in rows if row[0].isdigit()
        ]

    def build(self) -> Tree:
        return build_tree(self._block, "", self._layout, "shallow", self._hints)


def drafted_tree(block: Block, file: str, layout: Layout, hints: bool) -> Tree | None:
    """The tree that `build_tree` would give, if it is sure to have no flaw."""
    if block.fault or block.extra_columns_at or not (rows := _word_rows(block.rows)):
        return None
    ids, second, third, classes, tags, cells, head_ids, relations, _, _ = zip(*rows, strict=True)
    forms, lemmas = (second, third) if layout == "ud" else (third, second)
    nodes: list[Node] = list(map(_node, relations, lemmas, classes, tags, cells))  # type: ignore[arg-type]
    heads = [_ROWS.get(id, MAX_WORDS) for id in head_ids]
    if ids != _IDS[: len(ids)] or not all(nodes) or max(heads) >= len(ids) or heads.count(-1) != 1:
        return None
    hinted = [(head, node[1]) for head, node in zip(heads, nodes, strict=True) if node[1]]
    if nodes[heads.index(-1)][:2] != ("root", 0) or len(set(hinted)) < len(hinted):
        return None
    ordered = layout == "ud" and not set(forms) <= set(BLANK)
    if hints and ordered and not hinted:
        for row, hint in enumerate(hints_of(heads, [n[0] for n in nodes], HINTED_RELATIONS)):
            if hint:
                nodes[row] = tuple.__new__(Node, (nodes[row][0], hint, *nodes[row][2:]))
    if len(skeleton := arrange(nodes, heads)) < len(nodes):  # The rest form a cycle.
        return None
    tree = Tree(sent_id=block.sent_id(), layout=layout, file=file, line=block.line, ordered=ordered)
    tree.comments = list(block.comments)
    return defer(tree, Draft(block, layout, hints, skeleton))


def _word_rows(rows: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """The rows but for the ranges, each of which must come just before its two words."""
    if not rows or rows[-1][0] == str(len(rows)):
        return rows
    for n, (id, form, *_) in enumerate(rows):
        ends = [row[0] for row in rows[n + 1 : n + 3] if row[0].isdigit()]
        if not (id.isdigit() or (form and len(ends) == 2 and id == "-".join(ends))):
            return []
    return [row for row in rows if row[0].isdigit()]


@lru_cache(maxsize=1 << 14)
def _node(relation: str, lemma: str, upos: str, xpos: str, cell: str) -> Node | None:
    labels = _labels(relation, upos, xpos, cell)
    if not labels or lemma in NO_LEMMA or not lemma.isprintable() or lemma != lemma.strip():
        return None
    return tuple.__new__(Node, (labels[0], labels[1], lemma, *labels[2:], False))


@lru_cache(maxsize=1 << 13)
def _labels(relation: str, upos: str, xpos: str, cell: str) -> tuple[str | int, ...]:
    try:
        feats, hint, task_ids = split_features(cell)
        name, *tags = labels_of(relation, upos, "" if xpos == "_" else xpos, tuple(feats.items()))
    except TreeError:
        return ()
    is_flawed = relation in BLANK or upos in BLANK or task_ids or abs(hint) > MAX_WORDS
    may_need_converting = relation == "ROOT" or name in spacy_labels()
    return () if is_flawed or may_need_converting else (name, hint, *tags)
