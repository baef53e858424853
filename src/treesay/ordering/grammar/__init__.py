"""The grammar engine: word order from counted patterns (Recski et al., 2020)."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from treesay.ordering.grammar.engine import GrammarEngine

__all__ = ["GrammarEngine"]


def __getattr__(name: str) -> Any:
    # The engine imports numba, which training and the look-up of patterns can do without.
    if name == "GrammarEngine":
        from treesay.ordering.grammar.engine import GrammarEngine

        return GrammarEngine
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
