"""Learning from a parser's trees as well as from treebanks."""

import gc
import json
import shutil
import tracemalloc
from collections import Counter

import numpy as np
import pytest

import treesay
from treesay.morphology.tags import Tag
from treesay.progress import silent
from treesay.training.networks.batching import common_features, in_batches
from treesay.training.networks.settings import Settings
from treesay.training.ordering import silver as streaming
from treesay.training.ordering.lessons import lesson_of
from treesay.training.tally import KeyCounts
from treesay.training.text import silver_forms
from treesay.training.text.silver import read_silver
from treesay.training.treebanks import read_treebank


def noun(form, lemma, feats="Number=Plur"):
    return f"1\t{form}\t{lemma}\tNOUN\tNNS\t{feats}\t0\troot\t_\t_\n\n"


def phrase(adjective, after=False, lemma="otter", form="otters"):
    rows = [f"{form}\t{lemma}\tNOUN\tNNS\tNumber=Plur\t0\troot"]
    rows.insert(after, f"{adjective}\t{adjective}\tADJ\tJJ\tDegree=Pos\t{2 - after}\tamod")
    return "".join(f"{number}\t{row}\t_\t_\n" for number, row in enumerate(rows, 1)) + "\n"


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_silver_trees_teach_what_the_treebank_does_not(cli, toy_treebank, tmp_path):
    lessons = phrase("galore", True) + phrase("old", False, "ox", "oxen")
    silver = written(tmp_path / "parsed", (lessons + phrase("old", form="otterz")) * 400)
    model = tmp_path / "model"
    flags = ["--epochs=4", "--width=32", "--licence=MIT", "--licence=CC0"]
    code, _, _ = cli("train", toy_treebank, "--silver", silver, "-o", model, *flags)
    assert code == 0 and sorted(tmp_path.iterdir()) == [model, silver]
    asked = written(tmp_path / "asked", lessons + phrase("old"))
    said = cli("realize", "-m", model, asked).out.lower().splitlines()
    assert said == ["otters galore", "old oxen", "old otters"]
    assert "parsed: 1,200 trees, 2,400 words\n  Licence   CC0" in cli("info", model).out
    assert len(json.loads(cli("info", model, "--format=json").out)["treebanks"]) == 1


def test_silver_trees_teach_which_ordinary_words_make_a_name(toy_treebank, tmp_path):
    name = phrase("royal", True).replace("2\troyal", "2\tRoyal")
    others = phrase("royal", True, "ox", "oxen") + phrase("old", True)
    silver, model = written(tmp_path / "parsed", (name + others) * 200), tmp_path / "model"
    treesay.train(toy_treebank, output=model, silver=silver, epochs=1, width=16)
    said = treesay.load(model).realize_all(treesay.parse(name + others), keep_order=True)
    assert [sentence.tokens[1] for sentence in said] == ["Royal", "royal", "old"]


def test_a_stopped_training_goes_on_only_with_the_same_silver_trees(toy_treebank, tmp_path):
    def stop(stage, done, remark):
        if stage == "neural" and done > 0.4:
            raise KeyboardInterrupt

    silver = written(tmp_path / "parsed", phrase("old") * 1100)
    options = {"silver": silver, "epochs": 3, "width": 16}
    whole, resumed, other = (tmp_path / name for name in ("whole", "resumed", "other"))
    treesay.train(toy_treebank, whole, **options)
    with pytest.raises(KeyboardInterrupt):
        treesay.train(toy_treebank, resumed, progress=stop, **options)
    shutil.copy(f"{resumed}.neural.checkpoint", f"{other}.neural.checkpoint")
    treesay.train(toy_treebank, resumed, **options)
    assert resumed.read_bytes() == whole.read_bytes()
    written(silver, phrase("old", True) * 1100)
    with pytest.warns(treesay.TreeWarning, match="other trees"), pytest.raises(KeyboardInterrupt):
        treesay.train(toy_treebank, other, progress=stop, **options)


