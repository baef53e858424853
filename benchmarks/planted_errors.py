"""How many of 100 planted annotation errors `treesay check` ranks among its first 200 findings.

    python benchmarks/planted_errors.py TREEBANK [-m MODEL] [--engine ENGINE] [--seed N]

Each error is in a sentence of its own. Half are features: a random feature of a random word takes
another value. Half are relations: a random word takes another relation. The new label is drawn from
those that words of the same UPOS have in the file, by frequency, so it is always a plausible one.
An error counts as found only if a finding names its very line. The run is repeated with the XPOS
column blanked, because an XPOS gives away most wrong features.

The ranking was developed on the seeds 1 to 4. The default seed is another.
"""

import argparse
import warnings
from collections import Counter, defaultdict
from random import Random

import treesay
from treesay.check.checker import Checker
from treesay.check.findings import WEIGHTS, rank
from treesay.check.treebank import regenerate
from treesay.files import read_lines
from treesay.trees.features import format_features

PLANTED, TOP = 100, 200
XPOS, FEATS, DEPREL = 4, 5, 7
RANKINGS = {
    "form alone": ({"form": 1}, True),
    "order alone": ({"order": 1}, True),
    "form and order": ({"form": 1, "order": 1}, True),
    "agreement alone": ({"agreement": 1}, True),
    "features and relation": ({"features": 1, "relation": 1}, True),
    "all five, equally weighted": (dict.fromkeys(WEIGHTS, 1), True),
    "all five, repeats not discounted": (WEIGHTS, False),
    "**`treesay check`**": (WEIGHTS, True),
}


def plant(rows, trees, random):
    """Spoil the rows of a file in place, and return the kind of error by line number."""
    labels = defaultdict(list)
    for word in (word for tree in trees for word in tree):
        for name, value in word.feats.items():
            labels[word.upos, name].append(value)
        if word.head:
            labels[word.upos, None].append(word.relation)
    words = [(tree, word) for tree in trees for word in tree]
    random.shuffle(words)
    planted, spoilt = {}, set()
    for tree, word in words:
        kind = ("feature", "relation")[len(planted) % 2]
        if tree in spoilt or not (word.feats if kind == "feature" else word.head):
            continue
        name = random.choice(sorted(word.feats)) if kind == "feature" else None
        right = word.feats[name] if name else word.relation
        if others := [label for label in labels[word.upos, name] if label != right]:
            wrong = random.choice(others)
            cell = format_features(word.feats | {name: wrong}) if name else wrong
            rows[word.line - 1][FEATS if name else DEPREL] = cell
            planted[word.line] = kind
            spoilt.add(tree)
        if len(planted) == PLANTED:
            return planted
    raise SystemExit(f"the treebank has too few sentences for {PLANTED} errors")


def found(realizer, rows, planted):
    """For each ranking, how many errors of each kind are among its first findings."""
    trees = treesay.parse("\n".join("\t".join(row) for row in rows))
    checker = Checker(realizer._stages)
    suspects = list(
        checker.suspects(list(checker.examine(regenerate(realizer._stages, trees, False))))
    )
    for weights, discount in RANKINGS.values():
        findings = rank(suspects, weights, discount=discount)[:TOP]
        hits = Counter(planted[finding.line] for finding in findings if finding.line in planted)
        yield f"{hits.total()} ({hits['feature']} + {hits['relation']})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("treebank")
    parser.add_argument("-m", "--model")
    parser.add_argument("--engine")
    parser.add_argument("--seed", type=int, default=2020)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    realizer = treesay.load(arguments.model, engine=arguments.engine)
    rows = [line.split("\t") for line in read_lines(arguments.treebank)]
    trees = list(treesay.read(arguments.treebank))
    planted = plant(rows, trees, Random(arguments.seed))
    blanked = [[*row[:XPOS], "_", *row[XPOS + 1 :]] if len(row) == 10 else row for row in rows]
    words = sum(map(len, trees))
    print(f"{words:,} words, engine `{realizer.engine}`, seed {arguments.seed}.\n")
    print(f"| Ranked by | In the top {TOP} (features + relations) | With XPOS blanked |")
    print("|---|--:|--:|")
    columns = RANKINGS, found(realizer, rows, planted), found(realizer, blanked, planted)
    for row in zip(*columns, strict=True):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
