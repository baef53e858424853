"""`treesay realize`."""

import select
import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any

from typer import BadParameter, Option

from treesay.cli import options
from treesay.cli.output import Report, open_output
from treesay.errors import TreeError
from treesay.modelfile import BUNDLED
from treesay.realizer import MAX_N_BEST, Pause
from treesay.sentence import Format, Sentence, format_error
from treesay.trees.tree import Tree


class FormatName(StrEnum):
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
        FormatName, Option(help="text is for readers; tokens is what the shared task scores.")
    ] = FormatName.text,
    input: options.Input = options.InputName.auto,
    track: options.Track = options.TrackName.auto,
    no_hints: options.NoHints = False,
    keep_order: options.KeepOrder = False,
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
    if (n_best or 1) > 1 and format in (FormatName.conllu, FormatName.sr):
        message = f"--format {format} holds one sentence for each tree; use jsonl or text"
        raise BadParameter(message, param_hint="--n-best")
    trees = options.read_inputs(files, input, track, no_hints)
    inputs = [*files, model or BUNDLED, lexicon]
    with Report(strict=strict) as report, open_output(output, inputs) as write:
        realizer = options.load_realizer(files, model, engine, lexicon, lm, lm_weight)
        results = realizer.realize_all(
            _with_pauses(trees) if "-" in files else trees,
            keep_order=keep_order,
            n_best=n_best or 1,
            strict=strict,
            contractions=contractions.value,
            quotes=quotes.value if quotes else None,
            jobs=jobs,
            errors="yield",
        )
        for number, result in enumerate(results, start=1):
            if isinstance(result, TreeError):
                report.bad(result)
                write(format_error(result, format.value, number))
            else:
                report.good(result.warnings)
                write(_scored(result, format.value) if n_best else result.format(format.value))


def _scored(sentence: Sentence, format: Format) -> str:
    """The n best on one line, as sentence, score, sentence, score… with tabs between."""
    if format not in ("text", "tokens", "words"):
        return sentence.format(format)
    ranked = (sentence, *sentence.alternatives)
    return "\t".join(f"{s.format(format)[:-1]}\t{s.score:z.3f}" for s in ranked) + "\n"


def _with_pauses(trees: Iterator[Tree | TreeError]) -> Iterator[Any]:
    """Answer a program that sends a tree and waits, without giving up batches for the others."""
    for tree in trees:
        yield tree
        if _stdin_is_idle():
            yield Pause()
            sys.stdout.flush()


def _stdin_is_idle() -> bool:
    try:
        return not select.select([sys.stdin], [], [], 0)[0]
    except (OSError, ValueError, TypeError):  # Windows cannot tell, nor can a stand-in for stdin.
        return False
