"""Build the bundled English model from release 2.16 of the UD English Web Treebank.

    python scripts/build_english_model.py en_ewt-ud-train.conllu en_ewt-ud-dev.conllu

The grammar is pruned so that the file stays within the size that the package promises. The wording
also learns the lemmas that older releases, and the parsers trained on them, give some words.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from treesay import Tree, Word
from treesay.cli.main import main as treesay
from treesay.modelfile import BUNDLED, Model, Part, open_model, save_model
from treesay.training.pipeline import dev_scores
from treesay.training.treebanks import read_treebank
from treesay.training.wording import train_wording
from treesay.trees.skeleton import Example, skeleton_of

MAX_BYTES = 12_000_000
MAX_PATTERNS = 1_500_000
LICENCE = "CC BY-SA 4.0"
CREDIT = (
    "UD English EWT 2.16, by Silveira, Dozat, Manning, Schuster, Bauer, Connor, de Marneffe, "
    "Schneider, Bowman, Zhu, Galbraith and others"
)
OWNERS = {"your": "you", "his": "he", "her": "she", "its": "it", "our": "we", "their": "they"}


def older_lemma(word):
    """*your* used to be a form of *you*, and *best* and *these* were lemmas of their own."""
    form = word.form.lower()
    if "Poss" in word.feats:
        return OWNERS.get(form)
    graded = word.feats.get("Degree") in ("Cmp", "Sup")
    return form if form != word.lemma.lower() and (graded or form in ("these", "those")) else None


def older_words(examples):
    """A tree of one word for each such use that is no slip."""
    uses = Counter(
        (lemma, word.form.lower(), word.upos, word.xpos, tuple(word.feats.items()))
        for _, tree in examples
        for word in tree
        if (lemma := older_lemma(word))
    )
    for (lemma, form, upos, xpos, feats), count in uses.items():
        if count > 1:
            word = Word(lemma=lemma, form=form, upos=upos, xpos=xpos, feats=dict(feats))
            tree = Tree(words=[word], ordered=True)
            yield Example(skeleton_of(tree), tree)


def add_older_lemmas(path, train, dev):
    examples, old = read_treebank(train).examples, open_model(path)
    wording = Part.of("wording", train_wording([*examples, *older_words(examples)]))
    model = Model.of(old.info, [*old.parts.values(), wording])
    model.info["dev_scores"] = dev_scores(model, read_treebank(dev).examples)
    save_model(model, path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("train", help="the treebank's training file")
    parser.add_argument("dev", help="its dev file")
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    args = parser.parse_args()

    flags = {
        "--dev": args.dev,
        "--output": args.output,
        "--max-patterns": MAX_PATTERNS,
        "--language": "English",
        "--licence": LICENCE,
        "--credit": CREDIT,
    }
    if status := treesay(["train", "--deep", args.train, *(f"{k}={v}" for k, v in flags.items())]):
        sys.exit(status)
    add_older_lemmas(args.output, args.train, args.dev)
    if (size := args.output.stat().st_size) > MAX_BYTES:
        sys.exit(f"{args.output} has {size:,} bytes, more than {MAX_BYTES:,}: lower MAX_PATTERNS")


if __name__ == "__main__":
    main()
