"""`treesay realize`."""

import select
import sys
from enum import StrEnum
from typing import Annotated

from typer import BadParameter, Option

from treesay.cli import options
from treesay.cli.folders import FileTask, realize_files
from treesay.cli.output import Report, open_output
from treesay.cli.shards import names_a_folder, plan_shards
from treesay.cli.writer import Writer
from treesay.intake import Wishes, check_wishes, order_for
from treesay.pipeline import BorrowedOrder
from treesay.ready import model_path
from treesay.stages.loading import Stages
from treesay.stages.ordering.stated import StatedOrder
from treesay.stages.style import Style
from treesay.streaming import MAX_N_BEST, executor_of


class SentenceFormat(StrEnum):
    text = "text"
    tokens = "tokens"
    words = "words"
    conllu = "conllu"
    sr = "sr"
    jsonl = "jsonl"


def realize(
    files: options.Files = None,
    model: options.ModelPath = None,
    engine: options.Engine = None,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="OUT",
            help="Write to this file. In a FOLDER/ each input gets one, unless it is finished.",
        ),
    ] = None,
    format: Annotated[
        SentenceFormat, Option(help="text is for readers; tokens is what the shared task scores.")
    ] = SentenceFormat.text,
    input: options.Input = options.InputName.auto,
    track: options.Track = options.TrackName.auto,
    no_hints: options.NoHints = False,
    keep_order: options.KeepOrder = False,
    keep_forms: options.KeepForms = False,
    order: options.Order = None,
    order_of: options.OrderOf = None,
    seed: options.Seed = 0,
    lexicon: options.Lexicon = None,
    contractions: options.Contractions = options.ContractionsName.auto,
    quotes: options.Quotes = None,
    n_best: Annotated[
        int | None,
        Option(metavar="K", min=1, max=MAX_N_BEST, help="Give up to K distinct sentences, scored."),
    ] = None,
    lm: options.LanguageModel = None,
    lm_weight: options.LanguageModelWeight = None,
    free: Annotated[
        bool,
        Option("--free", help="Lift the constraints of text2text or preorder, and count slips."),
    ] = False,
    jobs: options.Jobs = 1,
    cluster: options.ClusterAddress = None,
    strict: options.Strict = False,
) -> None:
    """Turn trees into sentences, one for each tree.

    A bad tree is reported and leaves an empty line or record; the run goes on, and then exits 1.
    """
    files = files or ["-"]
    if (n_best or 1) > 1 and format in (SentenceFormat.conllu, SentenceFormat.sr):
        message = f"--format {format} holds one sentence for each tree; use jsonl or text"
        raise BadParameter(message, param_hint="--n-best")
    if cluster not in (None, "local") and jobs > 1:
        raise BadParameter("a cluster has its own workers; leave it out", param_hint="--jobs")
    rows = options.read_rows(files, input, track, no_hints)
    style = Style(contractions.value, quotes.value if quotes else None)
    stages = options.stages_for(files, model, engine, lexicon, lm, lm_weight, free)
    other = _other_order(stages, order, order_of, seed)
    wishes = Wishes(keep_order, n_best or 1, strict, style, keep_forms=keep_forms, order=other)
    check_wishes(stages, wishes)
    writer = Writer(stages, wishes, format.value, scored=n_best is not None)
    executor, inputs = executor_of(stages, jobs, cluster), [*files, model_path(model), lexicon]
    inputs += [model_path(order_of)] if order_of else []
    if output is not None and names_a_folder(output):
        task = FileTask(writer, input, track, hints=not no_hints)
        realize_files(plan_shards(files, output, format.value, inputs), task, executor)
        return
    with Report(strict=strict) as report, open_output(output, inputs) as write:
        # A program that sends a tree and waits is answered, and others still get batches.
        idle = _stdin_is_idle if "-" in files else bool
        for results in executor.map(writer, writer.batches(rows, idle)):
            for text, outcome in results:
                report.count(outcome)
                write(text)
            if not results:
                sys.stdout.flush()
        report.require_a_good_tree(output)


def _other_order(
    stages: Stages, rules: str | None, lender: str | None, seed: int
) -> StatedOrder | BorrowedOrder | None:
    if rules is not None and lender is not None:
        raise BadParameter("an order is stated or borrowed, not both", param_hint="--order-of")
    try:
        return order_for(
            stages, rules if lender is None else options.stages_for([], lender, None, None), seed
        )
    except ValueError as error:
        raise BadParameter(str(error), param_hint="--order") from None


def _stdin_is_idle() -> bool:
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError, TypeError):  # Windows cannot tell, nor can a stand-in for stdin.
        return False
