"""`treesay explain`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from typer import Option

from treesay.cli import options, records
from treesay.cli.output import Report, open_output
from treesay.errors import TreeError, TreesayError, shorten
from treesay.explain.explanation import Explanation
from treesay.ready import model_path
from treesay.realizer import Realizer
from treesay.sentence import Sentence
from treesay.streaming import MAX_N_BEST
from treesay.trees.tree import Tree


def explain(
    files: options.Files = None,
    sent_id: Annotated[
        list[str] | None,
        Option(
            metavar="ID",
            help="Explain only this tree; one without a sent_id goes by its number. Repeatable.",
        ),
    ] = None,
    model: options.ModelPath = None,
    engine: options.Engine = None,
    output: options.Output = None,
    format: records.Format = records.RecordFormat.text,
    input: options.Input = options.InputName.auto,
    track: options.Track = options.TrackName.auto,
    no_hints: options.NoHints = False,
    keep_order: options.KeepOrder = False,
    keep_forms: options.KeepForms = False,
    lexicon: options.Lexicon = None,
    contractions: options.Contractions = options.ContractionsName.auto,
    quotes: options.Quotes = None,
    n_best: Annotated[
        int, Option(metavar="K", min=1, max=MAX_N_BEST, help="List up to K - 1 further sentences.")
    ] = 1,
    lm: options.LanguageModel = None,
    lm_weight: options.LanguageModelWeight = None,
    strict: options.Strict = False,
) -> None:
    """Show why each tree comes out of `treesay realize` as it does, under the same options.

    For each head: the order chosen, the runner-up, and the evidence. For each word: where its form
    came from. A bad tree is reported; the run goes on, and then exits 1.
    """
    files = files or ["-"]
    trees = options.read_inputs(files, input, track, no_hints)
    missing = dict.fromkeys(sent_id or ())
    if sent_id:
        trees = _named(trees, missing)
    inputs = [*files, model_path(model), lexicon]
    with Report(strict=strict) as report, open_output(output, inputs) as write:
        realizer = Realizer(options.stages_for(files, model, engine, lexicon, lm, lm_weight))
        results = realizer.realize_all(
            trees,
            keep_order=keep_order,
            keep_forms=keep_forms,
            n_best=n_best,
            strict=strict,
            contractions=contractions.value,
            quotes=quotes.value if quotes else None,
            errors="yield",
        )
        records.write_records(_explained(results, realizer, report), format, write)
        report.require_a_good_tree(output)
    if missing:
        cause = f"no tree has the sent_id {', '.join(map(shorten, missing))}"
        raise TreesayError(cause, "copy it from the tree's # sent_id comment")


def _named(
    trees: Iterable[Tree | TreeError], missing: dict[str, None]
) -> Iterator[Tree | TreeError]:
    """The trees with these names, each of which is struck off once found."""
    wanted = set(missing)
    for number, tree in enumerate(trees, start=1):
        if (name := tree.sent_id or str(number)) in wanted:
            missing.pop(name, None)
            yield tree


def _explained(
    results: Iterable[Sentence | TreeError], realizer: Realizer, report: Report
) -> Iterator[Explanation | TreeError]:
    for result in results:
        if isinstance(result, TreeError):
            report.bad(result)
            yield result
        else:
            report.good(result.warnings)
            yield realizer.explain(result)
