"""Terms: the trees of symbols that derivations and their images in an algebra are made of."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from treesay.errors import TreesayError, shorten

T = TypeVar("T")

BARE_NAME = re.compile(r"[a-zA-Z_*$@+][a-zA-Z0-9_<>*$@+/.-]*")
KEYWORDS = ("feature", "interpretation")
_VARIABLE = re.compile(r"\?([0-9]{1,9})")


@dataclass(frozen=True)
class Term:
    """A tree of symbols, held as (symbol, arity) pairs with children before their parent.

    A flat form needs no recursion, so a term may be as deep as a sentence is long.
    """

    postfix: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, symbol: str, *children: "Term") -> "Term":
        below = (node for child in children for node in child.postfix)
        return cls((*below, (symbol, len(children))))

    def fold(self, combine: Callable[[str, list[T]], T]) -> T:
        """Work out a value for each node from those of its children, and return the root's."""
        values: list[T] = []
        for symbol, arity in self.postfix:
            first = len(values) - arity
            values[first:] = [combine(symbol, values[first:])]
        return values[0]

    def variables(self) -> Iterator[int]:
        """The children that the term uses, from left to right: 0 for `?1`, and so on."""
        for symbol, _ in self.postfix:
            if (child := variable(symbol)) is not None:
                yield child

    def __str__(self) -> str:
        return self.fold(_format_node)


def variable(symbol: str) -> int | None:
    """Which child a symbol stands for, from 0. As in Alto, quoting `?1` does not make it a word."""
    match = _VARIABLE.fullmatch(symbol)
    return int(match[1]) - 1 if match else None


def quote(name: str) -> str:
    """A name as a grammar file spells it."""
    if BARE_NAME.fullmatch(name) and name not in KEYWORDS:
        return name
    for mark in "\"'":
        if mark not in name:
            return f"{mark}{name}{mark}"
    raise TreesayError(
        f"{shorten(name)} holds both kinds of quotation mark, which Alto's format cannot spell",
        "replace one of them",
    )


def _format_node(symbol: str, children: list[str]) -> str:
    name = quote(symbol) if variable(symbol) is None else symbol
    return f"{name}({','.join(children)})" if children else name
