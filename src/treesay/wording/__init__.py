"""Wording: from ordered lemmas to a finished sentence."""

from treesay.wording.lexicon import Lexicon, read_lexicon
from treesay.wording.stage import Phrasing, Wording

__all__ = ["Lexicon", "Phrasing", "Wording", "read_lexicon"]
