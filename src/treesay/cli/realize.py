"""`treesay realize`."""

import select
import sys
from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import BadParameter, Option

from treesay.batch.style import Style
from treesay.cli import options
from treesay.cli.output import Outcome, Report, open_output
from treesay.errors import TreeError
from treesay.executors import batched
from treesay.modelfile import BUNDLED
from treesay.sentence import Format, Sentence, format_error
from treesay.stages.loading import Stages
from treesay.streaming import (
    BATCH_WORDS,
    MAX_N_BEST,
    Wishes,
    check_wishes,
    executor_of,
    realize_stream,
)
from treesay.trees.reader import TreeRows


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
    output: options.Output = None,
    format: Annotated[
        SentenceFormat, Option(help="text is for readers; tokens is what the shared task scores.")
    ] = SentenceFormat.text,
    input: options.Input = options.InputName.auto,
    track: options.Track = options.TrackName.auto,
    no_hints: options.NoHints = False,
    keep_order: options.KeepOrder = False,
    keep_forms: options.KeepForms = False,
    lexicon: options.Lexicon = None,
    contractions: options.Contractions = options.ContractionsName.auto,
    quotes: options.Quotes = None,
    n_best: Annotated[
        int | None,
        Option(metavar="K", min=1, max=MAX_N_BEST, help="Give up to K distinct sentences, scored."),
    ] = None,
    lm: options.LanguageModel = None,
    lm_weight: options.LanguageModelWeight = None,
    jobs: options.Jobs = 1,
    strict: options.Strict = False,
) -> None:
    """Turn trees into sentences, one for each tree.

    A bad tree is reported and leaves an empty line or record; the run goes on, and then exits 1.
    """
    files = files or ["-"]
    if (n_best or 1) > 1 and format in (SentenceFormat.conllu, SentenceFormat.sr):
        message = f"--format {format} holds one sentence for each tree; use jsonl or text"
        raise BadParameter(message, param_hint="--n-best")
    rows = enumerate(options.read_rows(files, input, track, no_hints), start=1)
    style = Style(contractions.value, quotes.value if quotes else None)
    wishes = Wishes(keep_order, n_best or 1, strict, style, keep_forms=keep_forms)
    with (
        Report(strict=strict) as report,
        open_output(output, [*files, model or BUNDLED, lexicon]) as write,
    ):
        stages = options.stages_for(files, model, engine, lexicon, lm, lm_weight)
        check_wishes(stages, wishes)
        work = partial(_written, stages, wishes, format.value, n_best is not None)
        # A program that sends a tree and waits is answered, and others still get batches.
        idle = _stdin_is_idle if "-" in files else bool
        batches = batched(
            rows, lambda r: len(r[1].block.rows) * wishes.n_best + 1, BATCH_WORDS, idle
        )
        for results in executor_of(stages, jobs).map(work, batches):
            for text, outcome in results:
                report.count(outcome)
                write(text)
            if not results:
                sys.stdout.flush()
        report.require_a_good_tree(output)


def _written(
    stages: Stages, wishes: Wishes, format: Format, scored: bool, batch: list[tuple[int, TreeRows]]
) -> list[tuple[str, Outcome]]:
    """Rows in and text out, so that all the work between them can be a worker's."""
    first, results = batch[0][0], list[tuple[str, Outcome]]()
    sentences = realize_stream(
        stages, (rows.build(lazily=True) for _, rows in batch), wishes, first=first
    )
    for number, result in enumerate(sentences, first):
        if isinstance(result, TreeError):
            results.append((format_error(result, format, number), result))
        else:
            text = _scored(result, format) if scored else result.format(format)
            results.append((text, result.warnings))
    return results


def _scored(sentence: Sentence, format: Format) -> str:
    """The n best on one line, as sentence, score, sentence, score… with tabs between."""
    if format not in ("text", "tokens", "words"):
        return sentence.format(format)
    ranked = (sentence, *sentence.alternatives)
    return "\t".join(f"{s.format(format)[:-1]}\t{s.score:z.3f}" for s in ranked) + "\n"


def _stdin_is_idle() -> bool:
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError, TypeError):  # Windows cannot tell, nor can a stand-in for stdin.
        return False
