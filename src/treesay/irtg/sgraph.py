"""S-graphs, which are graphs with names (sources) on some nodes, and Alto's PENMAN for them.

The `penman` library cannot be used here: it has no sources, and in Alto's strings a backslash
escapes only a double quote, and otherwise stays.
"""

import re
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from treesay.errors import TreesayError, shorten

Edge = tuple[int, str, int]
Sources = tuple[tuple[str, int], ...]

_NAME = r"[A-Za-z0-9_.'+-]+"
_STRING = r'"(?:[^"\\]|\\.)*"'
_TOKEN = re.compile(rf"{_NAME}|{_STRING}|:[^\s()]+|\S", re.DOTALL)
_TEXT = re.compile(rf"{_NAME}|{_STRING}", re.DOTALL)
# What looks like one of AMR's variables is a node's name even where no node declares it.
_VARIABLE = re.compile("[a-z][0-9]*")
_REVERSED = "-of"


@dataclass(frozen=True)
class SGraph:
    """Nodes are numbered from 0, and `labels` has an entry for each. Sources are sorted by name."""

    labels: tuple[str | None, ...]
    edges: tuple[Edge, ...]
    sources: Sources = ()


def read_graph(text: str) -> SGraph:
    """Read `(name<source,source> / label :edge child ...)`."""
    return _GraphReader(text).graph()


def open_parentheses(line: str) -> int:
    """How many more nodes a line of a graph opens than it closes."""
    tokens = _TOKEN.findall(line)
    return tokens.count("(") - tokens.count(")")


class _GraphReader:
    def __init__(self, text: str) -> None:
        self._tokens = deque(_TOKEN.findall(text))
        # Outside parentheses, a name refers to a node if there is one, and is a label otherwise.
        self._names = {name for mark, name in pairwise(self._tokens) if mark == "("}
        self._names.update(filter(_VARIABLE.fullmatch, self._tokens))
        self._nodes: dict[str, int] = {}
        self._labels: list[str | None] = []
        self._sources: dict[str, int] = {}
        self._open: list[int] = []

    def graph(self) -> SGraph:
        edges: list[Edge] = []
        if not self._tokens or self._tokens[0] not in ("(", "<"):
            raise self._expected("'('")
        self._node()
        while self._open:
            if self._skip(")"):
                self._open.pop()
            elif self._tokens and self._tokens[0].startswith(":") and self._tokens[0] != ":":
                role, parent = self._tokens.popleft()[1:], self._open[-1]
                child = self._node()
                if role.endswith(_REVERSED):
                    edges.append((child, role.removesuffix(_REVERSED), parent))
                else:
                    edges.append((parent, role, child))
            else:
                raise self._expected("':edge' or ')'")
        if self._tokens:
            raise self._expected("nothing more")
        sources = tuple(sorted(self._sources.items()))
        return SGraph(tuple(self._labels), tuple(dict.fromkeys(edges)), sources)

    def _node(self) -> int:
        opens = self._skip("(")
        if self._next_is("<"):
            node = self._new_node(None)
        else:
            token = self._text("a node")
            if token not in self._names and not self._next_is("<"):
                return self._new_node(_unquoted(token))
            if token not in self._nodes:
                self._nodes[token] = self._new_node(None)
            node = self._nodes[token]
        if self._skip("<"):
            self._read_sources(node)
        if opens:
            self._open.append(node)
            if self._skip("/"):
                self._read_label(node)
        return node

    def _read_sources(self, node: int) -> None:
        while True:
            source = _unquoted(self._text("a source"))
            if "_" in source or not source:
                cause = f"no operation could name the source {shorten(source)}"
                raise TreesayError(cause, "give it a name without _")
            if self._sources.setdefault(source, node) != node:
                raise TreesayError(f"the source {shorten(source)} is on two nodes", "rename one")
            if self._skip(">"):
                return
            if not self._skip(","):
                raise self._expected("',' or '>'")

    def _read_label(self, node: int) -> None:
        label = _unquoted(self._text("a label"))
        if (other := self._labels[node]) not in (None, label):
            cause = f"one node is labelled both {shorten(str(other))} and {shorten(label)}"
            raise TreesayError(cause, "give each node a name of its own")
        self._labels[node] = label

    def _new_node(self, label: str | None) -> int:
        self._labels.append(label)
        return len(self._labels) - 1

    def _next_is(self, mark: str) -> bool:
        return bool(self._tokens) and self._tokens[0] == mark

    def _skip(self, mark: str) -> bool:
        return self._next_is(mark) and bool(self._tokens.popleft())

    def _text(self, what: str) -> str:
        if not self._tokens or not _TEXT.fullmatch(self._tokens[0]):
            raise self._expected(what)
        return str(self._tokens.popleft())

    def _expected(self, what: str) -> TreesayError:
        found = shorten(self._tokens[0]) if self._tokens else "its end"
        return TreesayError(
            f"expected {what} in the graph, and found {found}",
            "write a graph as (name<source> / label :edge child), with double quotes round any "
            "label that has more than ASCII letters, digits and _ . ' + -",
        )


