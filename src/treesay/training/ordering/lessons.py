"""Treebank trees as the network learns from them: made projective, thinned out and batched."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.stages.network.running import Inputs
from treesay.stages.ordering.neural.decoding import lift_height
from treesay.stages.ordering.neural.families import Family, Packed, families_of, pack, true_lifts
from treesay.training.conventions import reannotated
from treesay.training.networks.batching import MAX_TREE, KnownFeatures, padded
from treesay.training.ordering.crf import MAX_MEMBERS
from treesay.trees.skeleton import Node, Skeleton

# The shares of training trees that lose their XPOS, their FEATS, their hints, and all features but
# those that a user would think of.
_THINNED_SHARES = (0.25, 0.06, 0.05, 0.16)
_TELLING = ("Number=Plur", "Tense=Past", "Mood=Imp", "Degree=Cmp", "Degree=Sup")
# A sentence is shown as its treebanks have it, and under other conventions, in this proportion.
_AS_GIVEN, _REANNOTATIONS = 3, 2


class OrderLesson(NamedTuple):
    """A tree, its families, and how many steps each of its words is lifted."""

    skeleton: Skeleton
    families: list[Family]
    heights: list[int]


class OrderBatch(NamedTuple):
    inputs: Inputs
    families: Packed
    truth: NDArray[np.int64]
    # Each word's lift, and -1 for padding.
    heights: NDArray[np.int64]


def has_order(skeleton: Skeleton) -> bool:
    """Whether a tree has an order to learn from."""
    return 1 < len(skeleton) <= MAX_TREE


def lesson_of(skeleton: Skeleton) -> OrderLesson:
    lifts = true_lifts(skeleton)
    heights = [lift_height(skeleton, node, lifts) for node in range(len(skeleton))]
    families = [_learnable(family, skeleton.rows) for family in families_of(skeleton, lifts)]
    return OrderLesson(skeleton, families, heights)


def versions_of(editions: Sequence[Skeleton], random: Random) -> list[OrderLesson]:
    """The ways in which one sentence is shown: as annotated, and under other conventions."""
    given = [lesson_of(skeleton) for skeleton in editions]
    others = [reannotated(random.choice(editions), random) for _ in range(_REANNOTATIONS)]
    return [*islice(cycle(given), max(_AS_GIVEN, len(given))), *map(lesson_of, others)]


def _learnable(family: Family, places: list[int]) -> Family:
    """The family without hints that its true order breaks, and cut to the members near its head."""
    demands = [(a, b) for a, b in family.demands if places[a] < places[b]]
    family = family._replace(demands=demands)
    if len(family.members) <= MAX_MEMBERS:
        return family
    spoken = sorted(family.members, key=places.__getitem__)
    start = spoken.index(family.members[0]) - MAX_MEMBERS // 2
    kept = spoken[max(0, min(start, len(spoken) - MAX_MEMBERS)) :][:MAX_MEMBERS]
    return family.among([member for member in family.members if member in kept])


def typical_trees(sentences: Sequence[Sequence[OrderLesson]]) -> list[Skeleton]:
    """Trees with the features to learn: one version of each sentence, and some thinned ones."""
    lessons = [versions[number % len(versions)] for number, versions in enumerate(sentences)]
    sparse = [thinned(lesson, True, True, True) for lesson in lessons[::8]]
    return [lesson.skeleton for lesson in (*lessons, *sparse)]


def thinned(
    lesson: OrderLesson, no_xpos: bool, no_feats: bool, no_hints: bool, few: bool = False
) -> OrderLesson:
    """The tree as sparse as a user might write it. With `few`, only telling features are left."""
    if no_hints:
        lesson = lesson._replace(families=[f._replace(demands=[]) for f in lesson.families])
    if not (no_xpos or no_feats or no_hints or few):
        return lesson
    nodes = [
        Node(
            relation,
            0 if no_hints else hint,
            lemma,
            upos,
            "" if no_xpos else xpos,
            "" if no_feats else _telling(feats) if few else feats,
            verbatim,
        )
        for relation, hint, lemma, upos, xpos, feats, verbatim in lesson.skeleton.nodes
    ]
    return lesson._replace(skeleton=replace(lesson.skeleton, nodes=nodes))


@lru_cache(maxsize=4096)
def _telling(feats: str) -> str:
    return "|".join(item for item in feats.split("|") if item in _TELLING)


def thin_out(lessons: Sequence[OrderLesson], random: np.random.Generator) -> list[OrderLesson]:
    """The lessons, some of them without XPOS, FEATS or hints."""
    # Users who leave out one column tend to leave out others, so the draws are linked.
    draws = random.random((len(lessons), len(_THINNED_SHARES)))
    draws[::2] = draws[::2, :1]
    blanks = (draws < _THINNED_SHARES).tolist()
    return [thinned(lesson, *blank) for lesson, blank in zip(lessons, blanks, strict=True)]


def batch_of(lessons: Sequence[OrderLesson], vocabulary: KnownFeatures) -> OrderBatch:
    inputs, grid = padded([lesson.skeleton for lesson in lessons], vocabulary)
    families, offsets, truth = [], [], []
    for row, lesson in enumerate(lessons):
        for family in lesson.families:
            places = [lesson.skeleton.rows[member] for member in family.members]
            truth += sorted(range(len(places)), key=places.__getitem__)
            families.append(family)
            offsets.append(row * grid.shape[1])
    heights = np.array([height for lesson in lessons for height in lesson.heights] + [-1])
    return OrderBatch(inputs, pack(families, offsets), np.array(truth), heights[grid])
