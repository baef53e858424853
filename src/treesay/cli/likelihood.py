"""`treesay likelihood`."""

from typing import Annotated

from typer import Option

from treesay.cli import options, records
from treesay.cli.output import Report, open_output
from treesay.errors import TreeError
from treesay.likelihood import Likelihood, likelihoods
from treesay.ready import model_path
from treesay.sentence import fault_record, json_line


def likelihood(
    files: options.Files = None,
    model: options.ModelPath = None,
    engine: options.Engine = None,
    output: options.Output = None,
    format: Annotated[
        records.LineFormat, Option(help="text is sent_id, score, order, forms and number of words.")
    ] = records.LineFormat.text,
    input: options.Input = options.InputName.auto,
    no_hints: options.NoHints = False,
    lexicon: options.Lexicon = None,
    strict: options.Strict = False,
) -> None:
    """Give the log probability of each sentence's own order and forms, given its tree.

    A bad tree is reported and leaves an empty line or record; the run goes on, and then exits 1.
    """
    files = files or ["-"]
    trees = options.read_inputs(files, input, no_hints=no_hints)
    inputs = [*files, model_path(model), lexicon]
    with Report(strict=strict) as report, open_output(output, inputs) as write:
        stages = options.stages_for(files, model, engine, lexicon)
        for number, result in enumerate(likelihoods(stages, trees), start=1):
            report.count(result if isinstance(result, TreeError) else result.warnings)
            write(_formatted(result, result.sent_id or str(number), format))
        report.require_a_good_tree(output)


def _formatted(result: Likelihood | TreeError, name: str, format: records.LineFormat) -> str:
    if format is records.LineFormat.text:
        return "\n" if isinstance(result, TreeError) else f"{records.cell(name)}\t{result}\n"
    if isinstance(result, TreeError):
        return json_line({"sent_id": name, "score": None, "error": fault_record(result)})
    return json_line(result.to_dict() | {"sent_id": name})
