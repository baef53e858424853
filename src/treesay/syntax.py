"""The tables by which what a user states becomes function words. docs/languages.md has each key.

A *paradigm* is a word's forms, split by |: one for all, or singular and plural, or the masculine
and feminine singular and then the two plurals. A list of words is a string with spaces.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Concord(NamedTuple):
    """What other words agree with."""

    gender: str = "Masc"
    number: str = "Sing"
    person: str = "3"

    def form_of(self, paradigm: str) -> str:
        forms, plural = paradigm.split("|"), self.number == "Plur"
        return forms[2 * plural + (self.gender == "Fem")] if len(forms) == 4 else forms[-plural]


def has(words: str, word: str) -> bool:
    """Whether a list of words has this one."""
    return word.lower() in words.split()


@dataclass(frozen=True)
class Auxiliary:
    """A verb and any words after it, and the features of the verb that it governs."""

    lemma: str = ""
    next: str = ""


@dataclass(frozen=True)
class Verbs:
    copulas: str = ""
    perfect: Auxiliary = Auxiliary()
    progressive: Auxiliary = Auxiliary()
    passive: Auxiliary = Auxiliary()
    # The auxiliary of the perfect for some verbs, and for all reflexive ones.
    other_perfect: str = ""
    other_perfect_verbs: str = ""
    # A participle agrees with an object that stands before it.
    object_agreement: bool = False
    future: str = ""
    # A verb that has this feature needs no auxiliary for the future.
    synthetic_future: str = ""
    # The past shows gender in place of person.
    gendered_past: bool = False
    # All verbs but the finite one stand late in the clause, where the engine puts them.
    final_verbs: bool = False
    support: str = ""
    compound_past: bool = False
    imperfect: bool = False
    imperative: str = "Mood=Imp|VerbForm=Fin"
    prohibitive: str = ""
    # Modals that do not inflect, each with what takes its place in a tense.
    modals: dict[str, dict[str, str]] = field(default_factory=dict)
    moods: dict[str, str] = field(default_factory=dict)
    # How a reflexive verb's lemma is written, as a regular expression whose group is the verb.
    reflexive: str = "(?!)"
    particles: str = ""
    double_object: str = ""


@dataclass(frozen=True)
class Clauses:
    # The negation's words before and after the finite verb, and words that need the first alone.
    negation: tuple[str, str] = ("", "")
    negation_upos: str = "ADV"
    negatives: str = ""
    # What goes before the subject of a question: "auxiliary", "verbs" or nothing.
    inversion: str = ""
    question_marker: str = ""
    opening_marks: dict[str, str] = field(default_factory=dict)
    agent: str = ""
    recipient: str = ""
    personal_object: str = ""
    statement_link: str = ""
    question_link: str = ""
    infinitive_link: str = ""
    # The form of a verb without a subject after any other link.
    after_link: str = "VerbForm=Inf"
    subjunctive_links: list[str] = field(default_factory=list)
    early_adverbs: str = ""
    # For "there is": verb, subject, clitic, present.
    existence: dict[str, str] = field(default_factory=dict)
    clitics: str = ""
    # What joins a clitic to an imperative, and whether infinitives are followed likewise.
    enclitic: str = ""
    enclitic_infinitives: bool = False


@dataclass(frozen=True)
class Nouns:
    genders: bool = False
    genderless_plural: bool = False
    head_first: bool = False
    # Paradigms, the definite article's and the indefinite's first. Another name may follow a /.
    determiners: list[str] = field(default_factory=list)
    asking_determiners: str = ""
    # Determiners that give way to another in the plural, and those that have no singular.
    plural_for: dict[str, str] = field(default_factory=dict)
    only_plural: str = ""
    # Pronouns that have no other number.
    one_number: str = ""
    # A name has no plural form.
    fixed_names: bool = False
    # Words that start a longer preposition, and are none alone.
    half_prepositions: str = ""
    genitive: str = ""
    of: str = ""
    of_pronoun: str = ""
    persons: str = ""
    plural: str = ""
    stressed_in_lists: bool = False


@dataclass(frozen=True)
class Adjectives:
    # Those that stand before their noun, if not all do, and their short forms there.
    first: str | None = None
    short: dict[str, str] = field(default_factory=dict)
    more: str = ""
    most: str = ""
    than: str = ""
    # The lemmas of comparatives that are words of their own.
    irregular: dict[str, str] = field(default_factory=dict)
    repeated_article: bool = False


class Pronoun(NamedTuple):
    concord: Concord
    # Paradigms, by use.
    forms: dict[str, str]


_USES = ("subject", "object", "dative", "oblique", "reflexive", "owner", "owned")


class Syntax:
    def __init__(self, tables: Mapping[str, Any]) -> None:
        verbs = dict(tables.get("verbs", {}))
        for name in {"perfect", "progressive", "passive"} & verbs.keys():
            verbs[name] = Auxiliary(**verbs[name])
        self.verbs, self.clauses = Verbs(**verbs), Clauses(**tables.get("clauses", {}))
        self.nouns = Nouns(**tables.get("nouns", {}))
        self.adjectives = Adjectives(**tables.get("adjectives", {}))
        # The language's word for each that the builder names in English, perhaps by use.
        self.words: dict[str, str] = tables.get("words", {})
        # A preposition and a pronoun that are written as one word.
        self.joined: dict[str, str] = tables.get("joined", {})
        # The tables are enough to build sentences, and not only to change them.
        self.builds: bool = tables.get("builds", True)
        self.pronouns = [
            Pronoun(Concord(*cells[:3]), dict(zip(_USES, cells[3:], strict=True)))
            for cells in map(str.split, tables.get("pronouns", ()))
        ]

    def word(self, name: str, use: str = "") -> str:
        return self.words.get(f"{name} {use}", self.words.get(name, name))

    def determiner(self, word: str) -> str:
        """The paradigm that has a form. A determiner in none is invariable."""
        found = (p for p in self.nouns.determiners if word.lower() in re.split("[|/]", p))
        return next(found, word).partition("/")[0]

    def is_plural(self, word: str) -> bool:
        """Whether a determiner or a pronoun is plural by its very form: *these*, *several*."""
        forms = self.determiner(word).split("|")
        if len(forms) == 1:
            return has(self.nouns.only_plural, word)
        return word.lower() in set(forms[len(forms) // 2 :]) - set(forms[: len(forms) // 2])

    def article(self, definite: str) -> str:
        """The paradigm of the article for a value of `Definite`."""
        return self.nouns.determiners[definite != "Def"].partition("/")[0]

    def pronoun(self, word: str) -> Pronoun | None:
        """The personal pronoun that has a form, as a subject if any has."""
        found = (
            pronoun
            for use in _USES
            for pronoun in self.pronouns
            if word.lower() in pronoun.forms[use].lower().split("|")
        )
        return next(found, None)

    def pronoun_for(self, concord: Concord) -> Pronoun:
        """The nearest personal pronoun: by person first, then number, then gender."""
        return max(self.pronouns, key=lambda p: [*map(str.__eq__, p.concord, concord)][::-1])
