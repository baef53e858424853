"""Training the networks, on the toy treebank."""

import shutil
from random import Random

import pytest
from helpers import toy_tree

import treesay
from treesay.modelfile import Part
from treesay.morphology.guesser import Wanted
from treesay.morphology.tags import Tag
from treesay.stages.wording.seq2seq import Reinflector
from treesay.training.networks import settings
from treesay.training.seq2seq import train_seq2seq
from treesay.training.treebanks import read_treebank


@pytest.fixture
def few_epochs(monkeypatch):
    monkeypatch.setattr(settings, "_epochs", lambda words, enough: 2)


def test_a_model_learns_both_tracks_with_no_dev_file(cli, toy_treebank, tmp_path, monkeypatch):
    monkeypatch.setattr(settings, "_epochs", lambda words, enough: 5)
    model, deep = tmp_path / "toy.treesay", tmp_path / "deep.conllu"
    cli("convert", toy_treebank, "--to", "deep", "--training", "-o", deep)
    code, _, err = cli("train", deep, toy_treebank, "--deep", "-o", model)
    assert code == 0 and "epoch 5 of 5, dev " in err
    assert sorted(tmp_path.iterdir()) == [deep, model]
    realizer = treesay.load(model)
    assert (realizer.engine, realizer.info["tracks"]) == ("neural", ["shallow", "deep"])
    assert realizer.info["dev"] == {"files": [], "trees": 15}
    assert realizer.info["dev_scores"]["deep track"]["bleu"] > 70
    random = Random(1)
    trees = [toy_tree(random) for _ in range(50)]
    assert sum(list(realizer.realize(tree).tokens) == tree.tokens() for tree in trees) >= 48


@pytest.mark.usefixtures("few_epochs")
def test_a_stopped_training_goes_on_to_the_very_model_of_its_seed(toy_treebank, tmp_path):
    def stop(stage, done, remark):
        if stage == "neural" and done > 0.6:
            raise KeyboardInterrupt

    whole, resumed, other = (tmp_path / name for name in ("whole", "resumed", "other"))
    treesay.train(toy_treebank, whole, seed=1)
    with pytest.raises(KeyboardInterrupt):
        treesay.train(toy_treebank, resumed, seed=1, progress=stop)
    assert not resumed.exists()
    shutil.copy(f"{resumed}.neural.checkpoint", f"{other}.neural.checkpoint")
    remarks = []
    treesay.train(toy_treebank, resumed, seed=1, progress=lambda *told: remarks.append(told[2]))
    assert "epoch 2 of 2, resumed" in remarks and "epoch 1 of 2" not in remarks
    assert resumed.read_bytes() == whole.read_bytes()
    with pytest.warns(treesay.TreeWarning, match="another seed"):
        treesay.train(toy_treebank, other, seed=2)
    assert other.read_bytes() != whole.read_bytes()


def test_the_reinflector_inflects_new_lemmas_and_copies_new_letters(tmp_path):
    random, rows = Random(0), []
    for _ in range(500):
        lemma = "".join(random.choices("abdeiklmnoprtu", k=random.randint(3, 6)))
        form, feats = random.choice([(lemma + "s", "Number=Plur"), (lemma, "Number=Sing")])
        rows.append(f"1\t{form}\t{lemma}\tNOUN\t_\t{feats}\t0\troot\t_\t_\n\n")
    (tmp_path / "nouns").write_text("".join(rows))
    contents = train_seq2seq(read_treebank(tmp_path / "nouns").examples)
    lemmas = ["plato", "biker", "moæt", "dune", "kelp", "ðrum"]
    requests = [Wanted(lemma, Tag("NOUN", "", "Number=Plur"), []) for lemma in lemmas]
    guesses = Reinflector(Part.of("seq2seq", contents)).guess(requests)
    assert (
        sum(guess == {lemma + "s": 1.0} for lemma, guess in zip(lemmas, guesses, strict=True)) >= 5
    )


def test_deep_files_need_the_flag_and_their_treebank(cli, toy_treebank, cases, tmp_path):
    deep, model = tmp_path / "deep.conllu", tmp_path / "model"
    cli("convert", toy_treebank, "--to", "deep", "--training", "-o", deep)
    for arguments, cause in [
        ([deep, toy_treebank], "train with --deep"),
        ([deep, "--deep"], "give their treebank too"),
        ([deep, cases / "plain.conllu", "--deep"], "none of the treebanks given has"),
    ]:
        code, _, err = cli("train", *arguments, "-o", model)
        assert code == 1 and cause in err and not model.exists()
