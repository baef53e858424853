"""Train a model for each language with the default settings, and score the rows of test-sets.tsv.

    python benchmarks/quality.py MODELS [NAME...] [--track deep] [--engine ENGINE] [--lm NAME]
        [--teachers N]

MODELS is a folder that keeps the models, so that each is trained once, and the outputs. A NAME is a
language or a test set; the default is all. With a grammar engine or preorder, a missing model is
trained without torch. Tune with --dev, which scores the task's dev inputs. With --teachers, so many
models are trained from different seeds, and the one that is scored is distilled from them.
"""

import argparse
import time
import warnings
from pathlib import Path
from random import Random

from common import data_folder, print_header, print_row, table

import treesay
from treesay.cli.main import main as command
from treesay.evaluation.comparison import compare
from treesay.evaluation.corpus import read_outputs, read_reference
from treesay.evaluation.metrics import tidy
from treesay.task.shallow import to_shallow
from treesay.training.networks.settings import ordering_settings

PUBLISHED = {"bme_2020": "BME-TUW", "ims_2020a": "IMS", "best_published": "Best published"}


def model_of(language, folder, engine):
    """The language's model. The task's deep training files are used where there are any."""
    full, light = folder / f"{language}.treesay", folder / f"{language}-{engine}.treesay"
    path = full if engine == "neural" or (engine == "grammar" and full.exists()) else light
    return trained(path, language, engine)


def student_of(language, folder, teachers):
    """It is as wide as its teachers, and learns for half as long again."""
    first = model_of(language, folder, "neural")
    others = [
        trained(folder / f"{language}-{seed}.treesay", language, "neural", f"--seed={seed}")
        for seed in range(1, teachers)
    ]
    banks = treesay.load(first).info["treebanks"]
    usual = ordering_settings(sum(bank["words"] for bank in banks if "DEEP" not in bank["file"]))
    flags = [f"--width={usual.width}", f"--epochs={usual.epochs * 3 // 2}"]
    flags += [f"--teacher={teacher}" for teacher in (first, *others)]
    return trained(folder / f"{language}-of-{teachers}.treesay", language, "neural", *flags)


def trained(path, language, engine, *more):
    if path.exists():
        return path
    data = data_folder()
    (sets,) = [row for row in table("training-sets.tsv") if row["language"] == language]
    flags = [data / name for name in sets["train"].split()]
    flags += [f"--dev={data / name}" for name in sets["dev"].split() if name != "-"]
    if engine != "neural":
        flags.append(f"--engine={engine}")
    elif any((r["language"], r["track"]) == (language, "deep") for r in table("test-sets.tsv")):
        flags += ["--deep", *sorted(data.glob(f"sr19/T2-train/{language}_*"))]
    if status := command(["train", f"--output={path}", *more, *map(str, flags)]):
        raise SystemExit(status)
    return path


def score(row, realizer, output):
    """The row's result, its cased and detokenised exact match, and the CPU time for each word."""
    data = data_folder()
    trees = list(treesay.read(data / row["input"]))
    trees = [to_shallow(tree, Random(0)) if tree.ordered else tree for tree in trees]
    start = time.process_time()
    sentences = list(realizer.realize_all(trees))
    seconds = time.process_time() - start
    output.write_text("".join(s.format("jsonl") for s in sentences), encoding="utf-8")
    reference = read_reference(data / row["reference"])
    (result,) = compare(read_outputs([str(output)], reference), reference)
    matches = [tidy(s.text) == e.text for s, e in zip(sentences, reference.entries, strict=True)]
    # A reference of plain tokens does not show the finished text.
    exact = f"{100 * sum(matches) / len(matches):.1f}" if reference.entries[0].tree else "–"
    return result, exact, seconds / sum(len(sentence.words) for sentence in sentences)


def chosen_rows(arguments):
    for row in table("test-sets.tsv"):
        named = not arguments.names or {row["name"], row["language"]} & set(arguments.names)
        if named and row["track"] == arguments.track:
            if arguments.dev:
                row |= {key: row[key].replace("test", "dev") for key in ("input", "reference")}
                row |= dict.fromkeys(PUBLISHED, "-")
            yield row


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("models", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--track", choices=["shallow", "deep"], default="shallow")
    parser.add_argument("--engine", default="neural")
    parser.add_argument("--lm")
    parser.add_argument("--lm-weight", type=float)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--model", help="score this model, and train none")
    source.add_argument("--teachers", type=int, default=0)
    parser.add_argument("--dev", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    arguments.models.mkdir(parents=True, exist_ok=True)
    kind = "neural" if arguments.track == "deep" else arguments.engine.removesuffix("-2019")
    settings = {key: getattr(arguments, key) for key in ("engine", "lm", "lm_weight")}
    system = arguments.engine + (f"+{Path(arguments.lm).name}" if arguments.lm else "")
    system += f"-of-{arguments.teachers}" * bool(arguments.teachers)

    columns = ["BLEU", "95% interval", "NIST", "DIST", "Exact text, %", *PUBLISHED.values()]
    print_header("Test set", *columns, "ms a word")
    for row in chosen_rows(arguments):
        if arguments.teachers:
            path = student_of(row["language"], arguments.models, arguments.teachers)
        else:
            path = arguments.model or model_of(row["language"], arguments.models, kind)
        output = arguments.models / f"{row['name']}.{row['track']}.{system}.jsonl"
        result, exact, seconds = score(row, treesay.load(path, **settings), output)
        bleu, nist, dist = (f"{result.scores[name]:.2f}" for name in ("bleu", "nist", "dist"))
        interval = "–".join(f"{end:.1f}" for end in result.intervals["bleu"])
        name = row["name"] + " †" * (row["comparable"] == "no")
        published = [row[key].replace("-", "–") for key in PUBLISHED]
        print_row(name, bleu, interval, nist, dist, exact, *published, f"{1000 * seconds:.2f}")


if __name__ == "__main__":
    main()
