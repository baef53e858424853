"""How well the deep converter agrees with the shared task's own deep files.

    python benchmarks/deep_agreement.py DATA [train|dev]

DATA holds ud-2.3/ and sr19/. In the training files a node is matched by its place in the
treebank (original_id) together with its lemma and UPOS; a pronoun that was added is matched by its
head's place. The dev files give no places, so there a node is matched by lemma and UPOS within its
sentence. Features count one by one, `lin` among them and the ID features not.
"""

import re
import sys
from collections import Counter
from pathlib import Path

from treesay.formats.reader import read_trees
from treesay.task.deep import deepen

MEASURES = ("nodes", "edges", "features")


def facts(tree, places):
    """A deep tree as three bags, one for each measure."""

    def name(node):
        if node is None:
            return None
        return places.get(node) or places.get(node.head), node.lemma, node.upos

    features = Counter((name(n), (k, v.lower())) for n in tree for k, v in n.feats.items())
    features.update((name(node), ("lin", node.hint)) for node in tree if node.hint)
    edges = Counter((name(node), node.relation, name(node.head)) for node in tree)
    return Counter(map(name, tree)), edges, features


def pairs(treebank, official, language):
    """For each sentence: its UD tree, the facts of our deep tree, and those of the task's."""
    deep_trees = read_trees(official, track="deep")
    for tree, theirs in zip(read_trees(treebank), deep_trees, strict=True):
        ours = deepen(tree, language)
        found = {node: re.search(r"original_id=(\d+)", node.misc) for node in theirs}
        their_places = {node: int(match[1]) for node, match in found.items() if match}
        rows = {word: row for row, word in enumerate(tree, 1)}
        our_places = {node: rows[word] for node, word in ours.origin.items() if their_places}
        yield tree, facts(ours.tree, our_places), facts(theirs, their_places)


def agreement(data, name, split):
    """F1, from 0 to 100, for each measure."""
    treebank = data / "ud-2.3" / f"{name}-ud-{split}.conllu.gz"
    official = data / "sr19" / f"T2-{split}" / f"{name}-ud-{split}_DEEP.conllu.gz"
    shared, total = Counter(), Counter()
    for _, our_facts, their_facts in pairs(treebank, official, name[:2]):
        for measure, ours, theirs in zip(MEASURES, our_facts, their_facts, strict=True):
            shared[measure] += (ours & theirs).total()
            total[measure] += ours.total() + theirs.total()
    return {measure: 200 * shared[measure] / total[measure] for measure in MEASURES}


def main(data, split="train"):
    files = sorted((Path(data) / "sr19" / f"T2-{split}").glob("*_DEEP.conllu.gz"))
    if not files:
        sys.exit(f"no deep {split} files under {data}")
    print("| Treebank | Nodes | Labelled edges | Features |\n|---|---|---|---|")
    for name in (file.name.partition("-")[0] for file in files):
        scores = agreement(Path(data), name, split).values()
        print(f"| {name} | {' | '.join(f'{score:.2f}' for score in scores)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
