"""The string algebra: tokens, and `*` to join them."""

from collections.abc import Iterable, Sequence

from treesay.errors import TreesayError, shorten
from treesay.irtg.algebra import Budget, check_size

CONCATENATE = "*"
STAR = "__*__"

Tokens = tuple[str, ...]
Span = tuple[int, int]


class StringAlgebra:
    alto_class = "de.up.ling.irtg.algebra.StringAlgebra"

    def check(self, symbol: str, arity: int) -> None:
        if symbol == CONCATENATE and arity != 2:
            raise TreesayError(
                f"* joins two strings, and here it has {arity}",
                f"nest it, as in *(a,*(b,c)), and write {STAR} for a literal star",
            )
        if symbol != CONCATENATE and arity:
            cause = f"{shorten(symbol)} is not an operation on strings"
            raise TreesayError(cause, "join strings with *(a,b)")
        if not symbol.split():
            raise TreesayError("a token is empty", "remove it")

    def evaluate(self, symbol: str, values: Sequence[Tokens]) -> Tokens:
        if not values:
            return _tokens(symbol)
        check_size(len(values[0]) + len(values[1]), "tokens")
        return values[0] + values[1]

    def read(self, text: str) -> Tokens:
        return tuple(text.split())

    def write(self, value: Tokens) -> str:
        return " ".join(value)

    def decompose(self, value: Tokens, budget: Budget) -> "Spans":
        return Spans(value)


class Spans:
    """The parts of a string are its spans."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._starts: dict[str, list[int]] = {}
        for start, token in enumerate(tokens):
            self._starts.setdefault(token, []).append(start)

    def constant(self, symbol: str) -> Iterable[Span]:
        tokens = _tokens(symbol)
        for start in self._starts.get(tokens[0], ()):
            if self._tokens[start : start + len(tokens)] == tokens:
                yield start, start + len(tokens)

    def apply(self, symbol: str, parts: Sequence[Span]) -> Span | None:
        (start, middle), (meeting, end) = parts
        return (start, end) if middle == meeting else None

    def contacts(self, symbol: str, side: int, part: Span) -> Iterable[int]:
        return (part[1 - side],)

    def is_whole(self, part: Span) -> bool:
        return part == (0, len(self._tokens))

    def unmatched(self, parts: Iterable[Span]) -> list[str]:
        covered = {place for part in parts for place in range(*part)}
        return [
            f"the token {shorten(token)}"
            for place, token in enumerate(self._tokens)
            if place not in covered
        ]


def _tokens(symbol: str) -> Tokens:
    return ("*",) if symbol == STAR else tuple(symbol.split())
