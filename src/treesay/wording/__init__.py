"""Wording: from ordered lemmas to a finished sentence."""

from treesay.wording.lexicon import Lexicon, read_lexicon
from treesay.wording.stage import Phrasing, Token, Wording

__all__ = ["Lexicon", "Phrasing", "Token", "Wording", "read_lexicon"]
