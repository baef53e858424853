"""A stated tree's nodes, from which each rule takes the dependents that it deals with."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse

from treesay.trees.features import parse_features
from treesay.trees.skeleton import Node

NOMINAL = ("NOUN", "PROPN", "X")


@dataclass(eq=False, slots=True)
class Stated:
    lemma: str
    upos: str
    feats: dict[str, str] = field(default_factory=dict)
    relation: str = "AM"
    hint: int = 0
    row: int | None = None
    dependents: list[Stated] = field(default_factory=list)

    @classmethod
    def of(cls, given: Sequence[Node], heads: Sequence[int], rows: Sequence[int]) -> Stated:
        """A skeleton's top, with each node's dependents in the order of their hints or ranks."""
        nodes: list[Stated] = []
        for (relation, hint, lemma, upos, _, cell, verbatim), head, row in zip(
            given, heads, rows, strict=True
        ):
            feats = dict(parse_features(cell), **{"Verbatim": "Yes"} if verbatim else {})
            nodes.append(cls(lemma, upos, feats, relation.upper(), hint, row, []))
            if head >= 0:
                nodes[head].dependents.append(nodes[-1])
        for node in nodes:
            node.dependents.sort(key=_rank)
        return nodes[0]

    def take(self, test: Callable[[Stated], object] = bool) -> list[Stated]:
        if taken := list(filter(test, self.dependents)):
            self.dependents = list(filterfalse(set(taken).__contains__, self.dependents))
        return taken

    def take_one(self, test: Callable[[Stated], object]) -> Stated | None:
        if first := next(filter(test, self.dependents), None):
            self.dependents.remove(first)
        return first

    def find(self, relation: str) -> Stated | None:
        for node in self.dependents:
            if node.relation == relation:
                return node
        return None

    def below(self, upos: str) -> list[Stated]:
        return [node for node in self.dependents if node.upos == upos]

    def walk(self, enter: Callable[[Stated], object] = bool) -> Iterator[Stated]:
        """This node and those below it, but for the phrases that are not to be entered."""
        yield self
        for node in filter(enter, self.dependents):
            yield from node.walk(enter)

    @property
    def link(self) -> str:
        """The outermost preposition or conjunction before it, in lower case."""
        link = next(filter(is_link, self.dependents), None)
        return link.lemma.lower() if link else ""

    @property
    def place(self) -> str:
        """First, Early or Last, if the user has said where it stands."""
        by_hint = "" if self.relation == "LIST" else "First" if self.hint < 0 else "Last"
        return self.feats.get("Place", by_hint if self.hint else "")

    @property
    def is_quoted(self) -> bool:
        return any(is_wrapper(node) and node.upos == "PUNCT" for node in self.dependents)

    @property
    def is_speech(self) -> bool:
        """Whether it is one or more sentences in quotation marks."""
        return (self.upos == "VERB" or "Paragraph" in self.feats) and self.is_quoted

    @property
    def is_verbatim(self) -> bool:
        return "Verbatim" in self.feats


def _rank(node: Stated) -> tuple[int, int]:
    rank = node.feats.get("Rank", "")
    return node.hint, int(rank) if rank.isdecimal() else 0


def is_link(node: Stated) -> bool:
    """Whether a node is a preposition or a subordinating conjunction."""
    return node.upos in ("ADP", "SCONJ")


def is_wrapper(node: Stated) -> bool:
    """Whether it stands around its head's phrase: a link, quotation marks or markup."""
    return is_link(node) or (node.upos in ("PUNCT", "SYM") and node.relation == "DEP")


def is_owner(node: Stated) -> bool:
    return "Poss" in node.feats


def is_count(node: Stated) -> bool:
    return node.upos == "NUM" and node.relation == "A1INV"
