"""Other word orders than a language's own, and the likelihood of a sentence as it was written."""

import json
import math
from itertools import permutations
from random import Random

import pytest
from helpers import obeys_hints, random_tree, toy_tree

import treesay
from treesay.formats.writer import format_conllu
from treesay.trees.hints import derive_hints

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")

PAST = "Mood=Ind|Tense=Past|VerbForm=Fin"
ROWS = f"""\
    1 Mira Mira PROPN NNP Number=Sing 4 nmod:poss _ SpaceAfter=No
    2 's 's PART POS _ 1 case _ _
    3 old old ADJ JJ Degree=Pos 4 amod _ _
    4 otters otter NOUN NNS Number=Plur 5 nsubj _ _
    5 carried carry VERB VBD {PAST} 0 root _ _
    6 an a DET DT Definite=Ind|PronType=Art 7 det _ _
    7 eel eel NOUN NN Number=Sing 5 obj _ _
    8 to to ADP IN _ 9 case _ _
    9 Tarn Tarn PROPN NNP Number=Sing 5 obl _ _
    10 Vale Vale PROPN NNP Number=Sing 9 flat _ SpaceAfter=No
    11 . . PUNCT . _ 5 punct _ _
"""


@pytest.fixture
def tree():
    return treesay.parse(ROWS)[0]


@pytest.fixture(scope="module")
def japanese():
    return treesay.load("ja")


@pytest.mark.parametrize(
    ("order", "text"),
    [
        ("SVO", "Mira's old otters carried an eel to Tarn Vale."),
        ("SOV", "Mira's old otters an eel carried to Tarn Vale."),
        ("ov", "Mira's old otters an eel carried to Tarn Vale."),
        ("VSO", "Carried Mira's old otters an eel to Tarn Vale."),
        ("OVS", "An eel carried Mira's old otters to Tarn Vale."),
        ("head-final", "Mira's old otters to Tarn Vale an eel carried."),
        ("head-final, case=after", "Mira's old otters Tarn Vale to an eel carried."),
        ("head-initial", "Carried otters old Mira's eel a Tarn Vale to."),
        ("amod=after,nmod=after", "Otters Mira's old carried an eel to Tarn Vale."),
    ],
)
def test_a_stated_order(english, tree, order, text):
    assert english().realize(tree, order=order, keep_order=True).text == text


def test_a_borrowed_order_keeps_the_forms_and_the_spaces(english, japanese, tree):
    sentence = english().realize(tree, order=japanese)
    lent = japanese.realize(tree)
    assert [word.source for word in sentence.words] == [word.source for word in lent.words]
    assert sorted(sentence.text.lower().split()) == sorted(
        ["mira's", "old", "otters", "an", "eel", "tarn", "vale", "to", "carried."]
    )
    assert english().explain(sentence).orders == ()


def test_a_random_order_hangs_on_the_seed_and_the_tree_alone(english, tree):
    texts = [english().realize(tree, order="random", seed=seed).text for seed in range(6)]
    assert len(set(texts)) > 3
    *_, last = english().realize_all([toy_tree(Random(0)), tree], order="random", seed=5)
    assert last.text == texts[5]


def test_a_random_grammar_orders_a_relation_alike_in_every_tree(english):
    trees = [toy_tree(Random(seed)) for seed in range(30)]
    sides = set()
    for seed in range(6):
        sentences = english().realize_all(trees, order="random-grammar", seed=seed)
        own = {
            w.id < w.head for sentence in sentences for w in sentence.words if w.relation == "det"
        }
        assert len(own) == 1
        sides |= own
    assert sides == {True, False}


@pytest.mark.parametrize("order", ["VOS", "head-final", "head-initial", "random"])
def test_any_tree_keeps_its_words_and_its_hints(english, order):
    trees = [random_tree(Random(seed)) for seed in range(150)]
    for tree, sentence in zip(trees, english().realize_all(trees, order=order), strict=True):
        assert sorted(word.source for word in sentence.words) == list(range(len(tree)))
        assert obeys_hints(tree, sentence)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--order", "nsbj=after"], "did you mean 'nsubj'"),
        (["--order", "SOS"], "is no order"),
        (["--order", "SOV", "--order-of", "ja"], "not both"),
        (["--keep-order", "--order-of", "ja"], "both kept and borrowed"),
    ],
)
def test_a_bad_order_is_named(cli, loaded_once, arguments, message):
    code, out, err = cli("realize", *arguments, stdin=ROWS)
    assert code and not out and message in " ".join(err.split())


def test_workers_borrow_the_same_order(english, japanese, tree):
    (sentence,) = english().realize_all([tree], order=japanese, jobs=2)
    assert sentence.text == english().realize(tree, order=japanese).text


@pytest.mark.parametrize("engine", ["neural", "grammar"])
def test_a_sentence_is_as_likely_as_the_realiser_found_it(english, engine):
    trees = [toy_tree(Random(seed)) for seed in range(20)]
    for best in english(engine).realize_all(trees):
        assert english(engine).likelihood(best.to_tree()).score == pytest.approx(
            best.score, abs=1e-3
        )


@pytest.mark.parametrize("engine", ["neural", "grammar"])
def test_the_likelihoods_of_all_orders_add_up_to_one(english, engine):
    rows = [f"saw see VERB VBD {PAST}", "gulls gull NOUN NNS Number=Plur"]
    rows += ["eels eel NOUN NNS Number=Plur", "often often ADV RB _"]
    relations, trees = ["root", "nsubj", "obj", "advmod"], []
    for order in permutations(range(4)):
        lines = [
            f"{id} {rows[n]} {n and order.index(0) + 1} {relations[n]} _ _\n"
            for id, n in enumerate(order, start=1)
        ]
        trees += treesay.parse("".join(lines))
    chances = [math.exp(own.order) for own in english(engine).likelihoods(trees)]
    assert sum(chances) == pytest.approx(1, abs=1e-3)
    assert trees[chances.index(max(chances))].tokens()[0] == "gulls"


def test_a_wrong_form_costs_only_its_own_word(english, tree):
    right = english().likelihood(tree)
    wrong = english().likelihood(*treesay.parse(ROWS.replace("otters", "ottern")))
    assert (right.unconsidered, wrong.unconsidered) == ((), (3,))
    assert wrong.order == right.order and wrong.words[3] < right.words[3] - 5
    assert wrong.score == pytest.approx(wrong.order + sum(wrong.words))


def test_an_order_against_the_hints_is_refused(english, tree):
    tree.words[8:10] = tree.words[9], tree.words[8]
    with pytest.raises(treesay.TreeError, match="hints demand"):
        english().likelihood(tree)
    derive_hints(tree)
    assert english().likelihood(tree).score < 0


def test_the_command_keeps_a_bad_trees_place(cli, loaded_once, english, tree):
    text = format_conllu(tree) + "1\t_\totter\tNOUN\t_\t_\t0\troot\t_\t_\n\n"
    code, out, _ = cli("likelihood", "--format", "jsonl", stdin=text)
    good, bad = map(json.loads, out.splitlines())
    assert good["score"] == pytest.approx(english().likelihood(tree).score, abs=1e-3)
    assert code == 1 and bad["score"] is None and "forms" in bad["error"]["cause"]