def test_each_silver_tree_is_seen_twice_and_the_last_epochs_have_none(tmp_path, monkeypatch):
    monkeypatch.setattr(streaming, "_BLOCK", 2)
    text = "".join(phrase(f"a{number}") for number in range(6000)) + noun("nets", "net")
    silver = read_silver([written(tmp_path / "parsed", text)], "auto", [], tmp_path / "m", silent)
    trees = [read_treebank(written(tmp_path / "bank", phrase("old"))).examples[0].skeleton]
    vocabulary, settings = common_features(in_batches(trees), 1), Settings(epochs=4)
    learner = streaming.SilverLearner([[lesson_of(trees[0])]], vocabulary, settings, silver, 0)
    epochs = [Counter() for _ in range(4)]
    for epoch, seen in enumerate(epochs):
        for _, batch in learner.steps(epoch, [[0]], np.random.default_rng(0)):
            seen.update(learner.sentences[n][0].skeleton.nodes[1].lemma for n in batch)
            assert len(learner.sentences) <= 1001
    assert sum(epochs, Counter()) == {"old": 4} | {f"a{number}": 2 for number in range(6000)}
    assert epochs[3] == {"old": 1}


def test_what_has_been_read_is_not_kept_in_memory(tmp_path):
    def held(copies):
        path = written(tmp_path / "parsed", phrase("old") * copies)
        tracemalloc.start()
        silver = read_silver([path], "auto", [], tmp_path / "model", silent)
        gc.collect()
        size, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert silver.words == 2 * copies
        return size, peak

    (small, small_peak), (large, large_peak) = held(1500), held(6000)
    assert large < small + 100_000 and large_peak < 1.3 * small_peak


def test_a_tally_keeps_to_its_room_and_forgets_the_rarest():
    tally = KeyCounts(100)
    for start in range(10, 5000, 50):
        tally.add(np.array([7, 7, 3, 3, 3, *range(start, start + 50)], np.uint32))
        assert len(tally.keys) <= 100 and (np.diff(tally.keys.astype(int)) > 0).all()
    assert (tally.keys[:2].tolist(), tally.counts[:2].tolist()) == ([3, 7], [300, 200])


def test_only_forms_that_recur_and_that_nothing_else_gives_are_taught(tmp_path):
    def examples(text):
        return read_treebank(written(tmp_path / "trees", text)).examples

    forms = silver_forms.SilverForms()
    known = noun("netz", "net") + noun("gooses", "goose") + noun("dice", "die", "Number=Coll")
    disputed = noun("fish", "fish") + noun("fishes", "fish")
    forms.add(examples((noun("oxen", "ox") + known + disputed) * 5 + noun("cacti", "cactus")))
    taught = forms.beyond(examples(noun("nets", "net")), {"goose"})
    assert list(taught) == [("ox", Tag("NOUN", "NNS", "Number=Plur"), "oxen")]


def test_dev_sentences_are_not_learnt_from(tmp_path):
    dev = read_treebank(written(tmp_path / "dev", phrase("old"))).examples
    path = written(tmp_path / "parsed", phrase("old") + phrase("new"))
    silver = read_silver([path], "auto", dev, tmp_path / "model", silent)
    assert [tree.nodes[1].lemma for tree in silver.trees([0])] == ["new"]


def test_silver_trees_that_cannot_be_used_are_refused(cli, toy_treebank, cases, tmp_path):
    model, empty = tmp_path / "model", written(tmp_path / "empty", "")
    for flags, status, cause in [
        ([toy_treebank, "--engine=grammar"], 2, "neural engine"),
        ([tmp_path / "missing"], 1, "missing"),
        ([empty], 1, "no trees"),
        ([cases / "sr-deep.conllu"], 1, "cannot be learnt from"),
        ([cases / "sr-shallow.conllu"], 1, "cannot be learnt from"),
        ([toy_treebank, "--dev", toy_treebank], 1, "dev sentences"),
    ]:
        code, _, err = cli("train", toy_treebank, "-o", model, "--silver", *flags)
        assert code == status and cause in err and not model.exists()
    with pytest.raises(ValueError, match="neural engine"):
        treesay.train(toy_treebank, model, silver=toy_treebank, engine="grammar")
