"""Write the tiny model of the current format version, and what it says.

    PYTHONPATH=tests python tests/models/make_fixture.py

Run it once, when the version is raised. The files of a released version never change.
"""

import json
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path
from random import Random

from helpers import toy_tree

import treesay
from treesay.modelfile.archive import VERSION
from treesay.training import seq2seq
from treesay.training.completion import trainer as completion
from treesay.training.networks.settings import Settings
from treesay.training.neural import trainer as neural
from treesay.trees.writer import format_conllu

HERE = Path(__file__).parent
TINY = Settings(
    width=16, hidden=16, layers=2, pair_width=8, dropout=0.0, batch_words=200, epochs=15
)


def main():
    model = HERE / f"format-{VERSION}.treesay"
    if model.exists():
        raise SystemExit(f"{model} exists already")
    warnings.simplefilter("ignore", treesay.TreeWarning)
    neural.ordering_settings = lambda words: TINY
    completion.completion_settings = lambda nodes: replace(TINY, feature_dropout=0.0, rarity=2.0)
    seq2seq.reinflector_settings = lambda symbols: replace(TINY, epochs=100)
    random = Random(0)
    with tempfile.TemporaryDirectory() as folder:
        treebank = Path(folder) / "toy.conllu"
        treebank.write_text("".join(format_conllu(toy_tree(random)) for _ in range(300)))
        treesay.train(treebank, model, deep=True, inflector="seq2seq", max_patterns=2000)
    trees = [*treesay.read(HERE / "shallow.conllu"), *treesay.read(HERE / "deep.conllu")]
    said = {
        engine: [
            (s.text, round(s.score, 4))
            for s in treesay.load(model, engine=engine).realize_all(trees)
        ]
        for engine in treesay.load(model).info["engines"]
    }
    model.with_suffix(".json").write_text(json.dumps(said, indent=1) + "\n")


if __name__ == "__main__":
    main()
