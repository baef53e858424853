"""What a language knows beyond its treebank: the tables of its folder, as a model holds them."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from treesay.syntax import Syntax

FOLDERS = Path(__file__).parent / "languages"
# The language of the model that is loaded if none is named.
DEFAULT = "en"
_PERSONS = [{"Number": number, "Person": n} for number in ("Sing", "Plur") for n in "123"]


@dataclass(frozen=True)
class Letters:
    """Classes of letters, each by its name."""

    # For the first letter of a word, which a neighbour's form may depend on.
    onsets: dict[str, str] = field(default_factory=dict)
    # For the last letters of a lemma, which its forms may depend on.
    shapes: dict[str, str] = field(default_factory=dict)
    # A regular expression for words that begin otherwise than they are written.
    spelt: str = ""
    # For a language with several scripts, the name of a character set that holds each.
    scripts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Sounds:
    """How to read what no pronouncing dictionary lists."""

    vowel_letters: str = ""
    vowel_numbers: str = ""
    acronyms: list[str] = field(default_factory=list)
    initialisms: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Variant:
    """A word with two forms, between which a neighbour decides."""

    lemmas: list[str]
    upos: str
    form: str
    otherwise: str
    before_vowel: bool = False
    after_ending: str = ""
    after_features: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Contraction:
    """A word that may shrink and join the one before it. A host that changes is `full:short`."""

    full: str
    clitic: str
    hosts: str
    final: bool = False
    # If set, the word must contract where the subject follows it, and has these hosts too.
    inverted: str | None = None

    def host_forms(self, inverted: bool = False) -> dict[str, str]:
        """Each host in full, and as it is written before the clitic."""
        items = self.hosts.split() + ((self.inverted or "").split() if inverted else [])
        return {full: short or full for full, _, short in (item.partition(":") for item in items)}


@dataclass(frozen=True)
class Liaison:
    """Forms that words take ahead of their heads, if the next word starts as `before` says."""

    upos: list[str]
    # A regular expression.
    before: str
    forms: dict[str, str]
    # Not if the word has this feature.
    unless: str = ""


@dataclass(frozen=True)
class Periphrasis:
    """A feature that one of `words` expresses where the lemma has no form for it."""

    feature: str
    upos: list[str]
    words: list[str]
    advice: str


class Language:
    """Every table is optional."""

    def __init__(self, tables: dict[str, Any]) -> None:
        # The language's name in English, or nothing if it has no folder.
        self.name: str = tables.get("name", "")
        self.letters = Letters(**tables.get("letters", {}))
        self.sounds = Sounds(**tables.get("sounds", {}))
        self.variants = [Variant(**entry) for entry in tables.get("variants", ())]
        self.contractions = [Contraction(**entry) for entry in tables.get("contractions", ())]
        self._clitics = {entry.clitic for entry in self.contractions}
        hosts = (pair for entry in self.contractions for pair in entry.host_forms().items())
        self._short_hosts = {short for full, short in hosts if short != full}
        self.syntax = Syntax(tables["syntax"]) if "syntax" in tables else None
        # The syntax tables, if they are enough to build sentences by.
        self.rules = self.syntax if self.syntax and self.syntax.builds else None
        self.liaisons = [Liaison(**entry) for entry in tables.get("liaisons", ())]
        self.periphrases = [Periphrasis(**entry) for entry in tables.get("periphrases", ())]
        agreement, order = tables.get("agreement", {}), tables.get("order", {})
        self.singular_conjunctions = frozenset(agreement.get("singular_conjunctions", ()))
        self.singular_numerals = frozenset(agreement.get("singular_numerals", ()))
        persons = zip(agreement.get("subjects", ()), _PERSONS, strict=False)
        self.subjects = {word: own for words, own in persons for word in words.split()}
        self.numerals_first = bool(order.get("numerals_first"))
        self.subjects_first = bool(order.get("subjects_first"))
        self.verb_second = bool(order.get("verb_second"))
        self.verb_last = frozenset(order.get("verb_last", "").split())
        self.question_words = frozenset(order.get("question_words", ()))
        classes = enumerate(order.get("adjectives", ()))
        self.adjectives: dict[str, int] = {w: n for n, words in classes for w in words.split()}
        # What else decides between a word's forms, as features that the training learns fast.
        self.form_rules: list[str] = tables.get("form_rules", [])
        # Where a verb takes an accent before one pronoun, and where else before two.
        self.stresses: list[str] = tables.get("stresses", [])
        # Pairs of words that make one token, which a small treebank may not show.
        self.fusions: dict[str, str] = tables.get("fusions", {})
        # The opening and closing double quotes, and then the single ones.
        self.quotes: str = tables.get("quotes", "“”‘’")

    def is_clitic(self, form: str) -> bool:
        """Whether a folded form is the second half of a contraction."""
        return form.replace("’", "'") in self._clitics

    def is_short(self, form: str) -> bool:
        """Whether it is either half of one, and no word by itself."""
        return form in self._short_hosts or self.is_clitic(form)


def folder_of(language: str) -> Path | None:
    """The folder of a language, named by its code or its name."""
    folders = {path.parent.name: path.parent for path in FOLDERS.glob("*/tables.toml")}
    named = (f for f in folders.values() if read_tables(f)["name"].lower() == language.lower())
    return folders.get(language.lower()) or next(named, None)


def language_of(held: dict[str, Any]) -> Language:
    """A model's language: the package's tables for the one that it names, over those it `held`.

    The classes of letters stay the model's, since its weights were learnt for them.
    """
    folder = folder_of(held["name"]) if held.get("name") else None
    tables = held | (read_tables(folder) if folder else {})
    entries = [*held.get("contractions", ()), *tables.get("contractions", ())]
    contractions = list({entry["full"]: entry for entry in entries}.values())
    return Language(tables | {"letters": held.get("letters", {}), "contractions": contractions})


@cache
def read_tables(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "tables.toml").read_text(encoding="utf-8"))
