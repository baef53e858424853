"""Faithful, obedient and repeatable: every engine, on seeded random trees."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from helpers import obeys_hints, random_tree, toy_tree

import treesay
from treesay.formats.writer import format_conllu
from treesay.modelfile import open_model
from treesay.stages.engines import engines_of

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")


@pytest.fixture(params=engines_of(open_model()))
def realizer(request, english):
    return english(request.param)


def trees_of(seed, count=80):
    random = Random(seed)
    return [random_tree(random) for _ in range(count)] + [random_tree(random, 180)]


def test_every_word_is_spoken_once_and_every_hint_obeyed(realizer):
    trees = trees_of(0)
    for tree, best in zip(trees, realizer.realize_all(trees, n_best=4), strict=True):
        ranked = [best, *best.alternatives]
        assert len({sentence.text for sentence in ranked}) == len(ranked) <= 4
        assert [s.score for s in ranked] == sorted((s.score for s in ranked), reverse=True)
        for sentence in ranked:
            assert sorted(word.source for word in sentence.words) == list(range(len(tree)))
            assert all(w.lemma == tree.words[w.source].lemma and w.form for w in sentence.words)
            assert obeys_hints(tree, sentence)


def test_rows_batches_and_n_best_change_no_sentence(realizer):
    trees, random = trees_of(1), Random(1)
    together = [sentence.text for sentence in realizer.realize_all(trees, n_best=3)]
    for tree in trees:
        random.shuffle(tree.words)
    assert [realizer.realize(tree).text for tree in trees] == together


def test_forms_and_row_order_do_not_reach_the_model(realizer):
    random = Random(2)
    trees = treesay.parse("".join(format_conllu(toy_tree(random)) for _ in range(20)))
    before = [sentence.text for sentence in realizer.realize_all(trees)]
    for tree in trees:
        tree.words.reverse()
        for word in tree:
            word.form, word.misc = "decoy", "SpaceAfter=No"
    assert [sentence.text for sentence in realizer.realize_all(trees)] == before


def test_threads_pickles_and_processes_give_the_same_sentences(english, monkeypatch):
    monkeypatch.setattr("treesay.streaming.BATCH_WORDS", 100)
    trees, realizer = trees_of(3), english()
    expected = [sentence.text for sentence in realizer.realize_all(trees)]
    copy = pickle.loads(pickle.dumps(realizer))
    with ThreadPoolExecutor(4) as pool:
        assert [sentence.text for sentence in pool.map(copy.realize, trees)] == expected
    assert [sentence.text for sentence in realizer.realize_all(trees, jobs=2)] == expected
