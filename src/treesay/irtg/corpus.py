"""Inputs for a grammar: Alto's corpus files, and plain strings or graphs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from treesay.errors import TreesayError, shorten
from treesay.files import Source, read_lines, source_name
from treesay.irtg.alto import GRAPHS
from treesay.irtg.grammar import Grammar
from treesay.irtg.sgraph import open_parentheses

_HEADER = re.compile(r"\s*(\S+?)\s*IRTG (un)?annotated corpus file, v(\S+)", re.IGNORECASE)
_DECLARATION = re.compile(r"\s*interpretation\s+([^:\s]+)\s*:", re.IGNORECASE)

Lines = Iterator[tuple[int, str]]


@dataclass(frozen=True)
class Input:
    """The text of a string or graph, and the line where it starts."""

    text: str
    line: int


def read_inputs(source: Source, grammar: Grammar, interpretation: str) -> Iterator[Input]:
    """Stream one interpretation's inputs from a corpus file, or from a file with no header.

    A plain file has one string on each line, or PENMAN graphs with `#` comments between them.
    """
    algebra = grammar.interpretation(interpretation).algebra
    lines = ((n, line) for n, line in enumerate(read_lines(source), 1) if line.strip())
    first = next(lines, None)
    if first is None:
        return
    lines = (line for line in chain([first], lines))
    if _HEADER.match(first[1]):
        yield from _corpus_inputs(lines, interpretation, source_name(source))
    elif algebra is GRAPHS:
        yield from _graphs(lines)
    else:
        yield from (Input(line, number) for number, line in lines)


def _corpus_inputs(lines: Lines, interpretation: str, file: str) -> Iterator[Input]:
    start, first = next(lines)
    header = _HEADER.match(first)
    assert header
    comment, unannotated, version = header.groups()
    if version != "1.0":
        cause = f"this is version {shorten(version)} of the corpus format"
        raise TreesayError(cause, "use version 1.0", file=file, line=start)
    names: list[str] = []
    instance: list[Input] = []
    in_header = True
    for number, line in lines:
        if line.lstrip().startswith(comment):
            if in_header and (declared := _DECLARATION.match(line.lstrip(), len(comment))):
                names.append(declared[1])
            continue
        in_header = False
        if interpretation not in names:
            raise TreesayError(
                f"the corpus does not declare the interpretation {shorten(interpretation)}",
                f"parse from one that it has, or add: {comment} interpretation NAME: CLASS",
                file=file,
                line=start,
            )
        instance.append(Input(line, number))
        # An annotated instance ends with a line for its derivation.
        if len(instance) == len(names) + (0 if unannotated else 1):
            yield instance[names.index(interpretation)]
            instance = []
    if instance:
        fix = f"give it a line for each of {', '.join(map(shorten, names))}"
        fix += "" if unannotated else ", and one for its derivation"
        raise TreesayError("the last instance is cut short", fix, file=file, line=instance[0].line)


def _graphs(lines: Lines) -> Iterator[Input]:
    graph: list[str] = []
    start = depth = 0
    for number, line in lines:
        if line.lstrip().startswith("#"):
            continue
        # A graph in the margin is a new one, so a missing parenthesis spoils only its own graph.
        if graph and (depth <= 0 or (line.startswith("(") and graph[-1].split()[-1][0] != ":")):
            yield Input(" ".join(graph), start)
            graph = []
        if not graph:
            start, depth = number, 0
        graph.append(line)
        depth += open_parentheses(line)
    if graph:
        yield Input(" ".join(graph), start)


def write_corpus(grammar: Grammar, instances: Iterable[Mapping[str, str]]) -> str:
    """The text of an unannotated corpus file. All instances give the same interpretations."""
    instances = list(instances)
    names = list(instances[0] if instances else grammar.interpretations)
    lines = [" ".join(instance[name].splitlines()) for instance in instances for name in names]
    if not all(line.strip() for line in lines):
        raise TreesayError("a corpus file cannot hold an empty input", "leave it out")
    # The header says what starts a comment, so choose a mark that starts no input.
    comment = "#"
    while any(line.lstrip().startswith(comment) for line in lines):
        comment += "#"
    header = [f"{comment} IRTG unannotated corpus file, v1.0"]
    for name in names:
        alto_class = grammar.interpretation(name).algebra.alto_class
        header.append(f"{comment} interpretation {name}: {alto_class}")
    return "\n".join([*header, "", *lines]) + "\n"
