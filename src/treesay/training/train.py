"""Training from end to end: treebanks in, a model file out.

Each step gives parts that stand alone. To train one stage again and keep the others, save
`Model.of(old.info, [*old.parts.values(), new_part])`: of two parts of one name, the later counts.
"""

import os
import shutil
import warnings
from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from treesay.errors import (
    ModelError,
    TreesayError,
    TreeWarning,
    check_choice,
    counted,
    missing_extra,
)
from treesay.files import check_readable, check_writable, same_file
from treesay.formats.reader import InputChoice
from treesay.language import folder_of
from treesay.modelfile import Model, Part, open_model, save_model
from treesay.progress import Progress, silent
from treesay.realizer import Realizer
from treesay.sentence import Sentence
from treesay.stages.engines import engines_of
from treesay.stages.inventory import take_inventory
from treesay.stages.loading import Stages
from treesay.stages.text2text.network import load_base
from treesay.task.deep import deepen, guess_language
from treesay.task.shallow import to_reference
from treesay.training.completion.pairs import pairs_of
from treesay.training.grammar import CLAUSES, MAX_PATTERNS, train_grammar
from treesay.training.preorder import train_preorder
from treesay.training.repositories import sources_of
from treesay.training.reuse import checksum_of, network_checksum, reusable_networks
from treesay.training.text.silver import read_silver
from treesay.training.treebanks import Name, Treebank, editions_of, hold_out, read_treebank
from treesay.training.wording import train_wording
from treesay.training.wording.resources import Resources, read_resources
from treesay.trees.skeleton import Example
from treesay.version import __version__


