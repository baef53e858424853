"""What the grammar has learnt, in readable form: patterns and the orders seen for each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.stages.derivation import Rule
from treesay.stages.ordering.grammar.trie import SPOKEN, level_starts, load_trie
from treesay.trees.skeleton import Node, Skeleton


class Symbol(NamedTuple):
    """A member of a pattern. An empty field matches anything, and the head has no relation."""

    relation: str = ""
    upos: str = ""
    lemma: str = ""

    def __str__(self) -> str:
        word = f'"{self.lemma}"/{self.upos}' if self.lemma else self.upos or "*"
        return f"{self.relation}:{word}" if self.relation else f"[{word}]"


class Pattern(NamedTuple):
    """A head with some of its dependents: the orders seen, commonest first, with their counts."""

    orders: list[tuple[tuple[Symbol, ...], int]]

    @property
    def total(self) -> int:
        return sum(count for _, count in self.orders)


class Match(NamedTuple):
    """A pattern that fits some nodes of a tree, with its symbols as numbers."""

    symbols: dict[int, int]
    orders: dict[tuple[int, ...], int]

    def support(self, order: Iterable[int]) -> int:
        """How often the pattern was seen as it stands in this order of nodes."""
        spoken = tuple([self.symbols[node] for node in order if node in self.symbols])
        return self.orders.get(spoken, 0)


# A symbol's name is its fields joined by tabs. This one is the head of the back-off patterns, and
# the last of their dependents.
ANY = "\t\t"
# What an edge that was never seen falls back on, in turn; and its stand-in for a relation.
BACKOFFS = ("", "relation", "tag", "any", "unseen")
ANY_RELATION = "*"


def dependent_names(node: Node) -> tuple[str, str, str, str]:
    """A dependent's symbols: by lemma, by UPOS, by its universal relation alone, by UPOS alone."""
    upos = node.upos or "_"
    tag = f"{node.relation}\t{upos}\t"
    return tag + node.lemma, tag, f"{universal(node.relation)}\t\t", f"\t{upos}\t"


def head_names(node: Node) -> tuple[str, str]:
    """A head's symbols: by lemma and by UPOS."""
    tag = f"\t{node.upos or '_'}\t"
    return tag + node.lemma, tag


def universal(relation: str) -> str:
    """A relation without its subtype."""
    return relation.partition(":")[0]


def symbols_of(skeleton: Skeleton, head: int, rule: Rule) -> tuple[Symbol, ...]:
    """The pattern that a rule was counted under, as spoken."""
    symbols = []
    for member, lexical in zip(rule.order, rule.lexical, strict=True):
        node = skeleton.nodes[member]
        upos, lemma = node.upos or "_", node.lemma if lexical else ""
        if member == head:
            symbols.append(Symbol() if rule.backoff else Symbol("", upos, lemma))
        elif rule.backoff == "relation":
            symbols.append(Symbol(universal(node.relation)))
        elif rule.backoff:
            symbols.append(Symbol(ANY_RELATION, upos if rule.backoff == "tag" else ""))
        else:
            symbols.append(Symbol(node.relation, upos, lemma))
    return tuple(symbols)


class Patterns:
    """The counted patterns of a model's grammar."""

    def __init__(self, part: Part) -> None:
        names = part.json("names")
        part.check(isinstance(names, list) and names[:1] == [ANY], "names")
        part.check(all(isinstance(name, str) and name.count("\t") == 2 for name in names), "names")
        self.names: list[str] = names
        self.numbers = dict(zip(names, range(len(names)), strict=True))
        self.trie = load_trie(part, len(names))

    def count(self, spoken: Sequence[Symbol]) -> int:
        """How often a pattern was seen in this order."""
        numbers = tuple(self.numbers.get("\t".join(symbol), -1) for symbol in spoken)
        head = next(n for n, symbol in zip(numbers, spoken, strict=True) if not symbol.relation)
        path = [head, *sorted(numbers, reverse=True)]
        del path[path.index(head, 1)]
        node = 0
        for number in path:
            if (node := self.trie.child(node, number)) < 0:
                return 0
        return self._seen(node, path).get(numbers, 0)

    def matches(self, skeleton: Skeleton, head: int, dependents: Iterable[int]) -> Iterator[Match]:
        """Every pattern that fits a head with some of these dependents."""
        entries = [
            (self.numbers[name], node)
            for node in dependents
            for name in dependent_names(skeleton.nodes[node])[:2]
            if name in self.numbers
        ]
        entries.sort(reverse=True)
        tops = [self.numbers.get(name, -1) for name in head_names(skeleton.nodes[head])]
        pending = [(node, {head: top}, 0) for top in tops if (node := self.trie.child(0, top)) >= 0]
        while pending:
            above, members, start = pending.pop()
            for at, (number, member) in enumerate(entries[start:], start + 1):
                if member not in members and (node := self.trie.child(above, number)) >= 0:
                    grown = members | {member: number}
                    pending.append((node, grown, at))
                    yield Match(grown, self._seen(node, list(grown.values())))

    def symbol(self, number: int) -> Symbol:
        return Symbol(*self.names[number].split("\t"))

    def lookup(
        self, lemma: str | None = None, relation: str | None = None, limit: int = 20
    ) -> list[Pattern]:
        """The commonest patterns that name a lemma, a relation, or both. Case is ignored."""
        trie, starts = self.trie, level_starts(self.trie)
        sums = np.concatenate([[0], np.cumsum(trie.counts, dtype=np.int64)])
        totals = np.diff(sums[trie.first_order])
        parents = np.repeat(np.arange(len(totals)), np.diff(trie.first_child))
        parents = np.concatenate([[0], parents])

        def on_path(wanted: Sequence[bool]) -> NDArray[np.bool_]:
            found = np.array(wanted)[trie.symbols]
            found[0] = False
            for start, end in pairwise(starts):
                found[start:end] |= found[parents[start:end]]
            return found

        symbols = [Symbol(*name.casefold().split("\t")) for name in self.names]
        fits = ~on_path([name == ANY for name in self.names])
        if lemma is not None:
            fits &= on_path([bool(s.lemma) and s.lemma == lemma.casefold() for s in symbols])
        if relation is not None:
            names = [(s.relation, universal(s.relation)) if s.relation else () for s in symbols]
            fits &= on_path([relation.casefold() in name for name in names])
        nodes = starts[1] + np.flatnonzero(fits[starts[1] :])
        patterns = []
        for node in nodes[np.argsort(-totals[nodes], kind="stable")[: max(limit, 0)]].tolist():
            path = [node]
            while parents[path[0]]:
                path.insert(0, int(parents[path[0]]))
            seen = Counter(self._seen(node, trie.symbols[path].tolist())).most_common()
            patterns.append(Pattern([(tuple(map(self.symbol, order)), n) for order, n in seen]))
        return patterns

    def _seen(self, node: int, path: Sequence[int]) -> dict[tuple[int, ...], int]:
        """The orders of a node, as the symbols on its path were spoken."""
        spoken = SPOKEN[len(path) - 1]
        return {
            tuple([path[member] for member in spoken[order]]): count
            for order, count in self.trie.seen(node)
        }
