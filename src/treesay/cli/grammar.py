"""`treesay grammar`: run a grammar, export a sentence's grammar, and look up learnt patterns."""

import json
import math
import sys
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from unicodedata import normalize

import typer

from treesay.cli import options
from treesay.cli.output import note, open_output
from treesay.errors import TreeError, TreesayError, shorten
from treesay.files import source_name
from treesay.irtg import (
    Derivation,
    Grammar,
    Parser,
    read_grammar,
    read_inputs,
    write_corpus,
    write_grammar,
)
from treesay.irtg.algebra import MAX_CHART
from treesay.stages.engines import ENGINES
from treesay.trees.tree import Tree

app = typer.Typer(
    help="Export, run and look into grammars.", add_completion=False, rich_markup_mode=None
)


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"


if TYPE_CHECKING:
    GrammarEngineName = StrEnum
else:
    GrammarEngineName = StrEnum(
        "GrammarEngineName",
        {name: name for name, kind in ENGINES.items() if kind.part == "grammar"},
    )
_DEFAULT_ENGINE = GrammarEngineName("grammar")


@app.command()
def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Trees; - is stdin.")] = "-",
    model: options.ModelPath = None,
    sentence: Annotated[
        str | None,
        typer.Option(metavar="ID", help="A sent_id, or else a place from 1. Default: the first."),
    ] = None,
    output: options.Output = None,
    graph: Annotated[
        str | None, typer.Option(metavar="OUT", help="Write the graph here, as an Alto corpus.")
    ] = None,
    engine: Annotated[GrammarEngineName, typer.Option()] = _DEFAULT_ENGINE,
    input: options.Input = options.InputName.auto,
    no_hints: options.NoHints = False,
    lexicon: options.Lexicon = None,
) -> None:
    """Write the grammar that a model induces for one sentence, and its graph, in Alto's format."""
    from treesay.realizer import Realizer
    from treesay.sentence import inside
    from treesay.stages.ordering.export import GRAPH, export_grammar
    from treesay.stages.ordering.grammar.engine import GrammarEngine

    if graph and Path(graph).resolve() == Path(output or "-").resolve():
        raise typer.BadParameter("the graph needs a file of its own", param_hint="--graph")
    inputs = [file, model, lexicon]
    tree = _pick(options.read_inputs([file], input, no_hints=no_hints), sentence, file)
    stages = options.stages_for([file], model, engine, lexicon)
    spoken = Realizer(stages).realize(tree)
    for warning in spoken.warnings:
        note(f"warning: {warning}")
    orderer, reading = stages.engine, inside(spoken)[1]
    assert isinstance(orderer, GrammarEngine)
    exported = export_grammar(orderer, reading.skeleton, reading.phrasing.forms)
    heading = f"Sentence: {spoken.text}\nGraph: {exported.graph}"
    with open_output(output, inputs) as write:
        if graph:
            with open_output(graph, inputs) as write_graph:
                write_graph(write_corpus(exported.grammar, [{GRAPH: exported.graph}]))
        write(write_grammar(exported.grammar, heading))


def _pick(trees: Iterator[Tree | TreeError], wanted: str | None, file: str) -> Tree:
    found, count = None, 0
    for count, tree in enumerate(trees, start=1):
        if wanted is None and count > 1:
            note("note: this is the first sentence's grammar; choose another with --sentence")
            break
        if wanted is None or wanted == str(count) or wanted == tree.sent_id:
            found = tree
            if wanted is not None and wanted == tree.sent_id:
                break
    if found is None:
        cause = f"none of its {count:,} sentences is {shorten(wanted)}" if wanted else "it is empty"
        fix = "give a file of trees, and a sent_id or a place in it"
        raise TreesayError(cause, fix, file=source_name(file))
    if isinstance(found, TreeError):
        raise found
    return found


@app.command()
def patterns(
    lemma: Annotated[str | None, typer.Option(help="Only patterns that name this lemma.")] = None,
    relation: Annotated[
        str | None, typer.Option(help="Only patterns with this relation, or a subtype of it.")
    ] = None,
    model: options.ModelPath = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many patterns.")] = 20,
    output_format: Annotated[Format, typer.Option("--format")] = Format.text,
) -> None:
    """List the commonest patterns that a model has counted, each with the orders seen."""
    from treesay.modelfile import open_model
    from treesay.stages.ordering.grammar.patterns import Patterns

    lemma = lemma and normalize("NFC", lemma)
    found = Patterns(open_model(model).part("grammar")).lookup(lemma, relation, limit)
    if not found:
        note("note: the model has no such pattern; rare ones are pruned in training")
    for pattern in found:
        if output_format is Format.jsonl:
            orders = [
                {"count": count, "order": [symbol._asdict() for symbol in order]}
                for order, count in pattern.orders
            ]
            print(json.dumps({"total": pattern.total, "orders": orders}, ensure_ascii=False))
            continue
        for order, count in pattern.orders:
            print(f"{count:>9,} {count / pattern.total:>6.1%}  {' '.join(map(str, order))}")
        print()


