"""Minimal pairs: a sentence as written, and the same with one tie of agreement broken."""
