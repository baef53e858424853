"""Minimal pairs for subject-verb agreement: each sentence, and the same with the wrong verb form.

python examples/minimal_pairs.py [TREEBANK]
"""

import sys
from pathlib import Path

import treesay

treebank = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("english.conllu")
realizer = treesay.load()

for tree in treesay.read(treebank):
    for verb in tree:
        if verb.feats.get("Person") == "3" and "Tense" in verb.feats and "Number" in verb.feats:
            good = realizer.realize(tree, keep_order=True)
            verb.feats["Number"] = "Plur" if verb.feats["Number"] == "Sing" else "Sing"
            bad = realizer.realize(tree, keep_order=True)
            if bad.text != good.text:  # Most past forms show no number.
                print(f"{good.text}\t*{bad.text}")
            break
