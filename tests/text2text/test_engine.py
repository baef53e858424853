"""With constraints, text2text keeps every engine's promises, and every option works."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from helpers import obeys_hints, random_tree, toy_tree

import treesay
from treesay.formats.writer import format_conllu
from treesay.stages.text2text.network import Drafts, on_one_thread
from treesay.trees.hints import derive_hints

pytestmark = pytest.mark.filterwarnings("ignore::treesay.TreeWarning")


def trees_of(seed, count):
    random = Random(seed)
    return [random_tree(random) for _ in range(count)]


def assert_faithful_and_obedient(tree, sentence):
    assert sorted(word.source for word in sentence.words) == list(range(len(tree)))
    assert obeys_hints(tree, sentence)


@pytest.mark.parametrize("base", ["t5", "gpt2"])
def test_it_learns_the_order_of_trees_that_it_has_not_seen(realizers, base):
    random = Random(1)
    trees = [toy_tree(random) for _ in range(20)]
    said = [[word.lemma for word in s.words] for s in realizers(base).realize_all(trees)]
    assert realizers(base).engine == "text2text"
    # By chance, hardly one would be right.
    assert sum(own == [w.lemma for w in tree] for own, tree in zip(said, trees, strict=True)) >= 8


@pytest.mark.parametrize("base", ["t5", "bart", "gpt2"])
def test_a_draft_does_not_depend_on_its_place_in_the_beam(realizers, base):
    network = realizers(base)._stages.engine.tuned.network
    with on_one_thread():
        alone, among = Drafts(network, [5, 6, 7]), Drafts(network, [5, 6, 7])
        alone.extend([0], [9])
        alone.extend([0], [10])
        among.extend([0, 0], [8, 9])
        among.extend([1, 0], [10, 10])
    assert among.chances[0] == pytest.approx(alone.chances[0], abs=1e-4)
    assert among.chances[1] != pytest.approx(alone.chances[0], abs=1e-4)


@pytest.mark.parametrize("base", ["t5", "gpt2"])
def test_every_word_is_spoken_once_and_every_hint_obeyed(realizers, base):
    trees = trees_of(0, 15)
    found = list(realizers(base).realize_all(trees, n_best=4))
    assert any(best.alternatives for best in found)
    for tree, best in zip(trees, found, strict=True):
        ranked = [best, *best.alternatives]
        assert len({sentence.text for sentence in ranked}) == len(ranked)
        assert [s.score for s in ranked] == sorted((s.score for s in ranked), reverse=True)
        for sentence in ranked:
            assert_faithful_and_obedient(tree, sentence)


@pytest.mark.parametrize("reach", [0, 0.5, 1], ids=["flat", "bushy", "chained"])
def test_a_tree_that_the_network_has_no_room_for(realizers, reach):
    tree = treesay.Tree()
    tree.add("otter" * 100, "NOUN")
    for number in range(60):
        lemma, relation = [("net", "flat"), ("</s>", "amod"), ("\u200b", "conj")][number % 3]
        tree.add(lemma, "NOUN", head=tree.words[int(reach * number)], relation=relation)
    Random(0).shuffle(tree.words)
    derive_hints(tree)
    assert_faithful_and_obedient(tree, realizers().realize(tree))


def test_rows_batches_threads_and_pickles_change_no_sentence(realizers):
    trees, realizer = trees_of(1, 8), realizers()
    expected = [sentence.text for sentence in realizer.realize_all(trees, n_best=3)]
    for tree in trees:
        Random(1).shuffle(tree.words)
    copy = pickle.loads(pickle.dumps(realizer))
    with ThreadPoolExecutor(2) as pool:
        assert [sentence.text for sentence in pool.map(copy.realize, trees)] == expected


def test_the_order_can_be_kept_and_the_lexicon_wins(cli, tuned, tmp_path):
    tree = toy_tree(Random(2))
    tree.words.reverse()
    verb = next(word for word in tree if word.head is None)
    (tmp_path / "forms.tsv").write_text(f"{verb.lemma}\tflorp\n")
    flags = ["--keep-order", "--lexicon", tmp_path / "forms.tsv", "--format=jsonl"]
    _, out, _ = cli("realize", "-m", tuned("gpt2"), *flags, stdin=format_conllu(tree))
    words = json.loads(out)["words"]
    assert [word["lemma"] for word in words] == [word.lemma for word in tree]
    assert "florp" in [word["form"] for word in words]


def test_explain_shows_the_orders_of_the_sentence(realizers):
    for sentence in realizers().realize_all(trees_of(3, 4)):
        spoken = [next(word.id for word in sentence.words if not word.head)]
        for choice in realizers().explain(sentence).orders:
            place = spoken.index(choice.head)
            spoken[place : place + 1] = choice.order
        assert spoken == [word.id for word in sentence.words]


def test_check_is_refused(cli, tuned, few_trees):
    with pytest.raises(treesay.TreesayError, match="use the grammar engine"):
        treesay.load(tuned("gpt2")).check([])
    code, _, err = cli("check", few_trees, "-m", tuned("gpt2"))
    assert code == 1 and "cannot check" in err
