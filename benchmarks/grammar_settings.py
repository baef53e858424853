"""What the grammar engine's settings do to word order and to the size of the model.

    python benchmarks/grammar_settings.py TRAIN DEV

Both files are UD treebanks. Each word keeps its true form, so that BLEU measures order alone.
"""

import sys
import zlib

from treesay.evaluation.metrics import corpus_scores
from treesay.modelfile import Part
from treesay.stages.derivation import spoken_order
from treesay.stages.ordering.grammar.engine import GrammarEngine
from treesay.training.grammar import train_grammar
from treesay.training.treebanks import read_treebank
from treesay.trees.batch import Batch


def bleu(engine, examples):
    outputs, references = [], []
    derivations = engine.order(Batch([example.skeleton for example in examples]))
    for (skeleton, tree), derivation in zip(examples, derivations, strict=True):
        rows = [skeleton.rows[node] for node in spoken_order(derivation)]
        outputs.append(" ".join(tree.words[row].form for row in rows))
        references.append(" ".join(word.form for word in tree))
    return corpus_scores(outputs, references)["bleu"]


def main(train_file, dev_file):
    train, dev = (read_treebank(file).examples for file in (train_file, dev_file))

    def report(setting, part, *arguments, **keywords):
        size = sum(len(zlib.compress(member)) for member in part.members.values())
        score = bleu(GrammarEngine(part, *arguments, **keywords), dev)
        print(f"| {setting} | {size / 1e6:.2f} | {score:.2f} |", flush=True)

    print("| Setting | Grammar, MB | BLEU |\n|---|---|---|")
    part = Part.of("grammar", train_grammar(train))
    report("the defaults", part)
    report('`--clauses ""`', part, clauses=())
    report("`--engine grammar-2019`", part, wholes=True)
    for limit in (500_000, 0):
        pruned = Part.of("grammar", train_grammar(train, max_patterns=limit))
        report(f"`--max-patterns {limit}`", pruned)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
