"""What speaks against a sentence besides its probability, in nats. It lowers the confidence."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from treesay.stages.hypotheses import Hypotheses, Request
from treesay.trees.batch import Batch, Column

# For a fault that proofreading could not mend, and for one that it did.
FAULT, MENDED = 3.0, 0.5
# For a form that was guessed and is not the lemma, and for a warning.
GUESS, WARNING = 0.7, 1.0
# For an arc of a kind that the model's treebanks hardly have. A network is surest where it
# knows least.
_STRANGE_ARC = 0.7


def arc_kind(head_upos: str, relation: str, upos: str) -> str:
    return f"{head_upos} {relation.partition(':')[0]} {upos}"


class Doubting:
    """The last stage. Without `arcs`, the kinds that the model knows, all are taken for known."""

    def __init__(self, arcs: Container[str]) -> None:
        self._arcs = arcs

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        if not self._arcs:
            return hypotheses
        members, trees = list(hypotheses.members), hypotheses.trees
        for tree in trees.trees[self._strange(trees)].tolist():
            members[tree] = members[tree]._replace(doubt=members[tree].doubt + _STRANGE_ARC)
        return replace(hypotheses, members=members)

    def _strange(self, trees: Batch) -> list[int]:
        classes = Column.of(word.upos for word in trees.lexemes.values).take(trees.lexemes.numbers)
        size, words = len(classes.values), np.flatnonzero(trees.heads >= 0)
        keys = (
            trees.relations.numbers * size + classes.numbers[trees.heads]
        ) * size + classes.numbers

        def is_strange(key: int) -> bool:
            head, own = classes.values[key // size % size], classes.values[key % size]
            return arc_kind(head, trees.relations.values[key // size**2], own) not in self._arcs

        return list(words[Column.of(keys[words].tolist()).map(is_strange)])
