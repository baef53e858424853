"""What a language knows beyond its treebank: the tables of its folder, as a model holds them."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import product
from pathlib import Path
from typing import Any
from unicodedata import normalize

FOLDERS = Path(__file__).parent / "languages"
# The language of the model that is loaded if none is named.
DEFAULT = "en"
# Regular expressions, each with its replacement. All are applied, in turn.
Rewrites = Sequence[Sequence[str]]


_compiled = lru_cache(maxsize=2048)(re.compile)


def rewritten(text: str, rules: Rewrites) -> str:
    for pattern, replacement in rules:
        if (compiled := _compiled(pattern)).search(text):
            text = compiled.sub(replacement, text)
    return text


def _decomposed(rules: Rewrites) -> Rewrites:
    return [[normalize("NFD", text) for text in rule] for rule in rules]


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
    # Not if the word has this feature; only if it has that; only if its relation starts so.
    unless: str = "-"
    only: str = ""
    role: str = ""
    # The UPOS that the next word must have.
    next: str = ""


@dataclass(frozen=True)
class FusionRule:
    """Two words that make one token. `upos` and `words` match both, with a space between."""

    upos: str
    words: str
    token: Rewrites


@dataclass(frozen=True)
class Enclitics:
    """Pronouns that are written onto the verb before them. Rules see the words with spaces."""

    pronouns: str
    # Found in the pronoun's relation and an auxiliary's features, if that takes its verb's.
    auxiliaries: str
    # Found in the features of a verb whose pronouns must follow it, unless it is negated.
    hosts: str = "(?!)"
    words: Rewrites = ()
    token: Rewrites = ()
    fuse: bool = True


@dataclass(frozen=True)
class Affix:
    """A form with a feature is made by rule, from the one with another `instead` or with none."""

    upos: list[str]
    feature: str
    rules: Rewrites
    instead: str = ""
    # Not if the word has this feature, nor if its lemma matches that and no such word exists.
    unless: str = "-"
    already: str = "(?!)"
    from_lemma: bool = False


@dataclass(frozen=True)
class Implication:
    """Features that a word's place in the tree gives it. Most of its keys are patterns."""

    upos: list[str]
    gives: str
    features: str = ""
    replaces: bool = False
    lemma: str = ".*"
    role: str = ""
    # Its head, as "relation UPOS lemma".
    head: str = ""
    # Some dependent of the word, of its head and of its head's head, as "relation lemma".
    below: str = ""
    beside: str = ""
    above: str = ""

    @cached_property
    def lemmas(self) -> re.Pattern[str]:
        return re.compile(self.lemma)

    def concerns(self, upos: str, xpos: str, feats: str) -> bool:
        """Whether a word could gain by the rule. Its XPOS is searched after its features."""
        if upos not in self.upos or not re.search(self.features, f"{feats} {xpos}"):
            return False
        names = (item.partition("=")[0] + "=" for item in self.gives.split("|"))
        return self.replaces or any(name not in feats for name in names)


@dataclass(frozen=True)
class Periphrasis:
    """A feature that one of `words` expresses where the lemma has no form for it."""

    feature: str
    upos: list[str]
    words: list[str]
    advice: str


@dataclass(frozen=True)
class OrderTable:
    """Which orders are never right."""

    numerals_first: bool = False
    # A number that does not count follows its noun: "le paragraphe 2".
    labels_last: bool = False
    clitics_on_verb: bool = False
    subjects_first: bool = False
    verb_second: bool = False
    # Subjects may follow the verb, but a statement about a named one had better open with it.
    names_first: bool = False
    # A noun's clause, an apposition or a conjunct may leave its head, but only to come later.
    sequels_last: bool = False
    # A dash stands for the copula: "Москва — столица".
    copula_dash: bool = False
    # The conjunctions after which the verbs close their clause, and whether the finite one is last.
    verb_last: frozenset[str] = frozenset()
    finite_verb_last: bool = False
    before_noun: frozenset[str] = frozenset()
    # Adjectives stand in the order of these classes.
    adjectives: list[str] = field(default_factory=list)
    # Such as "dmy". A month is known by its name, or each part by the unit after its number.
    dates: list[str] = field(default_factory=list)
    months: frozenset[str] = frozenset()
    date_units: dict[str, str] = field(default_factory=dict)

    @cached_property
    def adjective_classes(self) -> dict[str, int]:
        return {word: n for n, words in enumerate(self.adjectives) for word in words.split()}


_WORD_SETS = ("verb_last", "before_noun", "months")


