"""What the grammar has learnt, in readable form: patterns and the orders seen for each."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from treesay.modelfile import Part
from treesay.ordering.derivation import Rule
from treesay.ordering.grammar.trie import MAX_DEPENDENTS, SPOKEN, level_starts, load_trie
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

    def orders(self, head: str, dependents: Sequence[str]) -> Counter[tuple[int, ...]]:
        """The orders seen for a pattern, given by its symbols' names.

        In an order, 0 is the head and 1 the first of `dependents`. Dependents with the same name
        cannot be told apart, and always come in the order given.
        """
        numbers = [self.numbers.get(name, -1) for name in (head, *dependents)]
        if min(numbers) < 0 or len(dependents) > MAX_DEPENDENTS:
            return Counter()
        members = [0, *sorted(range(1, len(numbers)), key=lambda member: -numbers[member])]
        node = 0
        for member in members:
            start, end = self.trie.first_child[node : node + 2].tolist()
            node = start + int(self.trie.symbols[start:end].searchsorted(numbers[member]))
            if node == end or self.trie.symbols[node] != numbers[member]:
                return Counter()
        seen = self._seen(node, len(dependents))
        return Counter({tuple(members[m] for m in order): count for order, count in seen})

    def lookup(
        self, lemma: str | None = None, relation: str | None = None, limit: int = 20
    ) -> list[Pattern]:
        """The commonest patterns that name a lemma, a relation, or both. Case is ignored."""
        trie, starts = self.trie, level_starts(self.trie)
        sums = np.concatenate([[0], np.cumsum(trie.counts, dtype=np.int64)])
        totals = np.diff(sums[trie.first_order])
        parents = np.repeat(np.arange(len(totals)), np.diff(trie.first_child))
        parents = np.concatenate([[0], parents])

        def on_path(wanted: Sequence[bool]) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
            found = np.array(wanted)[trie.symbols]
            found[0] = False
            for start, end in zip(starts, starts[1:], strict=False):  # noqa: RUF007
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
            members = [Symbol(*self.names[trie.symbols[step]].split("\t")) for step in path]
            seen = sorted(self._seen(node, len(path) - 1), key=lambda order: -order[1])
            patterns.append(Pattern([(tuple(members[m] for m in o), n) for o, n in seen]))
        return patterns

    def _seen(self, node: int, dependents: int) -> list[tuple[tuple[int, ...], int]]:
        span = slice(*self.trie.first_order[node : node + 2])
        orders = [SPOKEN[dependents][order] for order in self.trie.orders[span].tolist()]
        return list(zip(orders, self.trie.counts[span].tolist(), strict=True))
