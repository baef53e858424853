"""How exact match rises with a sentence's confidence, and with the length of the n-best list.

    python benchmarks/confidence.py TREEBANK [-m MODEL]

A sentence matches if its tokens, in lower case, are the treebank's. Short sentences are both surer
and oftener right, so the table also gives those of ten words or more by themselves.
"""

import argparse
import warnings
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

import treesay

EDGES = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0)
N_BEST = (1, 2, 5)
LONG = 10


class Outcome(NamedTuple):
    confidence: float
    words: int
    # For the sentence and each alternative, whether it matches.
    matches: list[bool]


def outcomes(realizer, trees):
    sentences = realizer.realize_all(trees, n_best=max(N_BEST))
    for tree, sentence in zip(trees, sentences, strict=True):
        reference = " ".join(tree.tokens()).lower()
        ranked = (sentence, *sentence.alternatives)
        matches = [" ".join(one.tokens).lower() == reference for one in ranked]
        yield Outcome(sentence.confidence, len(tree), matches)


def exact(group, k=1):
    """The share with a match among the first `k`, and the group's size."""
    return f"{mean(any(o.matches[:k]) for o in group):.0%} of {len(group):,}" if group else "–"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("treebank")
    parser.add_argument("-m", "--model")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    trees = list(treesay.read(arguments.treebank))
    engines = treesay.load(arguments.model).info["engines"][:2]
    results = [list(outcomes(treesay.load(arguments.model, engine=e), trees)) for e in engines]

    names = [f"`{engine}`{suffix}" for engine in engines for suffix in ("", f", {LONG}+ words")]
    print(f"| Confidence | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")

    def row(label, groups, k=1):
        cells = [exact(g, k) for all in groups for g in (all, [o for o in all if o.words >= LONG])]
        print(f"| {label} | {' | '.join(cells)} |")

    for low, high in pairwise(EDGES):
        groups = [[o for o in all if low <= min(o.confidence, 0.999) < high] for all in results]
        row(f"{low:.0%} to {high:.0%}", groups)
    for k in N_BEST:
        row("any" if k == 1 else f"any, among the {k} best", results, k)


if __name__ == "__main__":
    main()
