"""Write the tiny models of the current format version, and what they say of unseen trees.

    PYTHONPATH=tests python tests/models/make_fixtures.py

Run it once, when the version is raised. The files of a released version never change.
"""

import json
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path
from random import Random

import toys
from helpers import toy_tree, utterances

import treesay
from treesay.modelfile.archive import VERSION
from treesay.task.deep import deepen
from treesay.training import seq2seq
from treesay.training.completion import trainer as completion
from treesay.training.networks.settings import Settings
from treesay.training.neural import trainer as neural
from treesay.trees.writer import format_conllu, format_task

FOLDER = Path(__file__).parent / f"format-{VERSION}"
TINY = Settings(
    width=16, hidden=16, layers=2, pair_width=8, dropout=0.0, batch_words=200, epochs=15
)
LANGUAGES = {
    "english": (lambda random, unseen: toy_tree(random), {"deep": True, "inflector": "seq2seq"}),
    "french": (toys.french, {"deep": True}),
    "korean": (toys.korean, {}),
    "babble": (toys.babble, {}),
}


def unseen_trees(language, deep):
    """Trees as annotated, without XPOS and with fewer features, and as deep trees."""
    random = Random(1)
    trees = [language(random, number % 2) for number in range(24)]
    deep_trees = [deepen(tree, None).tree for tree in trees[:4]] if deep else []
    for tree in trees[16:]:
        for word in tree:
            word.xpos = ""
            word.feats = {
                k: v for k, v in word.feats.items() if word.upos == "NOUN" or k != "Number"
            }
    return "".join([*map(format_conllu, trees), *map(format_task, deep_trees)])


def main():
    FOLDER.mkdir(exist_ok=True)
    warnings.simplefilter("ignore", treesay.TreeWarning)
    neural.ordering_settings = lambda words, *_: TINY
    completion.completion_settings = lambda nodes: replace(TINY, feature_dropout=0.0, rarity=2.0)
    seq2seq.reinflector_settings = lambda symbols: replace(TINY, epochs=100)
    for name, (language, options) in LANGUAGES.items():
        model = FOLDER / f"{name}.treesay"
        if model.with_suffix(".json").exists():
            raise SystemExit(f"{model} exists already")
        with tempfile.TemporaryDirectory() as folder:
            (treebank := Path(folder) / "toy.conllu").write_text(
                toys.treebank(language, Random(0), 300), encoding="utf-8"
            )
            if not model.exists():
                treesay.train(treebank, model, max_patterns=2000, **options)
        trees = unseen_trees(language, "deep" in options)
        model.with_suffix(".conllu").write_text(trees, encoding="utf-8")
        lines = [json.dumps(said, ensure_ascii=False) for said in utterances(model)]
        model.with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
