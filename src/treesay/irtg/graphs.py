"""The s-graph algebra: merge graphs at their sources, and rename, swap or forget sources."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from treesay.errors import TreesayError, shorten
from treesay.irtg.algebra import Budget, check_size
from treesay.irtg.sgraph import SGraph, Sources, read_graph, write_graph

# How many source names each operation takes after its `_`. Forgetting takes any number.
_NAME_COUNTS = {"merge": (0, 2), "r": (1, 2), "s": (1, 2)}

_constant = lru_cache(maxsize=4096)(read_graph)


class GraphAlgebra:
    alto_class = "de.up.ling.irtg.algebra.graph.GraphAlgebra"

    def check(self, symbol: str, arity: int) -> None:
        if not arity:
            _constant(symbol)
            return
        kind, *names = symbol.split("_")
        named = bool(names) if kind == "f" else len(names) in _NAME_COUNTS.get(kind, ())
        if not (named and all(names) and arity == (2 if kind == "merge" else 1)):
            raise TreesayError(
                f"{shorten(symbol)} with {arity} argument(s) is not an operation on graphs",
                "use merge(G,H), merge_x_y(G,H), r_x(G), r_x_y(G), s_x_y(G), f_x(G) or f_x_y(G)",
            )

    def evaluate(self, symbol: str, values: Sequence[SGraph]) -> SGraph | None:
        if not values:
            return _constant(symbol)
        sources = _change_sources(symbol, values[-1].sources)
        if sources is None:
            return None
        last = SGraph(values[-1].labels, values[-1].edges, sources)
        return _merge(values[0], last) if len(values) == 2 else last

    def read(self, text: str) -> SGraph:
        return read_graph(text)

    def write(self, value: SGraph) -> str:
        return write_graph(value)

    def decompose(self, value: SGraph, budget: Budget) -> "Subgraphs":
        return Subgraphs(value, budget)


@lru_cache(maxsize=4096)
def _change_sources(symbol: str, sources: Sources) -> Sources | None:
    """What an operation does to the sources of its last argument. None where it is undefined."""
    kind, *names = symbol.split("_")
    if kind == "f" or not names:
        return tuple(source for source in sources if source[0] not in names)
    old, new = names if len(names) == 2 else ("root", names[0])
    present = dict(sources)
    if kind == "s":
        defined = old in present and new in present
    else:
        defined = old in present and (new not in present or new == old)
    renamed = {old: new, new: old}
    return tuple(sorted((renamed.get(n, n), node) for n, node in sources)) if defined else None


def _fused(left: Sources, right: Sources) -> dict[int, int] | None:
    """For each node on the right that shares a source, its node on the left, if one to one."""
    holders = dict(left)
    pairs = {(node, holders[name]) for name, node in right if name in holders}
    fused = dict(pairs)
    return fused if len(set(fused.values())) == len(pairs) else None


def _merge(left: SGraph, right: SGraph) -> SGraph | None:
    place = _fused(left.sources, right.sources)
    if place is None:
        return None
    labels = list(left.labels)
    for node, label in enumerate(right.labels):
        if node not in place:
            place[node] = len(labels)
            labels.append(label)
        elif label is not None:
            if labels[place[node]] not in (None, label):
                return None
            labels[place[node]] = label
    edges = left.edges + tuple((place[start], role, place[end]) for start, role, end in right.edges)
    check_size(len(labels) + len(edges), "nodes and edges")
    sources = {*left.sources, *((name, place[node]) for name, node in right.sources)}
    return SGraph(tuple(labels), tuple(dict.fromkeys(edges)), tuple(sorted(sources)))


class Subgraph(NamedTuple):
    """A part of the input. `nodes` and `facts` are bit sets."""

    nodes: int
    facts: int
    sources: Sources


# A fact is an edge, or a node's label seen as a loop: (is it a label?, text), start, end.
Fact = tuple[tuple[bool, str], int, int]


def _facts(graph: SGraph) -> list[Fact]:
    labels = [((True, text), n, n) for n, text in enumerate(graph.labels) if text is not None]
    return [*labels, *(((False, role), start, end) for start, role, end in graph.edges)]


class Subgraphs:
    """The parts of a graph are its connected subgraphs that touch the rest only at sources."""

    def __init__(self, graph: SGraph, budget: Budget) -> None:
        self._graph = graph
        self._budget = budget
        self._facts = _facts(graph)
        self._facts_at = [0] * len(graph.labels)
        self._by_text: dict[tuple[bool, str], list[int]] = {}
        for number, (text, start, end) in enumerate(self._facts):
            self._by_text.setdefault(text, []).append(number)
            self._facts_at[start] |= 1 << number
            self._facts_at[end] |= 1 << number

    def constant(self, symbol: str) -> Iterator[Subgraph]:
        pattern = _constant(symbol)
        for place, facts in self._embeddings(pattern):
            sources = tuple((name, place[node]) for name, node in pattern.sources)
            if self._is_sealed(place.values(), facts, sources):
                yield Subgraph(sum(1 << node for node in place.values()), facts, sources)

    def _embeddings(self, pattern: SGraph) -> Iterator[tuple[dict[int, int], int]]:
        """Each one-to-one map of the pattern's nodes into the input, with the facts it covers."""
        # In reading order every edge meets an earlier one, which prunes the search.
        wanted = sorted(_facts(pattern), key=lambda fact: max(fact[1:]))
        if not wanted:
            self._budget.spend(len(self._graph.labels))
            yield from (({0: node}, 0) for node in range(len(self._graph.labels)))
            return
        partial: list[tuple[dict[int, int], int, int]] = [({}, 0, 0)]
        while partial:
            place, facts, done = partial.pop()
            if done == len(wanted):
                yield place, facts
                continue
            text, start, end = wanted[done]
            for number in self._by_text.get(text, ()):
                self._budget.spend()
                grown = dict(place)
                _, image_start, image_end = self._facts[number]
                if (
                    grown.setdefault(start, image_start) == image_start
                    and grown.setdefault(end, image_end) == image_end
                    and len(set(grown.values())) == len(grown)
                ):
                    partial.append((grown, facts | 1 << number, done + 1))

    def _is_sealed(self, nodes: Iterable[int], facts: int, sources: Sources) -> bool:
        """Nothing can be added at a node without a source, so it must have all its facts."""
        inner = set(nodes) - {node for _, node in sources}
        return not any(self._facts_at[node] & ~facts for node in inner)

    def apply(self, symbol: str, parts: Sequence[Subgraph]) -> Subgraph | None:
        first, last = parts[0], parts[-1]
        sources = _change_sources(symbol, last.sources)
        if sources is None:
            return None
        if len(parts) == 1:
            sealed = self._is_sealed((node for _, node in last.sources), last.facts, sources)
            return Subgraph(last.nodes, last.facts, sources) if sealed else None
        if first.facts & last.facts:
            return None
        fused = _fused(first.sources, sources)
        if not fused or any(node != other for node, other in fused.items()):
            return None
        if first.nodes & last.nodes != sum(1 << node for node in fused):
            return None
        sources = tuple(sorted({*first.sources, *sources}))
        return Subgraph(first.nodes | last.nodes, first.facts | last.facts, sources)

    def contacts(self, symbol: str, side: int, part: Subgraph) -> Sources:
        return (_change_sources(symbol, part.sources) or ()) if side else part.sources

    def is_whole(self, part: Subgraph) -> bool:
        whole = part.facts == (1 << len(self._facts)) - 1
        return whole and set(self._graph.sources) <= set(part.sources)

    def unmatched(self, parts: Iterable[Subgraph]) -> list[str]:
        covered = 0
        for part in parts:
            covered |= part.facts
        return [
            f"the {'label' if is_label else 'edge'} {shorten(text)}"
            for number, ((is_label, text), _, _) in enumerate(self._facts)
            if not covered >> number & 1
        ]
