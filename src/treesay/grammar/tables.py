"""A language's function words and word classes: its `grammar.toml`, as docs/grammar.md has it."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

Words = frozenset[str]


@dataclass(frozen=True)
class Tables:
    """In the file, a set of words is a string with spaces, and _ is a space within a word."""

    # Verbs. Of several auxiliaries the first is the one that is added.
    copulas: tuple[str, ...] = ()
    perfect: tuple[str, ...] = ()
    progressive: tuple[str, ...] = ()
    passive: tuple[str, ...] = ()
    future: tuple[str, ...] = ()
    modals: tuple[str, ...] = ()
    # The modals that UD hangs on their verb. The others are verbs with a complement.
    auxiliary_modals: Words = frozenset()
    # For a modal that lacks a tense, what says it: {"can": {"Past": "could"}}.
    modal_tenses: dict[str, dict[str, str]] = field(default_factory=dict)
    # The modals for the deep track's Mood=Pot and Mood=Nec.
    moods: dict[str, str] = field(default_factory=dict)
    infinitive_markers: tuple[str, ...] = ()
    # The verbs whose perfect is made with the copula.
    unaccusatives: Words = frozenset()
    # The verbs that need no auxiliary for the future, though they are imperfective.
    own_future: Words = frozenset()
    # The verbs whose "it" stands for nothing.
    impersonal_verbs: Words = frozenset()
    no_passive: Words = frozenset()
    # Verbs whose reflexive pronoun is no direct object, so that a participle does not agree.
    dative_reflexives: Words = frozenset()
    # Matches a reflexive verb as a user writes it. Its groups make up the verb.
    reflexive_verb: str = "(?!)"
    particles: Words = frozenset()
    agent: str = ""
    recipient: str = ""

    # Negation: the words for "not", others that negate by themselves, and what cannot do without.
    negation: tuple[str, ...] = ()
    negatives: Words = frozenset()
    polarity_items: dict[str, str] = field(default_factory=dict)
    # Adverbs that stand beside the finite verb, and those of them that precede the negation.
    early_adverbs: Words = frozenset()
    before_negation: Words = frozenset()
    question_words: Words = frozenset()
    # The conjunctions after which a verb agrees with the nearest subject.
    disjunctions: Words = frozenset()

    # The first row names the columns.
    pronouns: tuple[str, ...] = ()
    clitics: tuple[str, ...] = ()
    relatives: Words = frozenset()
    # Subjects that name nobody, that point at the predicate, and that have no other number.
    impersonals: Words = frozenset()
    presentatives: Words = frozenset()
    one_number: Words = frozenset()
    # The cases that each preposition takes, the usual one first.
    prepositions: dict[str, str] = field(default_factory=dict)
    half_prepositions: Words = frozenset()

    indefinite: tuple[str, ...] = ()
    negative_article: str = ""
    invariable: Words = frozenset()
    # Words that give way to another in the plural, and those that fit one number only.
    plural_for: dict[str, str] = field(default_factory=dict)
    singular_for: dict[str, str] = field(default_factory=dict)
    only_singular: Words = frozenset()
    only_plural: Words = frozenset()
    singular_numerals: Words = frozenset({"1"})
    # The numerals for two to four, which count otherwise than the higher ones.
    paucal_numerals: Words = frozenset()
    plural_nouns: Words = frozenset()
    # Nouns that take no indefinite article, and those that have no plural.
    mass_nouns: Words = frozenset()
    no_plural: Words = frozenset()


def _split(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split()]


def read_grammar(path: Path) -> Tables:
    given: dict[str, Any] = tomllib.loads(path.read_text(encoding="utf-8"))
    for key in fields(Tables):
        if key.name in given and isinstance(key.default, frozenset | tuple):
            value = given[key.name]
            given[key.name] = type(key.default)(_split(value) if isinstance(value, str) else value)
    cases = given.get("prepositions", {}).items()
    given["prepositions"] = {word: case for case, words in cases for word in words.split()}
    return Tables(**given)
