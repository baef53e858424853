"""A stated tree's nodes, from which each rule takes the dependents that it deals with."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from treesay.trees.features import parse_features
from treesay.trees.skeleton import Node

NOMINAL = ("NOUN", "PROPN", "X")


@dataclass(eq=False)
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
        nodes = [
            cls(n.lemma, n.upos, dict(parse_features(n.feats)), n.relation.upper(), n.hint, row)
            for n, row in zip(given, rows, strict=True)
        ]
        for node, own in zip(nodes, given, strict=True):
            node.feats |= {"Verbatim": "Yes"} if own.verbatim else {}
        for node, head in sorted(zip(nodes[1:], heads[1:], strict=True), key=lambda p: _rank(p[0])):
            nodes[head].dependents.append(node)
        return nodes[0]

    def take(self, test: Callable[[Stated], object] = bool) -> list[Stated]:
        taken = [node for node in self.dependents if test(node)]
        if taken:
            self.dependents = [node for node in self.dependents if not test(node)]
        return taken

    def take_one(self, test: Callable[[Stated], object]) -> Stated | None:
        if first := next(filter(test, self.dependents), None):
            self.dependents.remove(first)
        return first

    def find(self, relation: str) -> Stated | None:
        return next((node for node in self.dependents if node.relation == relation), None)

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
        return next((node.lemma.lower() for node in self.dependents if is_link(node)), "")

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
        return self.is_quoted and (self.upos == "VERB" or "Paragraph" in self.feats)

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
