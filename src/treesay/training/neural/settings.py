"""The network's shape and its training schedule, chosen on dev data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    width: int = 96
    hidden: int = 192
    layers: int = 4
    attention_heads: int = 4
    pair_width: int = 64
    first_scale: float = 0.05

    dropout: float = 0.1
    input_dropout: float = 0.1
    # A feature seen n times is hidden with the chance feature_dropout + rarity / (rarity + n).
    feature_dropout: float = 0.15
    rarity: float = 20.0
    lemma_dropout: float = 0.0
    lemma_rarity: float = 0.0
    margin: float = 0.0
    embedding_decay: float = 0.15
    # The shares of training trees that lose their XPOS, their FEATS and their hints.
    without_xpos: float = 0.15
    without_feats: float = 0.08
    without_hints: float = 0.05

    batch_words: int = 1600
    embedding_rate: float = 6e-3
    matrix_rate: float = 8e-3
    weight_decay: float = 0.15
    epochs: int = 6


def settings_for(words: int) -> Settings:
    """The settings for a treebank of this size."""
    return Settings()
