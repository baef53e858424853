"""How phrases are put together, unless a family says otherwise. English is the plain case."""

from typing import ClassVar

from treesay.grammar.arcs import Concord
from treesay.grammar.phrases.words import Words


class PhraseRules:
    # Nouns.

    # Adjectives and other nouns follow a noun: *pommes de terre*.
    head_first: ClassVar[bool] = False
    # What a noun is that modifies another: a "compound", one that "follows", a "genitive", or
    # only its "content", where compounds are written as one word.
    noun_modifier: ClassVar[str] = "compound"
    # How a noun owns: by a "clitic", a "link" or the "genitive".
    owner: ClassVar[str] = "clitic"
    # How *my* stands beside another determiner: behind a "link", "after" the noun or "before" it.
    second_possessive: ClassVar[str] = "link"
    # A possessive may have the definite article before it.
    possessive_article: ClassVar[bool] = False
    # *Whose* opens its clause alone, and leaves its noun an article: *dont la commande*.
    detached_owner: ClassVar[bool] = False
    # A preposition that is repeated before each conjunct is so even where it does not fuse.
    always_repeats: ClassVar[bool] = False
    # The tables hold all forms of the determiners and pronouns. Otherwise the wording has them.
    tabled: ClassVar[bool] = True
    animacy: ClassVar[bool] = False

    # Adjectives.

    # An adjective declines only before its noun, with its complements before it.
    complements_first: ClassVar[bool] = False
    # A superlative after its noun has an article of its own: *la boîte la plus chère*.
    repeated_article: ClassVar[bool] = False
    # The word for *most* is an adjective.
    agreeing_most: ClassVar[bool] = False

    # Clauses.

    # The forms that a clause may have in place of a finite one, as a relative and otherwise.
    participles: ClassVar[tuple[str, str]] = ("Ger Part", "Ger Part")
    # The form of a verb after a preposition.
    linked_form: ClassVar[str] = "Ger"
    # The mood and tense of an unreal condition; the subjunctive tense of a time to come.
    unreal: ClassVar[tuple[str, str] | None] = ("Ind", "Past")
    anticipated: ClassVar[str] = "Pres"
    # A subjunctive is past below a past.
    sequence_of_tenses: ClassVar[bool] = False
    # A subject may follow its verbs, and does so after direct speech.
    late_subjects: ClassVar[bool] = False

    # Marks.

    # Commas stand around every subordinate clause; after every phrase that opens a clause;
    # between any two clauses that have subjects.
    clause_commas: ClassVar[bool] = False
    opening_comma: ClassVar[bool] = True
    conjunct_commas: ClassVar[bool] = False
    # The marks that go inside the quotation marks of direct speech, if they end it.
    inside: ClassVar[str] = ".,"
    # The marks that still follow a quotation which ends in a ? or a !.
    after_question: ClassVar[str] = ""

    # Numbers.

    first_of_month: ClassVar[str] = "1"
    # CLDR's rules spell no greater ordinal well, and in some languages no fraction.
    largest_ordinal: ClassVar[int] = 1000
    spells_fractions: ClassVar[bool] = True

    def __init__(self, words: Words) -> None:
        self.words, self.determiners = words, self.paradigms(words)
        self._by_form: dict[str, list[str]] = {}
        for paradigm in self.determiners:
            for form in filter(None, paradigm):
                self._by_form.setdefault(form, paradigm)

    def paradigms(self, words: Words) -> list[list[str]]:
        """Those of the determiners, the definite article's and the indefinite's first."""
        return words.paradigms

    def paradigm(self, word: str) -> list[str]:
        """That of the determiner which has a form, or nothing."""
        name = self.words.get("other_names", word, word)
        return self._by_form.get(name) or self._by_form.get(name.lower(), [])

    def gender(self, gender: str) -> str:
        """The gender that words show, for one that a user or a dictionary names."""
        return gender

    def attribute_features(self, noun: Concord, determiners: list[str]) -> dict[str, str]:
        """What an adjective needs to know besides what it agrees in."""
        return {}

    def declines_name(self, word: str, gender: str) -> bool:
        """Whether a word of a name takes the endings of the cases."""
        return False

    def name_article(self, name: str, link: str, is_person: bool) -> tuple[str, str]:
        """The article that is part of a name and fuses with a link, and the rest of the name."""
        return "", name

    def is_synthetic(self, degree: str, is_attribute: bool, has_form: bool) -> bool:
        """Whether an adjective shows its degree by its own form."""
        return has_form

    def pronominal(self, link: str, kind: str) -> str:
        """One word for a preposition and a thing's pronoun, whose `kind` is Dem, Int or Rel."""
        return ""

    def is_singular(self, count: str) -> bool:
        """Whether a number, as it is rounded, takes a singular."""
        return count.lstrip("-") == "1"

    def dative_plural(self, unit: str) -> str:
        return unit

    def ordinal_mark(self, number: int, spelt: str) -> str:
        """What follows an ordinal's digits, given the ordinal of the last two as it agrees."""
        return spelt[-2:]

    def ordinal_stem(self, spelt: str) -> str:
        """The lemma of an ordinal, if it is for the wording to decline."""
        return ""
