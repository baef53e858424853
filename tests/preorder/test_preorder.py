"""Tilburg's system: preordering by classifiers, then phrase-based translation."""

from collections import Counter
from random import Random

import pytest
from helpers import obeys_hints, random_tree, toy_tree

import treesay

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")


@pytest.fixture(scope="module")
def model(toy_treebank):
    path = toy_treebank.with_name("preorder.treesay")
    treesay.train(toy_treebank, path, engine="preorder")
    return path


def test_it_learns_the_toy_language(model):
    realizer, random = treesay.load(model), Random(5)
    trees = [toy_tree(random) for _ in range(50)]
    said = [" ".join(sentence.tokens).lower() for sentence in realizer.realize_all(trees)]
    right = sum(text == " ".join(t.tokens()).lower() for text, t in zip(said, trees, strict=True))
    assert realizer.engine == "preorder" and right >= 40


def test_any_tree_keeps_its_words_and_its_hints(model):
    realizer, random = treesay.load(model), Random(1)
    for tree in (random_tree(random) for _ in range(60)):
        sentence = realizer.realize(tree)
        assert Counter(word.source for word in sentence.words) == Counter(range(len(tree)))
        assert obeys_hints(tree, sentence)


def test_free_decoding_says_a_sentence_for_each_tree(cli, model, toy_treebank):
    code, out, _ = cli("realize", "-m", model, "--free", toy_treebank)
    assert code == 0 and len(list(filter(None, out.splitlines()))) == 300


def test_it_cannot_check_a_treebank(model, toy_treebank):
    with pytest.raises(treesay.TreesayError, match="preorder engine knows the odds of a few"):
        list(treesay.load(model).check(treesay.read(toy_treebank)))
