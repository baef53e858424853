"""Treebank trees as the network learns from them: made projective, thinned out and batched."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.encoding import Inputs
from treesay.ordering.neural.decoding import MAX_LIFT
from treesay.ordering.neural.families import Family, Packed, families_of, pack
from treesay.training.networks.batching import Vocabulary, padded, vocabulary_of
from treesay.training.neural.crf import MAX_MEMBERS
from treesay.trees.skeleton import Skeleton

# The shares of training trees that lose their XPOS, their FEATS and their hints.
_THINNED_SHARES = (0.2, 0.08, 0.05)


class Lesson(NamedTuple):
    """A tree, its families, and how many steps each of its words is lifted."""

    skeleton: Skeleton
    families: list[Family]
    heights: list[int]


class Batch(NamedTuple):
    inputs: Inputs
    families: Packed
    truth: NDArray[np.int64]
    # Each word's lift, and -1 for padding.
    heights: NDArray[np.int64]


def true_lifts(skeleton: Skeleton) -> dict[int, int]:
    """Lift words, shortest arc first, until no arcs cross. Gives each lifted word's new head."""
    heads, order = list(skeleton.heads), skeleton.row_order()
    while crossing := _crossing(heads, order, skeleton.rows):
        _, node = min(crossing)
        heads[node] = heads[heads[node]]
    return {node: head for node, head in enumerate(heads) if head != skeleton.heads[node]}


def _crossing(heads: list[int], order: list[int], places: list[int]) -> list[tuple[int, int]]:
    """The length and dependent of each arc that spans a word which is not below its head."""
    below = [1 << place for place in places]
    for node in range(len(order) - 1, 0, -1):
        below[heads[node]] |= below[node]
    arcs = []
    for node in range(1, len(order)):
        low, high = sorted((places[node], places[heads[node]]))
        if ((1 << high) - (1 << low)) & ~below[heads[node]]:
            arcs.append((high - low, node))
    return arcs


def lesson_of(skeleton: Skeleton) -> Lesson:
    lifts = true_lifts(skeleton)
    heights = [0] * len(skeleton)
    for node, above in lifts.items():
        head = skeleton.heads[node]
        while head != above and heights[node] < MAX_LIFT:
            head, heights[node] = skeleton.heads[head], heights[node] + 1
    families = [_learnable(family, skeleton.rows) for family in families_of(skeleton, lifts)]
    return Lesson(skeleton, families, heights)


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


def lessons_vocabulary(lessons: Sequence[Lesson]) -> Vocabulary:
    """The features to learn, those of thinned trees among them."""
    sparse = [thinned(lesson, True, True, True) for lesson in lessons[::8]]
    return vocabulary_of([lesson.skeleton for lesson in (*lessons, *sparse)])


def thinned(lesson: Lesson, no_xpos: bool, no_feats: bool, no_hints: bool) -> Lesson:
    """The tree as sparse as a user might write it."""
    blanks: dict[str, object] = {}
    if no_xpos:
        blanks["xpos"] = ""
    if no_feats:
        blanks["feats"] = ""
    if no_hints:
        blanks["hint"] = 0
        lesson = lesson._replace(families=[f._replace(demands=[]) for f in lesson.families])
    if not blanks:
        return lesson
    nodes = [node._replace(**blanks) for node in lesson.skeleton.nodes]  # type: ignore[arg-type]
    return lesson._replace(skeleton=replace(lesson.skeleton, nodes=nodes))


def thin_out(lessons: Sequence[Lesson], random: np.random.Generator) -> list[Lesson]:
    """The lessons, some of them without XPOS, FEATS or hints."""
    # Users who leave out one column tend to leave out others, so the draws are linked.
    draws = random.random((len(lessons), 3))
    draws[::2] = draws[::2, :1]
    blanks = (draws < _THINNED_SHARES).tolist()
    return [thinned(lesson, *blank) for lesson, blank in zip(lessons, blanks, strict=True)]


def batch_of(lessons: Sequence[Lesson], vocabulary: Vocabulary) -> Batch:
    inputs, grid = padded([lesson.skeleton for lesson in lessons], vocabulary)
    families, offsets, truth = [], [], []
    for row, lesson in enumerate(lessons):
        for family in lesson.families:
            places = [lesson.skeleton.rows[member] for member in family.members]
            truth += sorted(range(len(places)), key=places.__getitem__)
            families.append(family)
            offsets.append(row * grid.shape[1])
    heights = np.array([height for lesson in lessons for height in lesson.heights] + [-1])
    return Batch(inputs, pack(families, offsets), np.array(truth), heights[grid])
