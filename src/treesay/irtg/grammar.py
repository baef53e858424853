"""Interpreted regular tree grammars: weighted rules, and their images in some algebras."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from treesay.errors import TreesayError, shorten
from treesay.irtg.algebra import Algebra
from treesay.irtg.terms import Term, variable


@dataclass(frozen=True)
class GrammarRule:
    """`state -> label(children) [weight]`. A comment is written out but not read back."""

    state: str
    label: str
    children: tuple[str, ...] = ()
    weight: float = 1.0
    comment: str = field(default="", compare=False)


@dataclass(frozen=True)
class Interpretation:
    """An algebra, and a homomorphism into it: a term for each label."""

    algebra: Algebra
    terms: Mapping[str, Term]

    def evaluate(self, derivation: Term) -> Any | None:
        """The value of a tree of labels, or None if an operation on the way is undefined."""
        return derivation.fold(self._image)

    def _image(self, label: str, children: list[Any]) -> Any | None:
        def operate(symbol: str, values: list[Any]) -> Any | None:
            if (child := variable(symbol)) is not None:
                return children[child]
            return None if None in values else self.algebra.evaluate(symbol, values)

        return self.terms[label].fold(operate)


@dataclass(frozen=True)
class Derivation:
    """A tree of rule labels, and the natural logarithm of the product of its rules' weights."""

    tree: Term
    log_weight: float

    @property
    def weight(self) -> float:
        """The product itself, which for a long derivation may round to 0 or to infinity."""
        try:
            return math.exp(self.log_weight)
        except OverflowError:
            return math.inf


@dataclass(frozen=True)
class Grammar:
    rules: tuple[GrammarRule, ...]
    start_states: frozenset[str]
    interpretations: Mapping[str, Interpretation]

    def interpretation(self, name: str) -> Interpretation:
        if name not in self.interpretations:
            raise TreesayError(
                f"the grammar has no interpretation {shorten(name)}",
                f"choose from {', '.join(map(shorten, self.interpretations))}",
            )
        return self.interpretations[name]

    def decode(self, derivation: Derivation, name: str) -> str | None:
        """The string or graph that a derivation yields, or None if that is undefined."""
        interpretation = self.interpretation(name)
        value = interpretation.evaluate(derivation.tree)
        return None if value is None else interpretation.algebra.write(value)
