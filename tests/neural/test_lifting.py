"""Crossing arcs."""

from random import Random

import numpy as np
from helpers import random_tree

import treesay
from treesay.stages.derivation import Decision, Option, spoken_order
from treesay.stages.ordering.neural.decoding import MAX_LIFT, derive
from treesay.training.ordering.lessons import lesson_of, true_lifts
from treesay.trees.batch import Batch
from treesay.trees.skeleton import skeleton_of


class Erratic:
    """A network that lifts half of all words, to any height."""

    def __init__(self):
        self.random = np.random.default_rng(0)

    def encode(self, inputs):
        shape = inputs["features"].shape[:2]
        chances = self.random.dirichlet([1.0] + [0.25] * MAX_LIFT, shape)
        return np.zeros((*shape, 1), np.float32), np.log(chances + 1e-9).astype(np.float32)

    def score(self, vectors, pairs):
        return self.random.normal(size=(len(pairs["kinds"]), 5)).astype(np.float32)


def test_the_lifted_families_can_spell_any_true_order():
    random, crossing = Random(0), 0
    for _ in range(200):
        tree = random_tree(random, random.randint(2, 10))
        for word in tree:
            word.hint = 0
        skeleton = skeleton_of(tree)
        orders = [
            Decision(
                members[0], (Option(tuple(sorted(members, key=skeleton.rows.__getitem__)), 0),)
            )
            for members, _, _ in lesson_of(skeleton).families
        ]
        assert spoken_order(orders) == skeleton.row_order()
        crossing += bool(true_lifts(skeleton))
    assert crossing > 50


def test_a_crossing_arc_is_a_lesson(cases):
    (tree,) = treesay.read(cases / "non-projective.conllu")
    assert sorted(lesson_of(skeleton_of(tree)).heights)[-2:] == [0, 1]


def test_no_lift_loses_a_word_or_breaks_a_hint():
    random = Random(1)
    skeletons = [
        skeleton_of(random_tree(random, size)) for size in [*range(1, 20)] * 15 + [70, 200]
    ]
    lifted = 0
    derivations = derive(Erratic(), np.zeros(1, np.uint32), 0.5, Batch(skeletons), 2)[0]
    for skeleton, derivation in zip(skeletons, derivations, strict=True):
        order = spoken_order(derivation)
        assert sorted(order) == list(range(len(skeleton)))
        for head, dependents in enumerate(skeleton.dependents):
            hints = {head: 0} | {
                n: skeleton.nodes[n].hint for n in dependents if skeleton.nodes[n].hint
            }
            assert sorted(hints, key=order.index) == sorted(hints, key=hints.get)
        lifted += any(
            head not in (n, skeleton.heads[n]) for head, o in derivation for n in o[0].order
        )
    assert lifted > 50
