"""A clause as the grammar holds it: what its verbs state, and its phrases in named fields."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from treesay.errors import TreeError
from treesay.grammar.arcs import Concord, Word

MAIN = "main"
# The relations of what is a clause itself, or may be one.
CLAUSAL = ("advcl", "ccomp", "csubj", "conj", "parataxis", "acl")


class NoEffectError(TreeError):
    """What was asked for is so already, or the word has no other form."""


class Verbal(NamedTuple):
    """What a clause's verbs state."""

    # Pres, Past or Fut. Imp and Pret name one past of a language that has several.
    tense: str = "Pres"
    # Ind, Cnd, Sub or Imp.
    mood: str = "Ind"
    perfect: bool = False
    progressive: bool = False
    passive: bool = False
    modal: str = ""
    negated: bool = False
    question: bool = False
    # Inf, Ger or Part, if the first verb is not finite.
    form: str = ""

    def is_indicative(self, tense: str) -> bool:
        return (self.tense, self.mood, self.form) == (tense, "Ind", "")


class Link(NamedTuple):
    """A word of the chain of verbs, such as each of *will be able to go*."""

    # What it is there for: MAIN, "future", "modal", "perfect", "passive"...
    layer: str
    lemma: str
    feats: dict[str, str]
    upos: str = "AUX"
    # Its place in an auxiliary of several words.
    place: int = 0

    @property
    def key(self) -> tuple[str, int]:
        return self.layer, self.place

    def having(self, features: dict[str, str]) -> Link:
        return self._replace(feats=self.feats | features)


@dataclass(eq=False)
class Part:
    """A phrase of a clause, with its words in order."""

    top: Word
    words: list[Word]
    # Its top's universal relation, or "predicate", "negation", "particle", or "other" for words
    # that only stand among the clause's own.
    role: str = ""
    # It is to open its clause; it has a question word or a relative pronoun, and so must.
    first: bool = False
    asks: bool = False
    # It is to stand beside the finite verb; it is to follow all else.
    early: bool = False
    last: bool = False

    def __post_init__(self) -> None:
        self.role = self.role or self.top.relation.partition(":")[0]

    @classmethod
    def of(cls, word: Word, role: str = "") -> Part:
        return cls(word, [word], role)

    def below(self, relation: str) -> list[Word]:
        """The top's own dependents of a universal relation."""
        return [
            word
            for word in self.words
            if word.head is self.top and word.relation.partition(":")[0] == relation
        ]

    @property
    def is_subject(self) -> bool:
        return self.role in ("nsubj", "csubj")


@dataclass(eq=False)
class Clause:
    """Spoken as: `before`, the finite verb, `middle`, the other verbs, `rest`."""

    # The lexical verb, or the copula.
    verb: Word
    verbal: Verbal
    is_main: bool = True
    before: list[Part] = field(default_factory=list)
    middle: list[Part] = field(default_factory=list)
    rest: list[Part] = field(default_factory=list)
    # What stands just before one of the later verbs, by that link's key.
    ahead: dict[tuple[str, int], list[Part]] = field(default_factory=dict)
    # The pronouns that lean on the first verb, and on the infinitive after a modal.
    clitics: list[Part] = field(default_factory=list)
    low_clitics: list[Part] = field(default_factory=list)
    # The first verb's follow it.
    enclitic: bool = False
    # What the finite verb agrees with.
    concord: Concord = field(default_factory=Concord)
    # It says that there is something.
    existential: bool = False
    # The word before an infinitive: "to", "zu".
    marker: Word | None = None

    # As it was read: what it stated and by which links, and the word for each.
    stated: Verbal | None = None
    links: dict[tuple[str, int], Link] = field(default_factory=dict)
    verbs: dict[tuple[str, int], Word] = field(default_factory=dict)
    verbs_read: int = 0
    # Its copula was unspoken, and is among those only so that it can be said.
    unspoken: bool = False
    # The word that the clause hangs on its head by, and all that phrases hang on.
    heads: list[Word] = field(default_factory=list)
    # The perfect is that of the verb, "may have gone", and not of the modal, "has had to go".
    inner_perfect: bool = False

    @property
    def first_verb(self) -> Word:
        return next(iter(self.verbs.values()), self.verb)

    def auxiliary(self, layer: str) -> Word | None:
        return self.verbs.get((layer, 0))

    def fields(self) -> list[list[Part]]:
        clitics = [self.clitics, self.low_clitics]
        return [self.before, self.middle, *self.ahead.values(), self.rest, *clitics]

    def parts(self, *roles: str) -> Iterator[Part]:
        return (part for own in self.fields() for part in own if not roles or part.role in roles)

    def part(self, *roles: str) -> Part | None:
        return next(self.parts(*roles), None)

    def field_of(self, part: Part) -> list[Part]:
        return next(own for own in self.fields() if part in own)

    def take(self, part: Part) -> Part:
        self.field_of(part).remove(part)
        return part

    def replace(self, old: Part, new: Part) -> None:
        own = self.field_of(old)
        own[own.index(old)] = new


def leading(parts: list[Part], test: Callable[[Part], object]) -> int:
    """How many parts at the start pass a test."""
    return next((n for n, part in enumerate(parts) if not test(part)), len(parts))


def trailing(parts: list[Part], test: Callable[[Part], object]) -> int:
    """Where the parts at the end that pass a test begin."""
    return len(parts) - leading(parts[::-1], test)


def words_of(parts: list[Part]) -> list[Word]:
    return [word for part in parts for word in part.words]
