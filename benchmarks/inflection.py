"""Each inflector's accuracy, for seen and unseen lemmas apart.

    python benchmarks/inflection.py TRAIN DEV

The words keep their true order, and letter case is ignored. "Alone" asks an inflector for every
word's form, with no look-up of the forms seen and no context, as the BME-TUW paper uses its own.
"""

import sys
import warnings
from pathlib import Path

from common import print_header, print_row

from treesay import TreeWarning
from treesay.modelfile import Part
from treesay.training.seq2seq import train_seq2seq
from treesay.training.treebanks import read_treebank
from treesay.training.wording import train_wording
from treesay.wording import Wording
from treesay.wording.edits import fold
from treesay.wording.guessing import Request
from treesay.wording.inflection import is_fixed
from treesay.wording.paradigms import Vocabulary
from treesay.wording.seq2seq import Reinflector


def in_pipeline(wording, skeletons):
    phrasings = wording.say(skeletons, [skeleton.row_order() for skeleton in skeletons])
    return [form for phrasing in phrasings for form in phrasing.forms]


def alone(reinflector, wording, vocabulary, skeletons):
    words = [pair for s in skeletons for pair in zip(s.nodes, wording.tags(s), strict=True)]
    keys = list({(node.lemma, tag): None for node, tag in words})
    guesses = reinflector.guess([Request(vocabulary.base(lemma), tag, []) for lemma, tag in keys])
    forms = {key: next(iter(guess)) for key, guess in zip(keys, guesses, strict=True)}
    return [node.lemma if is_fixed(node) else forms[node.lemma, tag] for node, tag in words]


def main(train_file, dev_file):
    warnings.simplefilter("ignore", TreeWarning)
    train, dev = (read_treebank(file).examples for file in (train_file, dev_file))
    part, network = Part.of("wording", train_wording(train)), Part.of("s", train_seq2seq(train))
    skeletons, wording = [example.skeleton for example in dev], Wording(part)
    truth = [fold(tree.words[row].form) for skeleton, tree in dev for row in skeleton.rows]
    seen = [wording.knows(node.lemma) for skeleton in skeletons for node in skeleton.nodes]
    systems = {
        "lexicon": in_pipeline(wording, skeletons),
        "seq2seq": in_pipeline(Wording(part, network), skeletons),
        "seq2seq alone": alone(Reinflector(network), wording, Vocabulary(part), skeletons),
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
