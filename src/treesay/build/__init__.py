"""Build a sentence from its content words. The model's language supplies all the rest.

    clause("deliver", name("Maria"), noun("laptop", det="the", count=3), tense="past", negated=True)

Each function gives a deep `Tree` in which all is stated, and copies the trees that it is given.
"""

from treesay.build.clauses import Question as Question
from treesay.build.clauses import clause, there_is
from treesay.build.layout import aside, in_locale, marked, paragraph, placed, quote
from treesay.build.nodes import all_of, one_of
from treesay.build.phrases import adjective, adverb, name, noun, prep, pronoun, text
from treesay.build.quantities import date, measure, money, number, percent

__all__ = [
    "adjective",
    "adverb",
    "all_of",
    "aside",
    "clause",
    "date",
    "in_locale",
    "marked",
    "measure",
    "money",
    "name",
    "noun",
    "number",
    "one_of",
    "paragraph",
    "percent",
    "placed",
    "prep",
    "pronoun",
    "quote",
    "text",
    "there_is",
]
