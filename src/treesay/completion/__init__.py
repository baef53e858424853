"""Completion: from a deep tree to a shallow one, with function words and punctuation."""

from treesay.completion.stage import Completer, Completion

__all__ = ["Completer", "Completion"]
