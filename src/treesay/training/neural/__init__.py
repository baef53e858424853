"""Training the neural engine."""

from treesay.training.neural.trainer import train_neural

__all__ = ["train_neural"]
