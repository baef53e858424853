"""Weighted interpreted regular tree grammars over strings and s-graphs, in Alto's file formats."""

from treesay.irtg.alto import read_grammar, write_grammar
from treesay.irtg.chart import NoDerivationError, Parser
from treesay.irtg.corpus import read_inputs, write_corpus
from treesay.irtg.grammar import Derivation, Grammar, GrammarRule

__all__ = [
    "Derivation",
    "Grammar",
    "GrammarRule",
    "NoDerivationError",
    "Parser",
    "read_grammar",
    "read_inputs",
    "write_corpus",
    "write_grammar",
]
