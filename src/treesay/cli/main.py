"""The `treesay` command: finds the verb, runs it, and turns every way of ending into a status."""

import gc
import importlib
import io
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from glob import glob
from types import FrameType

from treesay.errors import TreesayError, TreeWarning, debugging
from treesay.version import __version__

# A verb lives in cli/VERB.py, as a function of its own name or as a `typer.Typer` named `app`.
# Its module is imported only when it runs, so that no verb pays for another's libraries.
VERBS = {
    "realize": "Turn trees into sentences.",
    "demo": "Show what treesay does, on a few built-in trees.",
    "train": "Learn a model from treebanks.",
    "info": "Describe a model.",
    "explain": "Show why a tree comes out as it does.",
    "likelihood": "Give the log probability of each sentence as it was written.",
    "pairs": "Make minimal pairs of a grammatical and an ungrammatical sentence.",
    "change": "Make one change in every sentence, such as to the plural or the past.",
    "check": "Find likely annotation errors in a treebank.",
    "convert": "Make task inputs, references or PENMAN graphs from a treebank.",
    "select": "Pick sentences from parsed text, to make a test set.",
    "score": "Compare outputs with references.",
    "assess": "Prepare and analyse human ratings.",
    "grammar": "Export, run and look into grammars.",
    "serve": "Serve models over HTTP, with a playground.",
}

BAD_DATA, BAD_COMMAND_LINE = 1, 2
# As a shell reports a program that SIGINT or SIGPIPE ended.
INTERRUPTED, PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit status."""
    if arguments is not None:
        return _status_of(arguments)
    _prepare_process()
    status = _status_of(sys.argv[1:])
    gc.freeze()  # Python would sweep every object before it exits, for a tenth of a short run.
    return status


def _status_of(arguments: Sequence[str]) -> int:
    try:
        status = _dispatch(list(arguments))
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_stdout()
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if debugging() and not isinstance(error, TreesayError):
            raise
        print(f"error: {_describe(error)}", file=sys.stderr)
        try:
            sys.stdout.flush()
        except OSError:
            _discard_stdout()
        return BAD_DATA
    return status


def _prepare_process() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # The shell closed it.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    # Unwinding, where the default is to die at once, lets unfinished files be removed.
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # Under nohup it is ignored.
            signal.signal(number, _terminate)
    # Trees make hardly any cycles, and looking for them as often as usual costs a tenth of a run.
    gc.set_threshold(400_000, 20)
    # The arrays are too small to gain from BLAS threads, which cost start-up time and CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _terminate(number: int, frame: FrameType | None) -> None:
    raise SystemExit(128 + number)


def _dispatch(arguments: list[str]) -> int:
    verb = arguments[0] if arguments else None
    if verb in VERBS:
        return _run(verb, arguments[1:])
    if verb in ("--version", "-V"):
        print(f"treesay {__version__}")
        return 0
    if verb in ("--help", "-h", "help"):
        print(_usage())
        return 0
    print(_usage(), file=sys.stderr)
    if verb is not None:
        close = get_close_matches(verb, VERBS, n=1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        print(f"\nerror: there is no verb {verb!r}.{guess}", file=sys.stderr)
    return BAD_COMMAND_LINE


def _usage() -> str:
    verbs = "\n".join(f"  {verb:<12}{summary}" for verb, summary in VERBS.items())
    return (
        "Usage: treesay VERB [OPTIONS]\n\n"
        "A multilingual surface realiser: a Universal Dependencies tree in, the sentence out.\n\n"
        f"Verbs:\n{verbs}\n\n"
        "`treesay VERB --help` lists a verb's options; `treesay --version` prints the version."
    )


def _run(verb: str, arguments: list[str]) -> int:
    import typer

    module = importlib.import_module(f"treesay.cli.{verb}")
    app = getattr(module, "app", None)
    if app is None:
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command()(getattr(module, verb))
    command = typer.main.get_command(app)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", TreeWarning)  # The verbs report these, counted.
            command.main(
                _expanded(arguments), f"treesay {verb}", help_option_names=["--help", "-h"]
            )
    except SystemExit as ending:
        # Typer and rich both turn a closed pipe into status 1, which here means bad data.
        if isinstance(ending.__context__, BrokenPipeError):
            raise BrokenPipeError from None
        return int(ending.code or 0)
    return 0


def _expanded(arguments: list[str]) -> list[str]:
    """Windows leaves wildcards to the program, and Typer expands none in arguments it is handed."""
    if sys.platform != "win32":
        return arguments
    return [name for argument in arguments for name in sorted(glob(argument)) or [argument]]  # noqa: PTH207


def _describe(error: Exception) -> str:
    if isinstance(error, TreesayError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory. Fix: use less data or fewer --jobs."
    if isinstance(error, OSError):
        return f"{error.filename or 'input or output failed'}: {error.strerror or error}."
    return (
        f"this is a bug in treesay ({type(error).__name__}: {error}). "
        "Fix: run it again with TREESAY_DEBUG=1, and report what that prints."
    )


def _discard_stdout() -> None:
    """Keep Python from complaining, as it exits, of output that can no longer be written."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())  # type: ignore[union-attr]
