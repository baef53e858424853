"""Minimal pairs for subject-verb agreement, from raw text: each sentence, the same with its subject
in the other number, and that with the verb left as it was.

    pip install spacy && python -m spacy download en_core_web_sm
    python examples/minimal_pairs.py [TEXT_FILE]
"""

import sys
from pathlib import Path

import spacy

import treesay

TEXT = "An old ferry is late again. These engines don't start in winter. She has read the report."

text = Path(sys.argv[1]).read_text(encoding="utf-8") if len(sys.argv) > 1 else TEXT
realizer = treesay.load()


def say(tree):
    return realizer.realize(tree, keep_order=True, keep_forms=True).text


for tree in treesay.trees_from(spacy.load("en_core_web_sm")(text)):
    subjects = [word for word in tree.dependents(tree.root) if word.relation.startswith("nsubj")]
    if not subjects:
        continue
    original, verbs = say(tree), {word: word.form for word in tree if "Tense" in word.feats}
    tree.change(subjects[0], plural=subjects[0].feats.get("Number") != "Plur")
    good = say(tree)
    for verb, form in verbs.items():
        verb.form = form  # Plain assignment changes nothing else.
    if (bad := say(tree)) != good:  # Most past forms show no number.
        print(original, good, f"*{bad}", sep="\t")
