"""The public names, and building and editing trees."""

import itertools
import json

import pytest

import treesay
from treesay import Tree, TreeError, phrase


@pytest.fixture
def tree(cases):
    """The otters carried pebbles."""
    return next(treesay.read(cases / "plain.conllu"))


def test_a_tree_is_built_word_by_word_or_from_phrases(english):
    tree = Tree()
    verb = tree.add("swim", "VERB", "Tense=Pres|VerbForm=Fin")
    noun = tree.add("otter", "NOUN", {"Number": "Sing"}, head=verb, relation="nsubj")
    tree.add("a", "DET", head=noun, relation="det")
    subject = phrase("otter", "NOUN", "Number=Sing", det=phrase("a", "DET"))
    nested = phrase("swim", "VERB", "Tense=Pres|VerbForm=Fin", nsubj=subject)
    assert english().realize(tree).text == english().realize(nested).text == "An otter swims"


def test_a_stale_xpos_never_overrides_a_changed_feature(english, tree, cases):
    tree.find("otter").feats["Number"] = "Sing"
    tree.root.feats["Tense"] = "Pres"
    assert english().realize(tree).text == "The otter carries pebbles."
    edited = (cases / "plain.conllu").read_text().replace("Number=Plur", "Number=Sing", 1)
    assert english().realize(treesay.parse(edited)[0]).text == "The otter carried pebbles."


def test_subtrees_are_swapped_removed_and_grafted(english, tree):
    tree.find("otter").lemma = "child"
    tree.remove(tree.find("pebble"))
    tree.graft(phrase("box", "NOUN", "Number=Plur"), head=tree.root, relation="obj")
    assert english().realize(tree).text == "The children carried boxes."


def test_keep_order_inflects_and_places_only_new_words(english, tree):
    tree.words.insert(0, tree.words.pop(3))
    tree.find("pebble").feats["Number"] = "Sing"
    tree.add("old", "ADJ", head=tree.find("otter"), relation="amod")
    assert english().realize(tree, keep_order=True).text == "Pebble the old otters carried."


def test_a_sentence_is_not_changed_by_later_edits(english, tree):
    sentence = english().realize(tree)
    tree.find("otter").feats["Number"] = "Sing"
    assert sentence.words[1].feats == {"Number": "Plur"}
    assert json.loads(sentence.format("jsonl"))["text"] == "The otters carried pebbles."


def test_alternatives_may_differ_in_a_form_alone(english):
    verb = phrase("be", "AUX", "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin")
    tree = phrase("late", "ADJ", nsubj=phrase("it", "PRON"), cop=verb)
    best = english().realize(tree, n_best=4)
    assert {"It is late", "It's late"} <= {s.text for s in (best, *best.alternatives)}


def test_a_bad_tree_raises_after_the_good_ones_or_is_yielded(english, tree):
    results = english().realize_all([tree, Tree(), tree])
    assert next(results).text
    with pytest.raises(TreeError, match="no words"):
        next(results)
    kinds = [type(r).__name__ for r in english().realize_all([Tree(), tree], errors="yield")]
    assert kinds == ["TreeError", "Sentence"]


def test_trees_are_taken_lazily(english, tree):
    assert next(english().realize_all(itertools.repeat(tree))).text == "The otters carried pebbles."


@pytest.mark.parametrize("settings", [{"engine": "best"}, {"lm_weight": 1.0}])
def test_a_bad_setting_is_refused(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        treesay.load(**settings)
