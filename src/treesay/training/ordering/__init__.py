"""Training the neural engine."""

from treesay.training.ordering.trainer import train_neural

__all__ = ["train_neural"]