def train(
    files: Name | Iterable[Name],
    output: Name,
    *,
    dev: Name | Iterable[Name] = (),
    text: Name | Iterable[Name] = (),
    encoder: Name | None = None,
    parses: Name | None = None,
    silver: Name | Iterable[Name] = (),
    teacher: Name | Iterable[Name] = (),
    engine: Literal["neural", "grammar", "text2text", "preorder"] = "neural",
    pretrained: Name | None = None,
    deep: bool = False,
    inflector: Literal["lexicon", "seq2seq"] = "lexicon",
    clauses: Iterable[str] = CLAUSES,
    max_patterns: int = MAX_PATTERNS,
    language: str = "",
    dictionary: Name | Iterable[Name] = (),
    words: Name | Iterable[Name] = (),
    pronunciations: Name | Iterable[Name] = (),
    epochs: int | None = None,
    width: int | None = None,
    licence: str | Sequence[str] = (),
    credit: str | Sequence[str] = (),
    input: InputChoice = "auto",
    seed: int = 0,
    jobs: int = 1,
    reuse: Name | None = None,
    progress: Progress | None = None,
) -> None:
    """Learn a model from UD treebanks, their folders or the task's files, and write it to `output`.

    The keywords are the flags of `treesay train`. `licence` and `credit` are given once for all
    treebanks, once for each, or once for each and then for each dictionary, word list, file of
    pronunciations, silver file and text. `reuse` is an earlier model, whose networks are kept if
    they learnt from the same trees with the same options. `progress` is given a stage, its fraction
    done and a remark.
    """
    check_choice("engine", engine, ("neural", "grammar", "text2text", "preorder"))
    if (engine == "text2text") != bool(pretrained):
        raise ValueError('engine="text2text" and pretrained, the model that it tunes, go together')
    check_choice("inflector", inflector, ("lexicon", "seq2seq"))
    if max_patterns < 0 or jobs < 1:
        raise ValueError("max_patterns must not be negative, and jobs must be at least 1")
    shape: dict[str, Any] = {
        key: n for key, n in (("epochs", epochs), ("width", width)) if n is not None
    }
    if shape and (engine in ("grammar", "preorder") or min(shape.values()) < 1 or (width or 0) % 4):
        raise ValueError("epochs and width go with the neural engine, and width is a multiple of 4")
    if pretrained and width:
        raise ValueError("width goes with the neural engine; a pretrained model has its own")
    files, dev, language = sources_of(_listed(files), _listed(dev), language)
    progress = progress or silent
    lists = [_listed(given) for given in (dictionary, words, pronunciations)]
    silver, text, teacher = _listed(silver), _listed(text), _listed(teacher)
    if (silver or text or teacher) and engine != "neural":
        raise ValueError("text, silver trees and teachers go with the neural engine")
    if (encoder or parses) and not text:
        raise ValueError("encoder and parses go with text")
    others = [file for given in (*lists, silver, text) for file in given]
    credits = _credits(len(files), len(others), licence, credit)
    networks = engine == "neural" or deep
    _check_ahead(files, [*dev, *others], output, needs_torch=networks or inflector == "seq2seq")
    grammar: dict[str, Any] = {"clauses": _relations(clauses), "max_patterns": max_patterns}
    teachers = [_teaching_parts(name, language) for name in teacher]
    orderers = [own["neural"] for own in teachers]
    completers = [own["completion"] for own in teachers if "completion" in own]
    base = load_base(os.fspath(pretrained)) if pretrained else None

    resources = read_resources(language, *lists)
    treebanks = _read(files, input, deep, progress)
    dev_banks = _read(dev, input, False, _renamed(progress, "{} dev"))
    everything = editions_of(treebanks)
    holding_out = (networks or bool(base)) and not dev
    sentences, held = hold_out(everything, seed) if holding_out else (everything, [])
    examples = [editions[0] for editions in sentences]
    tests = [editions[0] for editions in held] or _examples(dev_banks)
    pairs = pairs_of(examples, treebanks) if deep else []
    folder, trees = Path(parses or checkpoint_of(output, "text")), list[Path]()
    if text:
        from treesay.training.text.parsing import parse_texts

        name = os.fspath(encoder) if encoder else None
        trees = parse_texts(text, [e.tree for e in examples], name, folder, jobs, progress)
    parsed = (
        read_silver([*silver, *trees], input, tests, output, progress) if silver or text else None
    )
    if parsed:
        for file, path in zip(parsed.files[len(silver) :], text, strict=True):
            file |= {"file": Path(path).name, "kind": "text"}
        resources.files += parsed.files
        resources.names, resources.text = parsed.forms.names(), parsed.sample
        listed = {base for base, _ in resources.forms}
        resources.silver = parsed.forms.beyond((e[0] for e in everything), listed)

    options = {"engine": engine, "deep": deep, "inflector": inflector, **grammar} | shape
    lenders = {"pretrained": pretrained, "encoder": encoder}
    options |= {key: _public_name(name) for key, name in lenders.items() if name}
    info: dict[str, Any] = {
        "treesay_version": __version__,
        "language": language,
        "treebanks": [bank.description() | c for bank, c in zip(treebanks, credits, strict=False)],
        "resources": [a | b for a, b in zip(resources.files, credits[len(files) :], strict=True)],
        "options": options,
        "seed": seed,
        "dev": {"files": [bank.description()["file"] for bank in dev_banks], "trees": len(tests)},
        "inputs": checksum_of([*files, *dev]),
        "silver": checksum_of([*silver, *text]),
    }
    info |= {"teachers": list(map(network_checksum, orderers))} if teachers else {}
    kept = reusable_networks(reuse, info) if reuse else {}

    # The counted stages come first: their peak of memory is over before torch is loaded.
    parts = counted_parts(sentences, resources, seed=seed, progress=progress, **grammar)
    run: dict[str, Any] = {"seed": seed, "jobs": jobs, "progress": progress}
    parts += kept.values()
    if inflector == "seq2seq" and "seq2seq" not in kept:
        from treesay.training.seq2seq import train_seq2seq

        parts.append(Part.of("seq2seq", train_seq2seq(examples, **run)))
    if engine == "neural" and "neural" not in kept:
        from treesay.training.ordering import train_neural

        saved = checkpoint_of(output, "neural")
        contents = train_neural(
            sentences, tests, silver=parsed, teachers=orderers, checkpoint=saved, **shape, **run
        )
        parts.append(Part.of("neural", contents))
    if deep and "completion" not in kept:
        from treesay.training.completion.trainer import train_completion

        saved, dev_pairs = checkpoint_of(output, "deep"), pairs_of(tests, dev_banks or treebanks)
        contents = train_completion(pairs, dev_pairs, teachers=completers, checkpoint=saved, **run)
        parts.append(Part.of("completion", contents))
    if base:
        from treesay.training.text2text import SCORED_TREES, train_text2text

        saved = checkpoint_of(output, "text2text")
        contents = train_text2text(examples, pairs, base, checkpoint=saved, **shape, **run)
        parts.append(Part.of("text2text", contents))
        tests = tests[:: 1 + len(tests) // SCORED_TREES]
        info["dev"]["trees"] = len(tests)
    if engine == "preorder":
        vocabulary = Stages(Model.of({}, parts), "grammar").word.vocabulary
        parts.append(Part.of("preorder", train_preorder(examples, vocabulary, seed, progress)))
    scores = dev_scores(Model.of({}, parts), tests, progress)
    if holding_out:  # Counting again is cheap, and the model then knows every word it was given.
        progress = _renamed(progress, "{}, all")
        resources.is_reported = True
        parts += counted_parts(everything, resources, seed=seed, progress=progress, **grammar)

    info["dev_scores"] = scores
    save_model(Model.of(info, parts), output)
    for network in ("neural", "deep", "text2text"):
        checkpoint_of(output, network).unlink(missing_ok=True)
    if text and not parses:
        shutil.rmtree(folder)


def _teaching_parts(name: Name, language: str) -> Mapping[str, Part]:
    model = open_model(name)
    if "neural" not in model.parts:
        cause = "the model has no neural engine, so it cannot teach"
        raise ModelError(
            cause, "name one that was trained with the default engine", file=model.file
        )
    ours, theirs = folder_of(language), folder_of(model.info.get("language", ""))
    if ours and theirs and ours != theirs:
        cause = f"the teacher's language is {theirs.name}, and the treebank's is {ours.name}"
        raise ModelError(cause, "name a model of the same language", file=model.file)
    return model.parts


def _public_name(model: Name) -> str:
    """The folder that a pretrained model lay in is nobody's business."""
    return Path(model).resolve().name if Path(model).is_dir() else os.fspath(model)


def checkpoint_of(output: Name, network: str) -> Path:
    """Where a network's training keeps its state, so that it can go on after a stop."""
    return Path(f"{os.fspath(output)}.{network}.checkpoint")


def _listed(files: Name | Iterable[Name]) -> list[Name]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)


