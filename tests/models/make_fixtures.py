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
from treesay.formats.writer import format_conllu, format_task
from treesay.modelfile.archive import VERSION
from treesay.task.deep import deepen
from treesay.training import seq2seq
from treesay.training.completion import trainer as completion
from treesay.training.networks.settings import Settings
from treesay.training.ordering import trainer as neural

FOLDER = Path(__file__).parent / f"format-{VERSION}"
TINY = Settings(
    width=16, hidden=16, layers=2, pair_width=8, dropout=0.0, batch_words=200, epochs=15
)
LANGUAGES = {
    "english": (
        lambda random, unseen: toy_tree(random),
        {"deep": True, "language": "en"},
    ),
    "french": (toys.french, {"deep": True, "inflector": "seq2seq"}),
    "korean": (toys.korean, {}),
    "babble": (toys.babble, {}),
}
# What the English model learns from besides its treebank.
RESOURCES = {
    "dictionary": "goose\tgeese\tN;PL\nswim\tswam\tV;PST\nmend\tmended\tV;PST\n",
    "words": "quay\nquays\nOslo\n",
    "pronunciations": "heir\tEH1 R\newe\tY UW1\n",
}
RESOURCEFUL = """\
1 _ swim  VERB  _ Tense=Past  0 root  _ _
2 _ goose NOUN  _ Number=Plur 1 nsubj _ _
3 _ oslo  PROPN _ _           1 obl   _ _
4 _ near  ADP   _ _           3 case  _ _

1 _ see   VERB  _ _           0 root  _ _
2 _ heir  NOUN  _ _           1 nsubj _ _
3 _ a     DET   _ _           2 det   _ _
4 _ quay  NOUN  _ Number=Plur 1 obj   _ _

"""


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
    completion.completion_settings = lambda *_: replace(TINY, feature_dropout=0.0, rarity=2.0)
    seq2seq.reinflector_settings = lambda symbols: replace(TINY, epochs=100)
    for name, (language, options) in LANGUAGES.items():
        model = FOLDER / f"{name}.treesay"
        if model.exists():
            raise SystemExit(f"{model} exists already")
        with tempfile.TemporaryDirectory() as folder:
            (treebank := Path(folder) / "toy.conllu").write_text(
                toys.treebank(language, Random(0), 300), encoding="utf-8"
            )
            files = {kind: Path(folder) / kind for kind in RESOURCES if "language" in options}
            for kind, file in files.items():
                file.write_text(RESOURCES[kind])
            treesay.train(treebank, model, max_patterns=2000, **files, **options)
        trees = RESOURCEFUL * bool(files) + unseen_trees(language, "deep" in options)
        model.with_suffix(".conllu").write_text(trees, encoding="utf-8")
        lines = [json.dumps(said, ensure_ascii=False) for said in utterances(model)]
        model.with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
