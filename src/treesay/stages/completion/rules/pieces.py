"""What the rules read, and what they put together."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from treesay.language import Language
from treesay.morphology.lemmas import Morphology
from treesay.syntax import Concord, Syntax
from treesay.trees.features import parse_features
from treesay.trees.skeleton import Skeleton


@dataclass(eq=False)
class Stated:
    """A node of the deep tree. A rule takes the dependents that it deals with."""

    lemma: str
    upos: str
    feats: dict[str, str]
    relation: str
    hint: int = 0
    row: int | None = None
    dependents: list[Stated] = field(default_factory=list)

    @classmethod
    def of(cls, skeleton: Skeleton) -> Stated:
        """A tree's top, with each node's dependents in the order of their hints or ranks."""
        nodes = [
            cls(n.lemma, n.upos, dict(parse_features(n.feats)), n.relation.upper(), n.hint, row)
            for n, row in zip(skeleton.nodes, skeleton.rows, strict=True)
        ]
        for node, given, below in zip(nodes, skeleton.nodes, skeleton.dependents, strict=True):
            node.feats |= {"Verbatim": "Yes"} if given.verbatim else {}
            node.dependents = sorted((nodes[n] for n in below), key=_rank)
        return nodes[0]

    def take(self, test: Callable[[Stated], object] = bool) -> list[Stated]:
        taken = [node for node in self.dependents if test(node)]
        self.dependents = [node for node in self.dependents if node not in taken]
        return taken

    def take_one(self, test: Callable[[Stated], object]) -> Stated | None:
        first = next(filter(test, self.dependents), None)
        self.take(lambda node: node is first)
        return first

    def piece(self, feats: dict[str, str], lemma: str = "", form: str = "") -> Piece:
        verbatim = "Verbatim" in self.feats
        return Piece(lemma or self.lemma, self.upos, feats, form, self.row, verbatim)

    @property
    def has_link(self) -> bool:
        return any(map(is_link, self.dependents))


def _rank(node: Stated) -> tuple[int, int]:
    rank = node.feats.get("Rank", "")
    return node.hint, int(rank) if rank.isdecimal() else 0


def is_link(node: Stated) -> bool:
    """Whether a node is a preposition or a subordinating conjunction."""
    return node.upos in ("ADP", "SCONJ")


@dataclass(eq=False)
class Piece:
    """A word of the shallow tree. Without a `form`, the wording inflects it."""

    lemma: str
    upos: str
    feats: dict[str, str] = field(default_factory=dict)
    form: str = ""
    row: int | None = None
    verbatim: bool = False
    head: Piece | None = None
    relation: str = "root"
    # No space comes before it.
    is_enclitic: bool = False


@dataclass
class Phrase:
    top: Piece
    pieces: list[Piece]
    concord: Concord = field(default_factory=Concord)
    # It has a question word or a relative pronoun, and so opens its clause.
    asks: bool = False
    is_pronoun: bool = False
    is_clitic: bool = False
    is_person: bool = False
    # What follows the noun that this modifies: "a bigger box than that".
    tail: list[Piece] = field(default_factory=list)

    def under(self, head: Piece, relation: str) -> list[Piece]:
        self.top.head, self.top.relation = head, relation
        return self.pieces


def fixed(text: str, upos: str, row: int | None = None) -> Phrase:
    """Words that are spoken as they stand, the later ones below the first."""
    top, *others = [Piece(word, upos, form=word) for word in text.split()]
    top.row = row
    for piece in others:
        piece.head, piece.relation = top, "fixed"
    return Phrase(top, [top, *others])


def added(text: str, upos: str, head: Piece, relation: str) -> list[Piece]:
    """Function words below a head; none if the language has none here."""
    return fixed(text, upos).under(head, relation) if text else []


class Use(NamedTuple):
    """Where a phrase stands."""

    # A column of the pronouns' table, or "top", "attribute", "predicate", "modifier", "relative".
    role: str
    # The noun that it modifies, or else its clause's subject.
    controller: Phrase | None = None
    # The preposition or conjunction before it.
    link: str = ""
    in_list: bool = False
    # The noun that a relative pronoun here stands for.
    antecedent: Phrase | None = None

    @property
    def concord(self) -> Concord:
        return self.controller.concord if self.controller else Concord()


class Rulebook(NamedTuple):
    """What every rule has at hand."""

    language: Language
    syntax: Syntax
    lexis: Morphology
    contracted: bool
    # Phrases hold one another, so each kind reaches the others through this.
    say: Callable[[Rulebook, Stated, Use], Phrase]

    def phrase(self, node: Stated, use: Use) -> Phrase:
        return self.say(self, node, use)

    def others(self, node: Stated, head: Piece, relation: str, use: Use) -> list[Piece]:
        """The dependents that no rule has taken. None is ever lost."""
        return [p for other in node.take() for p in self.phrase(other, use).under(head, relation)]

    def linked(
        self, link: str, phrase: Phrase, upos: str = "ADP", row: int | None = None
    ) -> Phrase:
        """A phrase with a preposition or a conjunction before it."""
        if not link:
            return phrase
        said = " ".join([link, *(piece.form for piece in phrase.pieces)])
        if word := self.syntax.joined.get(said):
            phrase.top.form, phrase.pieces = word, [phrase.top]
        else:
            relation = "case" if upos == "ADP" else "mark"
            phrase.pieces = fixed(link, upos, row).under(phrase.top, relation) + phrase.pieces
        phrase.is_clitic = False
        return phrase
