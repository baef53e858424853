"""Training the wording stage. Only the seq2seq reinflector needs torch."""

from treesay.training.wording.stage import train_wording

__all__ = ["train_wording"]
