"""Write a tiny model whose neural part has schema 2: a model of format 2, with seams added.

    PYTHONPATH=tests python tests/models/make_seams_fixture.py

It pins the keys by which words are known at a seam. Once released, its files never change.
"""

import json
from pathlib import Path
from random import Random

from helpers import random_tree, utterances

from treesay.formats.writer import format_task
from treesay.modelfile import Model, Part, open_model, save_model
from treesay.training.ordering.seams import count_seams
from treesay.trees.batch import Batch
from treesay.trees.skeleton import skeleton_of

OLD, NEW = (Path(__file__).parent / name for name in ("format-2", "neural-2"))


def main():
    NEW.mkdir()
    random, old = Random(0), open_model(OLD / "english.treesay")
    # The network is unsure of random trees, so the seams decide.
    trees = [random_tree(random, 6) for _ in range(12)]
    keys, bonuses = count_seams([Batch(map(skeleton_of, trees))])
    seams = Part.of("neural", {"seams": keys, "seam-bonuses": bonuses}).members
    neural = Part("<memory>", "neural", {**old.parts["neural"].members, **seams})
    kept = [part for part in old.parts.values() if part.name != "completion"]
    save_model(Model.of(old.info, [*kept, neural]), model := NEW / "english.treesay")
    model.with_suffix(".conllu").write_text("".join(map(format_task, trees)), encoding="utf-8")
    lines = [json.dumps(said, ensure_ascii=False) for said in utterances(model)]
    model.with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
