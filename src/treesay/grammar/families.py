"""Each language's grammar, by its code or its name."""

from functools import cache

from treesay.grammar.base import Grammar
from treesay.grammar.languages.czech import Czech
from treesay.grammar.languages.dutch import Dutch
from treesay.grammar.languages.english import English
from treesay.grammar.languages.french import French
from treesay.grammar.languages.german import German
from treesay.grammar.languages.italian import Italian
from treesay.grammar.languages.portuguese import Portuguese
from treesay.grammar.languages.russian import Russian
from treesay.grammar.languages.spanish import Spanish
from treesay.grammar.languages.swedish import Swedish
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
_CODES = {name: code for code, kind in SYNTAXES.items() for name in (code, kind.__name__.lower())}


def grammar_of(language: str) -> Grammar:
    """A `Syntax` for a language that has one. Any other's words only agree."""
    return _grammar(_CODES.get(language.lower(), ""))


@cache
def _grammar(code: str) -> Grammar:
    if not code:
        return Grammar(code, Tables())
    return SYNTAXES[code](code, read_grammar(FOLDERS / code / "grammar.toml"))
