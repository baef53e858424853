"""The neural engine: a small network weighs every order of a head's dependents."""

from treesay.ordering.neural.engine import NeuralEngine

__all__ = ["NeuralEngine"]
