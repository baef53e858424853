"""`treesay check`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Annotated

from typer import Option

from treesay.check.findings import weights_for
from treesay.check.treebank import findings_in, regenerate
from treesay.cli import options, records
from treesay.cli.output import Report, note, open_output
from treesay.errors import TreeError, counted
from treesay.ready import model_path
from treesay.sentence import Sentence


class KindName(StrEnum):
    agreement = "agreement"
    features = "features"
    relation = "relation"
    form = "form"
    order = "order"


def check(
    files: options.Files = None,
    model: options.ModelPath = None,
    engine: options.Engine = None,
    output: options.Output = None,
    format: records.Format = records.RecordFormat.text,
    top: Annotated[
        int, Option(metavar="N", min=0, help="List this many findings, or with 0 all of them.")
    ] = 100,
    kind: Annotated[
        list[KindName] | None,
        Option(help="Only this kind of disagreement counts. Repeat it for several. Default: all."),
    ] = None,
    input: options.Input = options.InputName.auto,
    lexicon: options.Lexicon = None,
    strict: options.Strict = False,
) -> None:
    """Say a treebank's sentences again, and rank its likely annotation errors: words that do not
    agree, and those of which the model expects another feature, relation, form or order.

    Findings leave the exit status 0. A bad tree is reported; the run goes on, and then exits 1.
    """
    files = files or ["-"]
    trees = options.read_inputs(files, input)
    inputs = [*files, model_path(model), lexicon]
    with Report(strict=strict) as report, open_output(output, inputs) as write:
        stages = options.stages_for(files, model, engine, lexicon)
        sentences = _good(regenerate(stages, trees, strict), report)
        findings = findings_in(stages, sentences, weights_for(kind or None))
        report.require_a_good_tree(output)
        listed = findings[: top or None]
        records.write_records(listed, format, write)
        rest = f"; the first {top:,} are listed (see --top)" if len(listed) < len(findings) else ""
        note(f"{counted(len(findings), 'finding')}{rest}.")
        unlisted = (one for finding in findings[len(listed) :] for one in finding.disagreements)
        habits = {f"{d.found}, expected {d.expected}": d.times for d in unlisted if d.times > 1}
        if habits:
            note(
                "Among the others are these habits of the treebank's, with their numbers of words:"
            )
            records.note_counts(Counter(habits), most=5)


def _good(results: Iterable[Sentence | TreeError], report: Report) -> Iterator[Sentence]:
    for result in results:
        if isinstance(result, TreeError):
            report.bad(result)
        else:
            report.good(result.warnings)
            yield result
