"""A multilingual surface realiser: a Universal Dependencies tree in, the sentence out."""

from treesay.errors import ModelError, TreeError, TreesayError, TreeWarning
from treesay.trees.reader import parse, read
from treesay.trees.tree import Tree, Word

__version__ = "0.1.0"

__all__ = [
    "ModelError",
    "Tree",
    "TreeError",
    "TreeWarning",
    "TreesayError",
    "Word",
    "parse",
    "read",
]
