"""Fine-tune a pretrained model on English, and score it with and without constraints.

    python benchmarks/text2text.py MODELS PRETRAINED SENTENCES [SET...] [--every N] [--dev]

MODELS is a folder that keeps the models, so that each is trained once. The network learns from a
random sample of SENTENCES, in both tracks, for one epoch. The other stages learn from all the data,
as they do for the other engines. A SET is an English test set, and the default is all four.
`--every N` scores each Nth sentence only. A yardstick is the CPU time that `conllu.parse` takes on
the shallow input of the sentences scored.
"""

import argparse
import time
import warnings
from collections import Counter
from pathlib import Path
from random import Random

import torch
from common import data_folder, print_header, print_row, table, text_of, yardstick

import treesay
from treesay.cli.writer import fidelity_of
from treesay.evaluation.metrics import corpus_scores
from treesay.modelfile import Model, Part, open_model, save_model
from treesay.stages.style import DROPPED, INVENTED
from treesay.stages.text2text.network import load_base
from treesay.task.shallow import to_reference
from treesay.training.completion.pairs import pairs_of
from treesay.training.text2text import train_text2text
from treesay.training.treebanks import read_treebank
from treesay.trees.batch import Batch
from treesay.trees.skeleton import skeleton_of


def english(column):
    (sets,) = [row for row in table("training-sets.tsv") if row["language"] == "en"]
    return [data_folder() / name for name in sets[column].split()]


def training_files():
    return english("train") + sorted(data_folder().glob("sr19/T2-train/en_*"))


def other_stages(folder):
    if not (path := folder / "en-grammar-deep.treesay").exists():
        treesay.train(training_files(), path, dev=english("dev"), engine="grammar", deep=True)
    return open_model(path)


def tuned(folder, pretrained, sentences):
    """The path of a model. Its manifest has the size and the cost of the fine-tuning."""
    if (path := folder / f"{Path(pretrained).name}-{sentences}.treesay").exists():
        return path
    others = other_stages(folder)
    banks = [read_treebank(file, deep=True) for file in training_files()]
    examples = [example for bank in banks if not bank.is_deep for example in bank.examples]
    examples = Random(0).sample(examples, sentences)
    pairs, start = pairs_of(examples, banks), time.process_time()
    contents = train_text2text(examples, pairs, load_base(pretrained), epochs=1)
    cost = {"words": sum(len(e.skeleton) for e in examples), "deep trees": len(pairs)}
    cost["CPU minutes"] = round((time.process_time() - start) / 60, 1)
    parts = [*others.parts.values(), Part.of("text2text", contents)]
    save_model(Model.of(others.info | {"fine-tuning": cost}, parts), path)
    return path


def rates(counts):
    return [f"{100 * counts[kind] / counts['words']:.1f}" for kind in (DROPPED, INVENTED)]


def score(realizer, trees, references):
    """BLEU, the shares of dropped and invented words, and the CPU seconds."""
    realizer.realize(trees[0])
    start = time.process_time()
    sentences = list(realizer.realize_all(trees))
    outputs = [" ".join(sentence.tokens) for sentence in sentences]
    seconds = time.process_time() - start
    bleu = corpus_scores(outputs, list(map(to_reference, references)))["bleu"]
    return bleu, rates(sum(map(fidelity_of, sentences), Counter())), seconds


def false_alarms(stages, trees, references):
    """The rates that the true sentences get. Words are matched by spelling, which can fail."""
    counts, skeletons = Counter(), list(map(skeleton_of, trees))
    forms = stages.engine.forms(Batch(skeletons))
    for tree, skeleton, own, truth in zip(trees, skeletons, forms, references, strict=True):
        said = stages.free.compare(skeleton, own, [w.form for w in truth], tree.track == "deep")
        counts.update(note.kind for note in said.notes)
        counts["words"] += sum(not node.is_silent for node in skeleton.nodes)
    return rates(counts)


def rows_of(arguments):
    """Each set's name, track, trees, references and yardstick."""
    units, sample = {}, slice(None, None, arguments.every)
    for row in table("test-sets.tsv"):
        wanted = row["name"] in arguments.sets or not arguments.sets
        if row["language"] == "en" and row["comparable"] == "yes" and wanted:
            split = "dev" if arguments.dev else "test"
            files = [data_folder() / row[k].replace("test", split) for k in ("input", "reference")]
            if row["track"] == "shallow":
                text = "\n\n".join(text_of(files[0]).strip().split("\n\n")[sample]) + "\n\n"
                units[row["name"]] = min(yardstick(text) for _ in range(5))
            trees, references = (list(treesay.read(file))[sample] for file in files)
            yield row["name"], row["track"], trees, references, units[row["name"]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("models", type=Path)
    parser.add_argument("pretrained")
    parser.add_argument("sentences", type=int)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--dev", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    torch.set_num_threads(1)
    arguments.models.mkdir(parents=True, exist_ok=True)
    path = tuned(arguments.models, arguments.pretrained, arguments.sentences)
    systems = {"constrained": treesay.load(path, engine="text2text")}
    systems["free"] = treesay.load(path, engine="text2text", free=True)
    systems["grammar"] = treesay.load(path, engine="grammar")
    print(systems["free"].info["fine-tuning"], f"{path.stat().st_size / 1e6:.0f} MB\n")

    columns = "Track", "Trees", "System", "BLEU", "Dropped, %", "Invented, %", "Yardsticks"
    print_header("Set", *columns, "CPU seconds")
    for name, track, trees, references, unit in rows_of(arguments):
        start = name, track, len(trees)
        for system, realizer in systems.items():
            bleu, slips, seconds = score(realizer, trees, references)
            costs = f"{seconds / unit:,.0f}", f"{seconds:.1f}"
            print_row(*start, system, f"{bleu:.2f}", *slips, *costs)
        floor = false_alarms(systems["free"]._stages, trees, references)
        print_row(*start, "the true sentences", "–", *floor, "–", "–")


if __name__ == "__main__":
    main()
