"""Morphology: tags, paradigms and the guesser."""
