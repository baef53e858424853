"""A multilingual surface realiser: a Universal Dependencies tree in, the sentence out."""

from importlib import import_module
from typing import TYPE_CHECKING

from treesay.errors import ModelError, TreeError, TreesayError, TreeWarning
from treesay.version import __version__ as __version__

if TYPE_CHECKING:
    from treesay import build as build
    from treesay.check.findings import Finding
    from treesay.explain.explanation import Explanation
    from treesay.formats.objects import trees_from
    from treesay.formats.reader import parse, read
    from treesay.likelihood import Likelihood
    from treesay.pairs.pair import Pair
    from treesay.ready import list_languages
    from treesay.realizer import Realizer, load
    from treesay.sentence import Sentence, SpokenWord
    from treesay.training.train import train
    from treesay.trees.tree import Tree, Word, phrase

__all__ = [
    "Explanation",
    "Finding",
    "Likelihood",
    "ModelError",
    "Pair",
    "Realizer",
    "Sentence",
    "SpokenWord",
    "Tree",
    "TreeError",
    "TreeWarning",
    "TreesayError",
    "Word",
    "list_languages",
    "load",
    "parse",
    "phrase",
    "read",
    "train",
    "trees_from",
]

# Each name is imported on first use, so that reading trees never waits for numpy.
_HOMES = {
    "Explanation": "explain.explanation",
    "Finding": "check.findings",
    "Likelihood": "likelihood",
    "Pair": "pairs.pair",
    "list_languages": "ready",
    "Realizer": "realizer",
    "load": "realizer",
    "Sentence": "sentence",
    "SpokenWord": "sentence",
    "train": "training.train",
    "trees_from": "formats.objects",
    "parse": "formats.reader",
    "read": "formats.reader",
    "Tree": "trees.tree",
    "Word": "trees.tree",
    "phrase": "trees.tree",
}

if not TYPE_CHECKING:  # A type checker would take every misspelt name for one of these.

    def __getattr__(name):
        if name == "build":
            return import_module("treesay.build")
        if name not in _HOMES:
            raise AttributeError(f"module 'treesay' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"treesay.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return [*__all__, "__version__"]