class Language:
    """Every table is optional."""

    def __init__(self, tables: dict[str, Any], folder: Path | None = None) -> None:
        self.folder = folder
        # The language's name in English, or nothing if it has no folder.
        self.name: str = tables.get("name", "")
        self.letters = Letters(**tables.get("letters", {}))
        self.sounds = Sounds(**tables.get("sounds", {}))
        self.variants = [Variant(**entry) for entry in tables.get("variants", ())]
        self.contractions = [Contraction(**entry) for entry in tables.get("contractions", ())]
        self._clitics = {entry.clitic for entry in self.contractions}
        hosts = (pair for entry in self.contractions for pair in entry.host_forms().items())
        self._short_hosts = {short: full for full, short in hosts if short != full}
        self.liaisons = [Liaison(**entry) for entry in tables.get("liaisons", ())]
        self.periphrases = [Periphrasis(**entry) for entry in tables.get("periphrases", ())]
        order = tables.get("order", {})
        words = {key: frozenset(order.get(key, "").split()) for key in _WORD_SETS}
        self.order = OrderTable(**order | words)
        # What else decides between a word's forms, as features that the training learns fast.
        self.form_rules: list[str] = tables.get("form_rules", [])
        self.implications = [Implication(**entry) for entry in tables.get("implications", ())]
        self.affixes = [
            Affix(**entry | {"rules": _decomposed(entry["rules"])})
            for entry in tables.get("affixes", ())
        ]
        # What happens where the morphemes of a lemma meet, before anything that was learnt.
        self.sandhi = _decomposed(tables.get("sandhi", ()))
        # Each possessive with its owner's features, for treebanks that give them all one lemma.
        self.possessives: dict[str, str] = tables.get("possessives", {})
        # Lemmas are roots, and no feature says which of its derivations a word is.
        self.root_lemmas: bool = tables.get("root_lemmas", False)
        self.declines_names: bool = tables.get("declines_names", not self.name)
        # Matches a lemma that shows a degree already: "weiter", "sist".
        self.graded = re.compile(tables.get("graded", "(?!)"))
        # From an old spelling that lemmatisers still write to the one that the dictionary has.
        self.respellings: Rewrites = tables.get("respellings", ())
        # What an underscore between the words of a lemma is written as.
        self.underscore: str = tables.get("underscore", "_")
        # What may stand between the parts of a compound, which a lemma gives as "paard_sport".
        self.compound_links: list[str] = tables.get("compound_links", [])
        self.bare_verb_before = frozenset(tables.get("bare_verb_before", "").split())
        # Matches an adjective's lemma and its noun's, where the two are a place's name.
        self.place_names: str = tables.get("place_names", "")
        # Words that its treebanks call names, and that have no capital.
        self.small_names = frozenset(tables.get("small_names", "").split())
        # A verb's lemma may hold a particle that the tree has as a word too.
        self.separable: bool = tables.get("separable", False)
        # It does not inflect, so a lemma that is a part of its word's form has lost the rest.
        self.cut_lemmas: bool = tables.get("cut_lemmas", False)
        # Some of its treebanks write every lemma in capitals.
        self.capital_lemmas: bool = tables.get("capital_lemmas", False)
        self.enclitics = Enclitics(**tables["enclitics"]) if "enclitics" in tables else None
        self.fusions = [FusionRule(**entry) for entry in tables.get("fusions", ())]
        self.fusing_classes = {
            c for f in self.fusions for c in re.findall("[A-Z]+", f.upos.split()[0])
        }
        self._full_forms: dict[tuple[str, str], list[str]] = {}
        for rule in self.liaisons:
            for (full, short), upos in product(rule.forms.items(), rule.upos):
                self._full_forms.setdefault((short, upos), []).append(full)
        # The marks that a no-break space sets off from their words, as French has it.
        self.spaced_marks = frozenset(tables.get("spaced_marks", ""))
        # Pairs of words that a built sentence writes as one.
        self.closed_up = frozenset(tables.get("closed_up", ()))
        self.currency_first: bool = tables.get("currency_first", not self.name)
        # The opening and closing double quotes, and then the single ones.
        self.quotes: str = tables.get("quotes", "“”‘’")

    def full_forms(self, form: str, upos: str) -> list[str]:
        """What a folded form may be short for, or a neighbour's sound may have made it of."""
        if form in self._short_hosts:
            return [self._short_hosts[form]]
        return self._full_forms.get((form.replace("’", "'"), upos), [])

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
    tables = read_tables(folder) if folder else {"name": held.get("name", "")}
    entries = [*held.get("contractions", ()), *tables.get("contractions", ())]
    contractions = list({entry["full"]: entry for entry in entries}.values())
    learnt = {"letters": held.get("letters", {}), "contractions": contractions}
    return Language(tables | learnt, folder)


@cache
def read_tables(folder: Path) -> dict[str, Any]:
    return tomllib.loads((folder / "tables.toml").read_text(encoding="utf-8"))
