"""Training from end to end: treebanks in, a model file out.

Each step gives parts that stand alone. To train one stage again and keep the others, save
`Model.of(old.info, [*old.parts.values(), new_part])`: of two parts of one name, the later counts.
"""

import os
import warnings
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from treesay import __version__
from treesay.errors import TreesayError, TreeWarning, check_choice, counted, missing_extra
from treesay.files import check_readable, check_writable, same_file
from treesay.modelfile import Model, Part, save_model
from treesay.pipeline.inventory import take_inventory
from treesay.pipeline.stages import Stages
from treesay.realizer import Realizer
from treesay.task.shallow import to_reference
from treesay.training.grammar import CLAUSES, MAX_PATTERNS, train_grammar
from treesay.training.progress import Progress, silent
from treesay.training.treebanks import Name, Treebank, hold_out, read_treebank
from treesay.training.wording import train_wording
from treesay.trees.reader import InputChoice
from treesay.trees.skeleton import Example


def train(
    files: Name | Iterable[Name],
    output: Name,
    *,
    dev: Name | Iterable[Name] = (),
    engine: Literal["neural", "grammar"] = "neural",
    inflector: Literal["lexicon", "seq2seq"] = "lexicon",
    clauses: Iterable[str] = CLAUSES,
    max_patterns: int = MAX_PATTERNS,
    language: str = "",
    licence: str | Sequence[str] = (),
    credit: str | Sequence[str] = (),
    input: InputChoice = "auto",
    seed: int = 0,
    jobs: int = 1,
    progress: Progress | None = None,
) -> None:
    """Learn a model from UD treebanks or the task's training files, and write it to `output`.

    The keywords are the flags of `treesay train`. `licence` and `credit` are given once for all
    files, or once for each. `progress` is called with a stage, its fraction done and a remark.
    """
    check_choice("engine", engine, ("neural", "grammar"))
    check_choice("inflector", inflector, ("lexicon", "seq2seq"))
    if max_patterns < 0 or jobs < 1:
        raise ValueError("max_patterns must not be negative, and jobs must be at least 1")
    files, dev, progress = _listed(files), _listed(dev), progress or silent
    credits = _credits(len(files), licence, credit)
    _check_ahead(files, dev, output, needs_torch=engine == "neural" or inflector == "seq2seq")
    grammar: dict[str, Any] = {"clauses": _relations(clauses), "max_patterns": max_patterns}

    treebanks = _read([*files, *dev], input, progress)
    treebanks, dev_banks = treebanks[: len(files)], treebanks[len(files) :]
    everything = _examples(treebanks)
    holding_out = engine == "neural" and not dev
    examples, tests = (
        hold_out(everything, seed) if holding_out else (everything, _examples(dev_banks))
    )

    # The counted stages come first: their peak of memory is over before torch is loaded.
    parts = counted_parts(examples, seed=seed, progress=progress, **grammar)
    if inflector == "seq2seq":
        parts.append(seq2seq_part(examples, seed=seed, progress=progress))
    if engine == "neural":
        saved = checkpoint_of(output)
        parts.append(
            neural_part(examples, tests, seed=seed, jobs=jobs, checkpoint=saved, progress=progress)
        )
    scores = dev_scores(Model.of({}, parts), tests, progress)
    if holding_out:  # Counting again is cheap, and the model then knows every word it was given.
        progress = _renamed(progress, "{}, all")
        parts += counted_parts(everything, seed=seed, progress=progress, **grammar)

    info = {
        "treesay_version": __version__,
        "language": language,
        "treebanks": [bank.description() | c for bank, c in zip(treebanks, credits, strict=True)],
        "options": {"engine": engine, "inflector": inflector, **grammar},
        "seed": seed,
        "dev": {"files": [bank.description()["file"] for bank in dev_banks], "trees": len(tests)},
        "dev_scores": scores,
    }
    save_model(Model.of(info, parts), output)
    if engine == "neural":
        checkpoint_of(output).unlink(missing_ok=True)


def checkpoint_of(output: Name) -> Path:
    """Where the neural engine's training keeps its state, so that it can go on after a stop."""
    return Path(os.fspath(output) + ".checkpoint")


def _listed(files: Name | Iterable[Name]) -> list[Name]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)


