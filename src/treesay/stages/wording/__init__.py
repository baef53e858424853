"""Wording: from ordered lemmas to a finished sentence."""
