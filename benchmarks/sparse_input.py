"""What BLEU loses when a treebank's trees lack XPOS, FEATS or hints.

python benchmarks/sparse_input.py TREEBANK [-m MODEL]
"""

import argparse
import warnings

from common import print_header, print_row

import treesay
from treesay.evaluation.metrics import corpus_scores
from treesay.files import read_lines

XPOS, FEATS = 4, 5
CASES = {
    "as annotated": ((), True),
    "no XPOS": ((XPOS,), True),
    "no FEATS": ((FEATS,), True),
    "no XPOS or FEATS": ((XPOS, FEATS), True),
    "no hints": ((), False),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("treebank")
    parser.add_argument("-m", "--model")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    realizer = treesay.load(arguments.model)
    rows = [line.split("\t") for line in read_lines(arguments.treebank)]
    references = [" ".join(tree.tokens()) for tree in treesay.read(arguments.treebank)]
    print_header("Input", "BLEU")
    for name, (blanked, hints) in CASES.items():
        lines = ("\t".join("_" if n in blanked else c for n, c in enumerate(row)) for row in rows)
        sentences = realizer.realize_all(treesay.parse("\n".join(lines), hints=hints))
        scores = corpus_scores([" ".join(s.tokens) for s in sentences], references)
        print_row(name, f"{scores['bleu']:.2f}")


if __name__ == "__main__":
    main()