def write_graph(graph: SGraph) -> str:
    """PENMAN on one line, from the `root` source. Unconnected pieces follow one another."""
    top = dict(graph.sources).get("root", 0)
    arcs = _lay_out(graph, top)
    names: dict[int, str] = {}
    text: list[str] = []
    # What is still to be written, last first: a node's number, or text.
    pending: list[int | str] = []
    for start in (top, *range(len(graph.labels))):
        if start not in names:
            pending.append(start)
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                text.append(node)
            elif node in names:
                text.append(f" {names[node]}")
            else:
                names[node] = f"n{len(names) + 1}"
                text.append(f" ({names[node]}{_sources_and_label(graph, node)}")
                pending.append(")")
                for role, neighbour in reversed(arcs[node]):
                    pending += [neighbour, f" :{role}"]
    return "".join(text).lstrip()


def _lay_out(graph: SGraph, top: int) -> dict[int, list[tuple[str, int]]]:
    """Under which node each edge is written. One is reversed only to get at a new node."""
    arcs: dict[int, list[tuple[str, int]]] = {node: [] for node in range(len(graph.labels))}
    incoming: dict[int, list[tuple[int, str]]] = {node: [] for node in arcs}
    for start, role, end in graph.edges:
        arcs[start].append((role, end))
        incoming[end].append((start, role))
    reached: dict[int, None] = {}

    def reach(node: int) -> list[int]:
        found = [] if node in reached else [node]
        reached[node] = None
        for member in found:
            fresh = dict.fromkeys(end for _, end in arcs[member] if end not in reached)
            reached.update(fresh)
            found += fresh
        return found

    for first in (top, *arcs):
        frontier = reach(first)
        for node in frontier:
            for start, role in incoming[node]:
                if start not in reached:
                    arcs[start].remove((role, node))
                    arcs[node].append((role + _REVERSED, start))
                    frontier += reach(start)
    return arcs


def _sources_and_label(graph: SGraph, node: int) -> str:
    sources = ",".join(_quote(name) for name, holder in graph.sources if holder == node)
    label = graph.labels[node]
    return (f"<{sources}>" if sources else "") + ("" if label is None else f" / {_quote(label)}")


def _quote(label: str) -> str:
    text = label if re.fullmatch(_NAME, label) else '"' + label.replace('"', '\\"') + '"'
    if not _TEXT.fullmatch(text):
        cause = f"Alto's PENMAN cannot spell {shorten(label)}, whose backslash would escape a quote"
        raise TreesayError(cause, "replace the backslash")
    return text


def _unquoted(token: str) -> str:
    return token[1:-1].replace('\\"', '"') if token.startswith('"') else token
