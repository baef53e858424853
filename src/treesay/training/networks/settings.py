"""A network's shape and its training schedule. The defaults were chosen on dev data."""

from dataclasses import dataclass, replace

_STUDENT_WIDTH = 64
# The teachers' share in what a student learns. The rest is the truth.
TRUST = 0.8


@dataclass(frozen=True)
class Settings:
    width: int = 96
    hidden: int = 192
    layers: int = 4
    attention_heads: int = 4
    pair_width: int = 64

    dropout: float = 0.3
    # A feature seen n times is hidden with the chance feature_dropout + rarity / (rarity + n).
    feature_dropout: float = 0.2
    rarity: float = 40.0
    # In training, an order gains this much for each pair of true neighbours that it parts.
    margin: float = 0.7
    embedding_decay: float = 0.6
    weight_decay: float = 0.15

    batch_words: int = 1600
    embedding_rate: float = 6e-3
    matrix_rate: float = 8e-3
    epochs: int = 6
    # How often each silver tree is seen.
    passes: int = 2


def ordering_settings(words: int, width: int | None = None, epochs: int | None = None) -> Settings:
    """The ordering network's settings for a treebank of this size."""
    # A wider network costs time, and gains only from much data.
    width = width or (128 if words > 250_000 else 96)
    shape = Settings(width=width, hidden=2 * width, pair_width=max(16, width - 32))
    epochs = epochs or _epochs(words, 5_600_000)
    return replace(shape, batch_words=_batch_words(words, 1600), epochs=epochs)


def student_settings(words: int, width: int | None = None, epochs: int | None = None) -> Settings:
    """Those of an ordering network that has teachers, who keep it from learning trees by heart."""
    width = width or _STUDENT_WIDTH
    settings = replace(ordering_settings(words, width, epochs), dropout=0.1, margin=0.0, passes=4)
    is_small = width <= _STUDENT_WIDTH
    return replace(settings, layers=3, pair_width=max(16, width - 16)) if is_small else settings


def completion_settings(nodes: int, is_student: bool) -> Settings:
    """The completion network's settings for deep trees with so many nodes in all."""
    # Features are seldom hidden, because a user's Tense or Definite must decide.
    noisy = Settings(dropout=0.1 if is_student else 0.2, feature_dropout=0.02, rarity=20.0)
    return replace(noisy, batch_words=_batch_words(nodes, 1000), epochs=_epochs(nodes, 3_000_000))


def reinflector_settings(symbols: int) -> Settings:
    """The seq2seq reinflector's settings for words with so many letters and tags in all."""
    batch, epochs = _batch_words(symbols, 1000), _epochs(symbols, 2_000_000)
    return Settings(width=128, embedding_decay=0.0, batch_words=batch, epochs=epochs)


def _batch_words(words: int, most: int) -> int:
    """Little data takes small batches, or there would be too few steps."""
    return min(most, max(200, words // 40))


def _epochs(words: int, enough: int) -> int:
    """As many epochs as show the network `enough` words. Past 20, it only learns them by heart."""
    return min(20, max(6, round(enough / words)))
