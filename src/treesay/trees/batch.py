"""Many trees as flat arrays, with each distinct word and relation held once."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from treesay.trees.skeleton import Skeleton

Indices = NDArray[np.intp]
T = TypeVar("T")


class Lexeme(NamedTuple):
    """A node without its place in the tree. A stage does its work for each only once."""

    lemma: str
    upos: str
    xpos: str
    feats: str
    verbatim: bool


class Column(NamedTuple):
    """A value for each word: the distinct values, and which of them each word has."""

    values: list[Any]
    numbers: Indices

    @classmethod
    def of(cls, values: Iterable[Hashable]) -> "Column":
        listed = list(values)
        distinct = {value: number for number, value in enumerate(dict.fromkeys(listed))}
        return cls(list(distinct), np.fromiter(map(distinct.get, listed), np.intp, len(listed)))

    def map(self, function: Callable[[Any], Any], dtype: DTypeLike = np.bool_) -> NDArray[Any]:
        """A function of each word's value, called once for each distinct one."""
        return np.array([function(value) for value in self.values], dtype)[self.numbers]

    def take(self, words: Indices) -> "Column":
        return Column(self.values, self.numbers[words])


def gathered(values: Sequence[T], numbers: Indices) -> list[T]:
    return list(map(values.__getitem__, numbers.tolist()))


class Batch:
    """Skeletons laid end to end. A *word* is an index into the arrays, and a *node* one into its
    own skeleton, which is there for work that goes tree by tree.
    """

    def __init__(self, skeletons: Iterable[Skeleton]) -> None:
        self.skeletons = list(skeletons)
        self.sizes = np.array([len(skeleton.nodes) for skeleton in self.skeletons], np.intp)
        self.starts = np.concatenate([[0], np.cumsum(self.sizes)])
        # Each word's tree, and the first word of that tree.
        self.trees = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.roots = self.starts[self.trees]
        heads = self._flat(skeleton.heads for skeleton in self.skeletons)
        self.heads = np.where(heads < 0, -1, heads + self.roots)
        nodes = chain.from_iterable(skeleton.nodes for skeleton in self.skeletons)
        relations, hints, *fields = list(zip(*nodes, strict=True)) or [(), ()]
        self.relations, self.hints = Column.of(relations), np.array(hints, np.intp)
        lexemes, numbers = Column.of(zip(*fields, strict=True))
        self.lexemes = Column([tuple.__new__(Lexeme, fields) for fields in lexemes], numbers)

    def __len__(self) -> int:
        return len(self.skeletons)

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self.skeletons,)

    def take(self, trees: Sequence[int]) -> "Batch":
        if len(trees) == len(self) and list(trees) == list(range(len(self))):
            return self
        return Batch(self.skeletons[tree] for tree in trees)

    def words_of(self, orders: Iterable[Iterable[int]]) -> Indices:
        """The words that stand for all of each tree's nodes, in an order of that tree's."""
        return np.asarray(self._flat(orders) + self.roots)

    @cached_property
    def phrase_sizes(self) -> Indices:
        """How many words each word's phrase has."""
        heads, sizes = self.heads.tolist(), [1] * (len(self.heads) + 1)  # The last is for -1.
        for word in reversed(range(len(heads))):
            sizes[heads[word]] += sizes[word]
        return np.array(sizes[:-1], np.intp)

    def _flat(self, lists: Iterable[Iterable[int]]) -> Indices:
        return np.fromiter(chain.from_iterable(lists), np.intp, len(self.trees))
