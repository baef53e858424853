"""What the parser needs of an algebra, and the limits that it works under."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from treesay.errors import TreesayError

MAX_CHART = 2_000_000
# A rule that uses a child twice can double a value at each step.
MAX_SIZE = 100_000


@dataclass
class Budget:
    """The steps that one parse may take. Each adds at most one entry to the chart."""

    limit: int
    spent: int = 0

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self.limit:
            raise TreesayError(
                f"the chart passed its limit of {self.limit:,} steps",
                "shorten the input, make the grammar less ambiguous, or raise --max-chart",
            )


class Decomposition(Protocol):
    """The parts of one input, and the ways in which an algebra's operations build them."""

    def constant(self, symbol: str) -> Iterable[Any]:
        """Each part that the constant can stand for."""

    def apply(self, symbol: str, parts: Sequence[Any]) -> Any | None:
        """The part that an operation makes of these parts, if it makes one."""

    def contacts(self, symbol: str, side: int, part: Any) -> Iterable[Hashable]:
        """Index keys for argument `side` of a binary operation. Parts that combine share one."""

    def is_whole(self, part: Any) -> bool: ...

    def unmatched(self, parts: Iterable[Any]) -> list[str]:
        """Describe what in the input lies in none of these parts."""


class Algebra(Protocol):
    """Values, their notation, and operations on them that take at most two arguments."""

    alto_class: str

    def check(self, symbol: str, arity: int) -> None:
        """Raise TreesayError unless this is an operation or a constant of the algebra."""

    def evaluate(self, symbol: str, values: Sequence[Any]) -> Any | None:
        """The operation's result, or None where it is undefined."""

    def read(self, text: str) -> Any: ...

    def write(self, value: Any) -> str: ...

    def decompose(self, value: Any, budget: Budget) -> Decomposition: ...


def check_size(size: int, what: str) -> None:
    if size > MAX_SIZE:
        raise TreesayError(
            f"a derivation passes the limit of {MAX_SIZE:,} {what}",
            "look for rules that copy or drop a child, and for cycles of rules",
        )
