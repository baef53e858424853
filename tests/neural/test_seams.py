"""The second look at doubtful families, against slow and obvious versions."""

from collections import Counter
from itertools import pairwise, permutations
from math import log
from pathlib import Path
from random import Random

import numpy as np
import pytest
from helpers import random_tree

import treesay
from treesay.modelfile import Part, open_model
from treesay.stages.derivation import spoken_order
from treesay.stages.ordering.neural import decoding
from treesay.stages.ordering.neural.decoding import MAX_LIFT, derive
from treesay.stages.ordering.neural.engine import NeuralEngine
from treesay.stages.ordering.neural.lattice import PAIR_SCORES
from treesay.stages.ordering.neural.seams import EDGE, word_keys
from treesay.training.ordering import seams as counting
from treesay.training.ordering.seams import count_seams
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Node, arrange, skeleton_of

MODELS = Path(__file__).parents[1] / "models"
VOCABULARY = np.zeros(1, np.uint32)


class Undecided:
    """A network that likes all orders equally."""

    def encode(self, inputs):
        words = inputs["features"].shape[:2]
        return np.zeros((*words, 1), np.float32), np.zeros((*words, MAX_LIFT + 1), np.float32)

    def score(self, vectors, pairs):
        return np.zeros((len(pairs["kinds"]), PAIR_SCORES), np.float32)


def skeleton(words, heads):
    return arrange([Node("dep", 0, word, "NOUN", "", "", False) for word in words], heads)


def random_skeleton(random):
    size = random.randint(2, 7)
    heads = [random.randrange(row) if row else -1 for row in range(size)]
    return skeleton(random.choices("abcdef", k=size), heads)


def earnt(seams, tree, order):
    spoken = np.array([EDGE, *order, EDGE])
    return float(seams.bonus(word_keys(Batch([tree])), spoken[:-1], spoken[1:]).sum())


def test_an_orders_probability_follows_from_all_the_neighbours_in_its_sentence():
    random = Random(0)
    seams = count_seams([Batch(random_skeleton(random) for _ in range(8))])
    trees = Batch(random_skeleton(random) for _ in range(40))
    firsts = derive(Undecided(), VOCABULARY, 1.0, trees, 1)[0]
    seconds = derive(Undecided(), VOCABULARY, 1.0, trees, 3, seams)[0]
    assert [spoken_order(d) for d in firsts] != [spoken_order(d) for d in seconds]
    for tree, first, second in zip(trees.skeletons, firsts, seconds, strict=True):
        for head, options in second:
            totals = {
                order: earnt(
                    seams, tree, spoken_order([*first, (head, [options[0]._replace(order=order)])])
                )
                for order in permutations(options[0].order)
            }
            whole = np.logaddexp.reduce(list(totals.values()))
            best = sorted(totals.values(), reverse=True)[:3]
            assert [totals[option.order] for option in options] == pytest.approx(best, abs=1e-3)
            assert [option.score + whole for option in options] == pytest.approx(best, abs=1e-3)


def test_a_family_that_the_network_is_sure_of_is_left_alone(monkeypatch):
    trees = Batch([skeleton("ab", [1, -1])])
    seams = count_seams([trees, Batch([skeleton("cdefgh", [-1, 0, 0, 0, 0, 0])])])
    assert spoken_order(derive(Undecided(), VOCABULARY, 1.0, trees, 1, seams)[0][0]) == [1, 0]
    monkeypatch.setattr(decoding, "_SURE", 0.4)
    assert spoken_order(derive(Undecided(), VOCABULARY, 1.0, trees, 1, seams)[0][0]) == [0, 1]


def test_seams_break_no_hint_and_do_not_depend_on_the_batch():
    random = Random(1)
    sizes = [*range(1, 30), 200]
    wide = skeleton(random.choices("abc", k=60), [-1] + [0] * 59)
    skeletons = [wide, *(skeleton_of(random_tree(random, size)) for size in sizes)]
    seams = count_seams([Batch(skeletons)])
    together = derive(Undecided(), VOCABULARY, 1.0, Batch(skeletons), 1, seams)[0]
    for tree, derivation in zip(skeletons, together, strict=True):
        (alone,) = derive(Undecided(), VOCABULARY, 1.0, Batch([tree]), 2, seams)[0]
        assert spoken_order(alone) == spoken_order(derivation)
        assert sorted(spoken_order(alone)) == list(range(len(tree)))
        for head, (option, *_) in derivation:
            hints = [tree.nodes[n].hint * (n != head) for n in option.order]
            hinted = [
                hint for hint, n in zip(hints, option.order, strict=True) if hint or n == head
            ]
            assert hinted == sorted(hinted)


def test_bonuses_rank_orders_as_a_kneser_ney_model_does(monkeypatch):
    monkeypatch.setattr(counting, "_STEP", 1e-6)
    monkeypatch.setattr(counting, "_WEIGHTS", (1.0, 0.0))
    texts = ["abc", "abd", "cab", "dd", "bca", "abc"]
    seams = count_seams(Batch([skeleton(t, [-1] + [0] * (len(t) - 1))]) for t in texts)
    counts = Counter(pair for text in texts for pair in pairwise(f".{text}."))

    def chance(a, b):
        followers = [n for (first, _), n in counts.items() if first == a]
        novelty = sum(second == b for _, second in counts) / len(counts)
        return (max(counts[a, b] - 0.8, 0) + 0.8 * len(followers) * novelty) / sum(followers)

    tree = skeleton("abcd", [-1, 0, 0, 0])
    gaps = [
        earnt(seams, tree, order)
        - sum(log(chance(a, b)) for a, b in pairwise([".", *("abcd"[n] for n in order), "."]))
        for order in permutations(range(4))
    ]
    assert np.ptp(gaps) < 0.01


def test_the_seams_of_a_model_file_count():
    trees = Batch(map(skeleton_of, treesay.read(MODELS / "neural-2/english.conllu")))
    old, new = (
        NeuralEngine(open_model(MODELS / name / "english.treesay").parts["neural"]).order(trees)
        for name in ("format-2", "neural-2")
    )
    assert list(map(spoken_order, old)) != list(map(spoken_order, new))


@pytest.mark.parametrize("spoil", [lambda bonuses: bonuses[1:], lambda bonuses: bonuses * np.nan])
def test_damaged_seams_are_refused(spoil):
    part = open_model(MODELS / "neural-2/english.treesay").parts["neural"]
    spoilt = Part.of("neural", {"seam-bonuses": spoil(part.array("seam-bonuses", np.float16))})
    with pytest.raises(treesay.ModelError, match="bad seams"):
        NeuralEngine(Part("model", "neural", {**part.members, **spoilt.members}))
