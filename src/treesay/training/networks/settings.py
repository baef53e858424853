"""A network's shape and its training schedule. The defaults were chosen on dev data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    width: int = 96
    hidden: int = 192
    layers: int = 4
    attention_heads: int = 4
    pair_width: int = 64

    dropout: float = 0.1
    # A feature seen n times is hidden with the chance feature_dropout + rarity / (rarity + n).
    feature_dropout: float = 0.15
    rarity: float = 20.0
    # In training, an order gains this much for each pair of true neighbours that it parts.
    margin: float = 0.7
    embedding_decay: float = 0.6
    weight_decay: float = 0.15

    batch_words: int = 1600
    embedding_rate: float = 6e-3
    matrix_rate: float = 8e-3
    epochs: int = 6


def ordering_settings(words: int) -> Settings:
    """The ordering network's settings for a treebank of this size."""
    return Settings()


def completion_settings(nodes: int) -> Settings:
    """The completion network's settings for deep trees with so many nodes in all."""
    return Settings(layers=4, feature_dropout=0.02, rarity=10, batch_words=1000)


def reinflector_settings(symbols: int) -> Settings:
    """The seq2seq reinflector's settings for words with so many letters and tags in all."""
    epochs = min(40, max(8, 2_000_000 // symbols))
    return Settings(width=128, batch_words=1000, embedding_decay=0.0, epochs=epochs)