def _relations(clauses: Iterable[str]) -> list[str]:
    names = clauses.split(",") if isinstance(clauses, str) else clauses
    return sorted({name.strip().lower() for name in names} - {""})


def _credits(
    treebanks: int, others: int, licence: str | Sequence[str], credit: str | Sequence[str]
) -> list[dict[str, str]]:
    """Each file's licence and credit, the treebanks' first."""
    columns = {}
    for key, given in (("licence", licence), ("credit", credit)):
        values = [given] if isinstance(given, str) else list(given) or [""]
        if len(values) not in (1, treebanks, treebanks + others):
            raise ValueError(f"give one {key} for all {treebanks} files, or one for each")
        columns[key] = values * (treebanks if len(values) == 1 else 1) + [""] * others
    return [{key: columns[key][n] for key in columns} for n in range(treebanks + others)]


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
    if needs_torch and not all(map(find_spec, ("torch", "onnx", "onnxscript", "numba"))):
        alternative = "use --engine grammar without --deep or seq2seq, or, "
        raise missing_extra(
            "torch, onnx, onnxscript and numba, which are not installed", "train", alternative
        )


def _read(files: list[Name], input: InputChoice, deep: bool, progress: Progress) -> list[Treebank]:
    treebanks: list[Treebank] = []
    for file in files:
        progress("reading", len(treebanks) / len(files), "")
        treebanks.append(read_treebank(file, input, deep))
        trees = sum(len(treebank.examples) for treebank in treebanks)
        progress("reading", len(treebanks) / len(files), counted(trees, "tree"))
    if treebanks and all(treebank.is_deep for treebank in treebanks):
        cause = "deep trees alone do not show their sentences"
        raise TreesayError(cause, "give their treebank too", file=treebanks[0].name)
    return treebanks


def _examples(treebanks: list[Treebank]) -> list[Example]:
    return [example for bank in treebanks if not bank.is_deep for example in bank.examples]


def counted_parts(
    sentences: list[list[Example]],
    resources: Resources,
    *,
    seed: int = 0,
    progress: Progress = silent,
    **grammar: Any,
) -> list[Part]:
    """All that a model needs to realise with the grammar. `grammar` goes to `train_grammar`."""
    examples = [example for editions in sentences for example in editions]
    patterns = Part.of("grammar", train_grammar(examples, progress=progress, **grammar))
    wording, tables = train_wording(sentences, resources, seed=seed, progress=progress)
    skeletons, listed = (
        [e.skeleton for e in examples],
        (t.split("\t")[1] for t in wording["slot-tags"]),
    )
    return [
        patterns,
        Part.of("wording", wording),
        Part.of("language", {"tables": tables}),
        Part.of("inventory", take_inventory(skeletons, listed=listed)),
    ]


def _renamed(progress: Progress, pattern: str) -> Progress:
    return lambda stage, done, remark: progress(pattern.format(stage), done, remark)


def dev_scores(model: Model, dev: list[Example], progress: Progress = silent) -> dict[str, Any]:
    """Each engine's scores from end to end, as `treesay score` would give them."""
    if not dev:
        return {}
    from treesay.evaluation.metrics import corpus_scores

    trees = [example.tree for example in dev]
    references = list(map(to_reference, trees))
    runs = {engine: (engine, trees) for engine in engines_of(model)}
    if "deep" in model.tracks:
        language = guess_language(trees)
        runs["deep track"] = engines_of(model)[0], [deepen(tree, language).tree for tree in trees]
    scores = {}
    progress("scoring", 0.0, "")
    for name, (engine, inputs) in runs.items():
        results = Realizer(Stages(model, engine)).realize_all(inputs, errors="yield")
        with warnings.catch_warnings(action="ignore", category=TreeWarning):
            outputs = [" ".join(s.tokens) if isinstance(s, Sentence) else "" for s in results]
        found = corpus_scores(outputs, references)
        scores[name] = {key: round(found[key], 2) for key in ("bleu", "nist", "dist", "exact")}
        remark = ", ".join(f"{name} {found['bleu']:.2f}" for name, found in scores.items())
        progress("scoring", len(scores) / len(runs), f"dev BLEU: {remark}")
    return scores
