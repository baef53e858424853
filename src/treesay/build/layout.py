"""Where a phrase stands, what stands around it, and sentences in a row."""

import re
from collections.abc import Sequence
from typing import Literal

from treesay.build.nodes import Argument, add, argument, node, required, wrap
from treesay.errors import TreeError, shorten
from treesay.trees.stating import features_for
from treesay.trees.tree import Tree


def aside(phrase: Argument) -> Tree:
    """A modifier between commas: an apposition, or a relative clause that does not restrict."""
    tree = required(phrase, "aside")
    tree.root.feats["Aside"] = "Yes"
    return tree


def quote(phrase: Argument) -> Tree:
    """Direct speech, or any other phrase, in the language's quotation marks."""
    return wrap(required(phrase, "quote"), node('"', "PUNCT"), "DEP")


def marked(phrase: Argument, before: str, after: str) -> Tree:
    """A phrase between two pieces of markup, which the words beside it take no notice of."""
    markup = node(before, "SYM")
    add(markup, node(after, "SYM"), "DEP")
    return wrap(required(phrase, "marked"), markup, "DEP")


def placed(phrase: Argument, place: Literal["first", "early", "last"]) -> Tree:
    """A modifier out of its usual place: before or after its noun, or at an end of its clause.

    An adverb that is `early` stands beside the finite verb, as *always* does.
    """
    tree = required(phrase, "placed")
    tree.root.feats |= features_for(place=place)
    return tree


def in_locale(phrase: Argument, locale: str) -> Tree:
    """A phrase whose numbers and dates are written as in a locale, such as `en_GB` or `de_CH`."""
    if not (isinstance(locale, str) and re.fullmatch(r"[A-Za-z]+([-_][A-Za-z0-9]+)*", locale)):
        raise TreeError(f"{shorten(str(locale))} is no locale", "write it as en_GB or pt_PT")
    tree = required(phrase, "in_locale")
    tree.root.feats["Locale"] = locale.replace("-", "_").capitalize()
    return tree


def paragraph(*sentences: Tree | Sequence[Tree] | None, pronouns: bool = True) -> Tree:
    """Sentences in a row. What was just mentioned becomes a pronoun, if that cannot be misread."""
    given = [s for own in sentences for s in (own if isinstance(own, list | tuple) else [own])]
    tree = node("_", "X", {"Paragraph": "Linked" if pronouns else "Plain"})
    for rank, sentence in enumerate(given, start=1):
        add(tree, argument(sentence, "sentence"), "PARATAXIS", Rank=str(rank))
    if len(tree) == 1:
        raise TreeError("a paragraph has no sentences", "give it one")
    return tree
