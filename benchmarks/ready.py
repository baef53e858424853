"""The ready models on files that they did not learn from, for docs/model-card.md.

    python benchmarks/ready.py [CODE...] [-m MODEL]

BLEU is over unfused words, so that it does not depend on whether a treebank has multiword tokens.
Punctuation is impossible if a comma opens the sentence, or stands before a comma or a full stop.
"""

import argparse
import re
import tomllib
import warnings
from pathlib import Path

from common import data_folder, print_header, print_row

import treesay
from treesay.evaluation.metrics import corpus_scores, tidy
from treesay.language import FOLDERS
from treesay.trees.tree import written_text

EWT = "ud-2.3/en_ewt-ud-test.conllu.gz"
# Beside a recipe's dev files: each input, and its reference if that is another file.
TESTS = {
    "en": {
        "ud-2.3/en_partut-ud-test.conllu.gz": None,
        "ud-2.3/en_lines-ud-test.conllu.gz": None,
        "ud-other/en_ewt-2.16-test.conllu.gz": None,
        "sr19/T1-test/en_ewt-ud-test.conllu.gz": EWT,
        "sr19/T2-test/en_ewt-ud-test_DEEP.conllu.gz": EWT,
    },
    "es": {
        "ud-2.3/es_ancora-ud-test.conllu.gz": None,
        "sr19/T2-test/es_ancora-ud-test_DEEP.conllu.gz": "ud-2.3/es_ancora-ud-test.conllu.gz",
    },
    "fr": {
        "ud-2.3/fr_partut-ud-test.conllu.gz": None,
        "sr19/T2-test/fr_partut-ud-test_DEEP.conllu.gz": "ud-2.3/fr_partut-ud-test.conllu.gz",
    },
}


def files_of(code):
    recipe = tomllib.loads((FOLDERS / code / "recipe.toml").read_text(encoding="utf-8"))
    wikipedia = data_folder().glob(f"sr20/T1-test/{code}_*")
    return TESTS.get(code, {}) | dict.fromkeys([*recipe["dev"], *wikipedia])


def bleu(sentences, trees):
    outputs = [sentence.format("words") for sentence in sentences]
    references = [" ".join(word.form for word in tree) for tree in trees]
    return f"{corpus_scores(outputs, references)['bleu']:.2f}"


def measure(realizer, input, reference):
    inputs = list(treesay.read(data_folder() / input))
    sentences = list(realizer.realize_all(inputs))
    outputs = (sentence.format("words") for sentence in sentences)
    impossible = sum(bool(re.search(r"^[,，、] |[,，、] [,，、.。]", output)) for output in outputs)
    trees = list(treesay.read(data_folder() / reference)) if reference else inputs
    if not trees[0].ordered:
        return f"{len(trees):,}", "–", "–", "–", impossible
    forms = "–" if reference else bleu(realizer.realize_all(inputs, keep_order=True), trees)
    pairs = zip(sentences, trees, strict=True)
    exact = sum(tidy(sentence.text) == tidy(written_text(tree)) for sentence, tree in pairs)
    share = f"{100 * exact / len(trees):.1f}"
    return f"{len(trees):,}", bleu(sentences, trees), forms, share, impossible


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("codes", nargs="*", default=treesay.list_languages())
    parser.add_argument("-m", "--model", help="score this file in the ready model's place")
    given = parser.parse_args()
    warnings.simplefilter("ignore", treesay.TreeWarning)
    columns = "BLEU", "In the true order", "Exact text, %", "Impossible punctuation"
    print_header("File", "Sentences", *columns)
    for code in given.codes:
        realizer = treesay.load(given.model or code)
        for input, reference in files_of(code).items():
            print_row(Path(input).name, *measure(realizer, input, reference))


if __name__ == "__main__":
    main()
