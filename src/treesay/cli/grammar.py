"""`treesay grammar`: run a grammar, export a sentence's grammar, and look up learnt patterns."""

import json
import math
import sys
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import Annotated

import typer

from treesay.errors import TreesayError
from treesay.files import source_name
from treesay.irtg import Derivation, Grammar, Parser, read_grammar, read_inputs
from treesay.irtg.algebra import MAX_CHART

app = typer.Typer(help="Run, export and look into grammars.", no_args_is_help=True)


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"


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
            metavar="[FILE]", help="An Alto corpus, lines of tokens or PENMAN graphs; - is stdin."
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
            print(f"error: {error}", file=sys.stderr)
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