def _relations(clauses: Iterable[str]) -> list[str]:
    names = clauses.split(",") if isinstance(clauses, str) else clauses
    return sorted({name.strip().lower() for name in names} - {""})


def _credits(
    count: int, licence: str | Sequence[str], credit: str | Sequence[str]
) -> list[dict[str, str]]:
    """Each file's licence and credit."""
    credits: list[dict[str, str]] = [{} for _ in range(count)]
    for key, given in (("licence", licence), ("credit", credit)):
        values = [given] if isinstance(given, str) else list(given) or [""]
        if len(values) not in (1, count):
            raise ValueError(f"give one {key} for all {count} files, or one for each")
        for number, entry in enumerate(credits):
            entry[key] = values[number % len(values)]
    return credits


def _check_ahead(files: list[Name], dev: list[Name], output: Name, needs_torch: bool) -> None:
    """Fail now on whatever would otherwise fail after long work."""
    if not files:
        raise ValueError("there are no files to train on")
    for file in (*files, *dev):
        check_readable(file)
        if same_file(file, output):
            cause = "the model would overwrite one of its inputs"
            raise TreesayError(cause, "name another file", file=os.fspath(output))
    check_writable(output)
    if needs_torch and not (find_spec("torch") and find_spec("onnx")):
        alternative = "use --engine grammar with the lexicon inflector, or, "
        raise missing_extra("torch and onnx, which are not installed", "train", alternative)


def _read(files: list[Name], input: InputChoice, progress: Progress) -> list[Treebank]:
    treebanks: list[Treebank] = []
    progress("reading", 0.0, "")
    for file in files:
        treebanks.append(read_treebank(file, input))
        trees = sum(len(treebank.examples) for treebank in treebanks)
        progress("reading", len(treebanks) / len(files), counted(trees, "tree"))
    return treebanks


def _examples(treebanks: list[Treebank]) -> list[Example]:
    return [example for treebank in treebanks for example in treebank.examples]


def counted_parts(
    examples: list[Example], *, seed: int = 0, progress: Progress = silent, **grammar: Any
) -> list[Part]:
    """All that a model needs to realise with the grammar. `grammar` goes to `train_grammar`."""
    return [
        Part.of("grammar", train_grammar(examples, progress=progress, **grammar)),
        Part.of("wording", train_wording(examples, seed=seed, progress=progress)),
        Part.of("inventory", take_inventory([example.skeleton for example in examples])),
    ]


def seq2seq_part(examples: list[Example], *, seed: int = 0, progress: Progress = silent) -> Part:
    from treesay.training.seq2seq import train_seq2seq

    return Part.of("seq2seq", train_seq2seq(examples, seed=seed, progress=progress))


def neural_part(
    examples: list[Example],
    dev: list[Example],
    *,
    seed: int = 0,
    jobs: int = 1,
    checkpoint: Path | None = None,
    progress: Progress = silent,
) -> Part:
    from treesay.training.neural import train_neural

    contents = train_neural(
        examples, dev, seed=seed, jobs=jobs, checkpoint=checkpoint, progress=progress
    )
    return Part.of("neural", contents)


def _renamed(progress: Progress, pattern: str) -> Progress:
    return lambda stage, done, remark: progress(pattern.format(stage), done, remark)


def dev_scores(model: Model, dev: list[Example], progress: Progress = silent) -> dict[str, Any]:
    """Each engine's scores from end to end, as `treesay score` would give them."""
    if not dev:
        return {}
    from treesay.evaluation.metrics import corpus_scores

    references = [to_reference(example.tree) for example in dev]
    scores = {}
    progress("scoring", 0.0, "")
    for engine in model.engines:
        sentences = Realizer(Stages(model, engine, None)).realize_all(e.tree for e in dev)
        with warnings.catch_warnings(action="ignore", category=TreeWarning):
            found = corpus_scores([" ".join(s.tokens) for s in sentences], references)
        scores[engine] = {name: round(found[name], 2) for name in ("bleu", "nist", "dist", "exact")}
        remark = ", ".join(f"{name} {found['bleu']:.2f}" for name, found in scores.items())
        progress("scoring", len(scores) / len(model.engines), f"dev BLEU: {remark}")
    return scores
