"""Random changes to real sentences, for somebody to read: the table in docs/editing.md.

    python benchmarks/changes.py [CODE...] [--seed N]

Each language gets 30, shared out among the operations that it has. A sentence is drawn if it has
5 to 16 words and what the operation needs: a finite main clause that is neither negated nor in
the future, a subject, an object.
"""

import argparse
import warnings
from itertools import cycle
from random import Random

from common import data_folder

import treesay

FILES = {
    "en": "ud-2.3/en_lines-ud-test.conllu.gz",
    "fr": "ud-2.3/fr_partut-ud-train.conllu.gz",
    "es": "ud-2.3/es_ancora-ud-test.conllu.gz",
    "pt": "ud-current/pt/pt_porttinari-train.conllu.xz",
    "it": "ud-current/it/it_parlamint-train.conllu.xz",
    "de": "ud-current/de/de_gsd-train.conllu.xz",
    "sv": "ud-current/sv/sv_talbanken-train.conllu.xz",
    "ru": "ud-2.3/ru_gsd-ud-test.conllu.gz",
    "cs": "ud-current/cs/cs_cac-train.conllu.xz",
}
HAVE = ("have", "avoir", "tener", "ter", "avere", "haben")
OPERATIONS = ("number", "tense", "negation", "passive", "question")
LACKING = {"sv": ("passive",), "ru": ("passive", "question"), "cs": ("passive", "question")}


def change_of(tree, operation):
    """A word and what is to change, or None if the sentence does not lend itself."""
    below = {word.relation: word for word in tree.dependents(tree.root)}
    verbs = [tree.root, *(word for name, word in below.items() if name.startswith(("aux", "cop")))]
    tenses = [word.feats["Tense"] for word in verbs if "Tense" in word.feats]
    subject = below.get("nsubj") or below.get("nsubj:pass")
    if not (5 <= len(tree) <= 16 and tenses and subject and tree.words[-1].form == "."):
        return None
    if any(word.feats.get("Polarity") == "Neg" for word in tree) or "Fut" in tenses:
        return None
    if operation == "number":
        is_plural = subject.feats.get("Number") == "Plur"
        return (subject, {"plural": not is_plural}) if subject.upos == "NOUN" else None
    if operation == "tense":
        return tree.root, {"tense": "past" if set(tenses) == {"Pres"} else "future"}
    is_transitive = "obj" in below and below["obj"].upos == "NOUN" and tree.root.lemma not in HAVE
    if operation == "passive" and not is_transitive:
        return None
    return tree.root, {operation.replace("negation", "negated"): True}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("codes", nargs="*", default=list(FILES))
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    for code in given.codes:
        realizer, trees = treesay.load(code), list(treesay.read(data_folder() / FILES[code]))
        Random(given.seed).shuffle(trees)
        drawn = map(treesay.Tree.copy, cycle(reversed(trees)))
        operations = [name for name in OPERATIONS if name not in LACKING.get(code, ())]
        for number in range(30):
            operation = operations[number * len(operations) // 30]
            while not (change := change_of(tree := next(drawn), operation)):
                pass
            before = realizer.realize(tree, keep_order=True, keep_forms=True).text
            try:
                tree.change(change[0], language=code, **change[1])
                after = realizer.realize(tree, keep_order=True, keep_forms=True).text
            except treesay.TreeError as error:
                after = f"refused: {error.cause}"
            print(
                code,
                operation,
                before,
                "refused: no effect" if after == before else after,
                sep="\t",
            )


if __name__ == "__main__":
    main()
