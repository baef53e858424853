"""The bundled model on test files that it did not learn from, for its model card.

    python benchmarks/ready.py [-m MODEL]

BLEU is over unfused words, so that it does not depend on whether a treebank has multiword tokens.
Punctuation is impossible if a comma opens the sentence, or stands before a comma or a full stop.
"""

import argparse
import re
import warnings

from common import data_folder, print_header, print_row

import treesay
from treesay.evaluation.metrics import corpus_scores, tidy
from treesay.trees.tree import written_text

EWT = "ud-2.3/en_ewt-ud-test.conllu.gz"
# A name, the input, and the reference if that is another file.
TESTS = [
    ("ParTUT 2.3", "ud-2.3/en_partut-ud-test.conllu.gz", None),
    ("LinES 2.3", "ud-2.3/en_lines-ud-test.conllu.gz", None),
    ("EWT 2.16", "ud-other/en_ewt-2.16-test.conllu.gz", None),
    ("The task's `en_ewt`", "sr19/T1-test/en_ewt-ud-test.conllu.gz", EWT),
    ("The task's `en_ewt`, deep", "sr19/T2-test/en_ewt-ud-test_DEEP.conllu.gz", EWT),
    ("The task's parsed Wikipedia", "sr20/T1-test/en_filtered_lines-fix.conllu.gz", None),
]


def measure(realizer, input, reference):
    sentences = list(realizer.realize_all(treesay.read(data_folder() / input)))
    outputs = [sentence.format("words") for sentence in sentences]
    impossible = sum(bool(re.search(r"^,|, [,.]", output)) for output in outputs)
    trees = list(treesay.read(data_folder() / (reference or input)))
    if not trees[0].ordered:
        return f"{len(trees):,}", "–", "–", impossible
    bleu = corpus_scores(outputs, [" ".join(word.form for word in tree) for tree in trees])["bleu"]
    pairs = zip(sentences, trees, strict=True)
    exact = sum(tidy(sentence.text) == tidy(written_text(tree)) for sentence, tree in pairs)
    return f"{len(trees):,}", f"{bleu:.2f}", f"{100 * exact / len(trees):.1f}", impossible


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("-m", "--model")
    realizer = treesay.load(parser.parse_args().model)
    warnings.simplefilter("ignore", treesay.TreeWarning)
    print_header("Test file", "Sentences", "BLEU", "Exact text, %", "Impossible punctuation")
    for name, *files in TESTS:
        print_row(name, *measure(realizer, *files))


if __name__ == "__main__":
    main()
