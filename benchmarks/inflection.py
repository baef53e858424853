"""Each inflector's accuracy, for seen and unseen lemmas apart.

    python benchmarks/inflection.py TRAIN DEV

The words keep their true order, and letter case is ignored. "Alone" asks an inflector for every
word's form, with no look-up of the forms seen and no context, as the BME-TUW paper uses its own.
"""

import sys
import warnings
from pathlib import Path

from common import print_header, print_row

from treesay import Realizer, TreeWarning
from treesay.modelfile import Model, Part
from treesay.morphology.edits import fold
from treesay.morphology.guesser import Wanted
from treesay.stages.loading import Stages
from treesay.stages.wording.inflection import is_fixed
from treesay.stages.wording.seq2seq import Reinflector
from treesay.training.seq2seq import train_seq2seq
from treesay.training.train import counted_parts
from treesay.training.treebanks import read_treebank
from treesay.training.wording.resources import Resources


def in_pipeline(parts, dev):
    """Each node's form, with the words in their true order."""
    trees = [example.tree for example in dev]
    sentences = Realizer(Stages(Model.of({}, parts))).realize_all(trees, keep_order=True)
    pairs = zip(dev, sentences, strict=True)
    return [sentence.words[row].form for (skeleton, _), sentence in pairs for row in skeleton.rows]


def alone(reinflector, wording, vocabulary, skeletons):
    words = [pair for s in skeletons for pair in zip(s.nodes, wording.tags(s), strict=True)]
    keys = list({(node.lemma, tag): None for node, tag in words})
    guesses = reinflector.guess([Wanted(vocabulary.base(lemma), tag, []) for lemma, tag in keys])
    forms = {key: next(iter(guess)) for key, guess in zip(keys, guesses, strict=True)}
    return [node.lemma if is_fixed(node) else forms[node.lemma, tag] for node, tag in words]


def main(train_file, dev_file):
    warnings.simplefilter("ignore", TreeWarning)
    train, dev = (read_treebank(file).examples for file in (train_file, dev_file))
    parts = counted_parts([[example] for example in train], Resources(), max_patterns=0)
    network = Part.of("seq2seq", train_seq2seq(train))
    skeletons, wording = [example.skeleton for example in dev], Stages(Model.of({}, parts)).word
    truth = [fold(tree.words[row].form) for skeleton, tree in dev for row in skeleton.rows]
    seen = [
        wording.vocabulary.knows(node.lemma) for skeleton in skeletons for node in skeleton.nodes
    ]
    systems = {
        "lexicon": in_pipeline(parts, dev),
        "seq2seq": in_pipeline([*parts, network], dev),
        "seq2seq alone": alone(Reinflector(network), wording, wording.vocabulary, skeletons),
    }
    print_header("Dev file", "Unseen, %", *(f"{name}: seen, unseen" for name in systems))
    cells = []
    for forms in systems.values():
        groups = {True: [], False: []}
        for form, wanted, known in zip(forms, truth, seen, strict=True):
            groups[known].append(fold(form) == wanted)
        cells.append(", ".join(f"{100 * sum(g) / max(1, len(g)):.1f}" for g in groups.values()))
    print_row(
        Path(dev_file).name.partition("-")[0], f"{100 - 100 * sum(seen) / len(seen):.1f}", *cells
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