@app.command()
def parse(
    grammar_file: Annotated[
        str, typer.Argument(metavar="GRAMMAR", help="An IRTG in Alto's format.")
    ],
    source: Annotated[
        str, typer.Option("--from", metavar="INTERPRETATION", help="What the inputs are.")
    ],
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="An Alto corpus, lines of tokens or PENMAN graphs; - is stdin."
        ),
    ] = "-",
    target: Annotated[
        str | None,
        typer.Option(
            "--to", metavar="INTERPRETATION", help="Print only this, a line for each derivation."
        ),
    ] = None,
    n_best: Annotated[int, typer.Option(min=1, metavar="K", help="Derivations per input.")] = 1,
    output_format: Annotated[Format, typer.Option("--format")] = Format.text,
    max_chart: Annotated[
        int, typer.Option(min=1, metavar="STEPS", help="Give up on an input after this much work.")
    ] = MAX_CHART,
) -> None:
    """Parse strings or graphs, and print their best derivations with all that these yield."""
    if grammar_file == file == "-":
        raise typer.BadParameter("the grammar and the inputs cannot both come from stdin")
    grammar = read_grammar(grammar_file)
    for option, name in (("--from", source), ("--to", target or source)):
        if name not in grammar.interpretations:
            choices = ", ".join(map(repr, grammar.interpretations))
            raise typer.BadParameter(f"{name!r} is not one of {choices}", param_hint=option)
    parser = Parser(grammar, source, max_chart)
    names = [target] if target else list(grammar.interpretations)
    failed = False
    for item in read_inputs(file, grammar, source):
        results, problem = [], None
        try:
            for derivation in islice(parser.parse(item.text), min(n_best, sys.maxsize)):
                results.append((derivation, _values(grammar, derivation, names)))
        except TreesayError as error:
            error.file, error.line = source_name(file), item.line
            note(f"error: {error}")
            failed, problem = True, error.cause
        if output_format is Format.jsonl:
            print(_as_json(item.line, results, problem))
        elif target:
            print("\n".join(values[target] or "" for _, values in results))
        else:
            print(*_as_text(item.line, results), "", sep="\n")
    if failed:
        raise typer.Exit(1)


Results = list[tuple[Derivation, dict[str, str | None]]]


def _values(grammar: Grammar, derivation: Derivation, names: list[str]) -> dict[str, str | None]:
    values = {name: grammar.decode(derivation, name) for name in names}
    if not any(values.values()):
        raise TreesayError(
            f"the derivation has no value in {names[0]!r}, as an operation in it is undefined",
            "check that each source exists where it is renamed, and that no node gets two labels",
        )
    return values


def _as_text(line: int, results: Results) -> Iterator[str]:
    if not results:
        yield f"# line {line}: no derivation"
    for rank, (derivation, values) in enumerate(results, 1):
        yield f"# line {line}, derivation {rank}, weight {_weight(derivation)}"
        yield str(derivation.tree)
        for name, value in values.items():
            yield f"[{name}] {'<undefined>' if value is None else value}"


def _weight(derivation: Derivation) -> str:
    if abs(derivation.log_weight) < 700 or math.isinf(derivation.log_weight):
        return f"{derivation.weight:.6g}"
    # A long sentence's weight can be beyond the range of a float.
    exponent, fraction = divmod(derivation.log_weight / math.log(10), 1)
    return f"{10**fraction:.6g}e{exponent:+.0f}"


def _as_json(line: int, results: Results, problem: str | None) -> str:
    derivations = [
        {
            "tree": str(derivation.tree),
            "weight": float(f"{derivation.weight:.12g}") if derivation.weight < math.inf else None,
            "log_weight": derivation.log_weight if derivation.log_weight > -math.inf else None,
            "values": values,
        }
        for derivation, values in results
    ]
    record = {"line": line, "derivations": derivations, "error": problem}
    return json.dumps(record, ensure_ascii=False)
