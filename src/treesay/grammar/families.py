"""Each language's grammar, by its code or its name."""

from functools import cache

from treesay.grammar.base import Grammar
from treesay.grammar.english import English
from treesay.grammar.germanic import Dutch, German, Swedish
from treesay.grammar.romance import French, Italian, Portuguese, Spanish
from treesay.grammar.slavic import Czech, Russian
from treesay.grammar.syntax import Syntax
from treesay.grammar.tables import Tables, read_grammar
from treesay.language import FOLDERS

SYNTAXES: dict[str, type[Syntax]] = {
    "cs": Czech,
    "de": German,
    "en": English,
    "es": Spanish,
    "fr": French,
    "it": Italian,
    "nl": Dutch,
    "pt": Portuguese,
    "ru": Russian,
    "sv": Swedish,
}


def grammar_of(language: str) -> Grammar:
    """A `Syntax` for a language that has one. Any other's words only agree."""
    name = language.lower()
    return _grammar(
        next((c for c, kind in SYNTAXES.items() if name in (c, kind.__name__.lower())), "")
    )


@cache
def _grammar(code: str) -> Grammar:
    if not code:
        return Grammar(code, Tables())
    return SYNTAXES[code](code, read_grammar(FOLDERS / code / "grammar.toml"))
