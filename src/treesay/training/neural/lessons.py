"""Treebank trees as the network learns from them: made projective, thinned out and batched."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.ordering.neural.decoding import MAX_LIFT, Inputs
from treesay.ordering.neural.families import Family, Packed, families_of, pack
from treesay.ordering.neural.features import LEXICAL_DEPENDENTS, describe, encoder_inputs, look_up
from treesay.training.neural.crf import MAX_MEMBERS
from treesay.training.neural.settings import Settings
from treesay.trees.skeleton import Skeleton

# Attention is quadratic in a tree's size, and real trees this large are lists and tables.
MAX_TREE = 300
_MIN_COUNT = 3
_MIN_DEPENDENT_COUNT = 12
_MAX_FEATURES = 40_000


class Lesson(NamedTuple):
    """A tree, its families, and how many steps each of its words is lifted."""

    skeleton: Skeleton
    families: list[Family]
    heights: list[int]


class Vocabulary(NamedTuple):
    """The sorted keys of the features that get an embedding, and how often each was seen."""

    keys: NDArray[np.uint32]
    counts: NDArray[np.int64]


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


def vocabulary_of(lessons: Sequence[Lesson]) -> Vocabulary:
    """The features that are common enough to learn from, those of thinned trees among them."""
    skeletons = [lesson.skeleton for lesson in lessons]
    skeletons += [thinned(lesson, True, True, True).skeleton for lesson in lessons[::8]]
    pieces = range(0, len(skeletons), 1000)
    rows = np.concatenate([describe(skeletons[start : start + 1000]).keys for start in pieces])
    keys, counts = np.unique(rows, return_counts=True)
    needed = np.where(np.isin(keys, rows[:, LEXICAL_DEPENDENTS]), _MIN_DEPENDENT_COUNT, _MIN_COUNT)
    usable = np.flatnonzero((counts >= needed) & (keys > 0))
    kept = np.sort(usable[np.argsort(-counts[usable], kind="stable")[:_MAX_FEATURES]])
    return Vocabulary(np.insert(keys[kept], 0, 0), np.insert(counts[kept], 0, 1))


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


def plan_epoch(
    lessons: Sequence[Lesson], batch_words: int, random: np.random.Generator
) -> list[list[Lesson]]:
    """Share the lessons out into batches of trees of about one size, in random order."""
    sizes = np.array([len(lesson.skeleton) for lesson in lessons])
    groups: list[list[Lesson]] = [[]]
    for index in np.lexsort((random.random(len(sizes)), sizes)):
        if groups[-1] and (len(groups[-1]) + 1) * sizes[index] > batch_words:
            groups.append([])
        groups[-1].append(lessons[index])
    return [groups[index] for index in random.permutation(len(groups))]


def noisy_batches(
    groups: Sequence[Sequence[Lesson]],
    vocabulary: Vocabulary,
    settings: Settings,
    random: np.random.Generator,
) -> Iterator[Batch]:
    """Batches with columns and single features hidden, the rare ones most often."""
    shares = np.array([settings.without_xpos, settings.without_feats, settings.without_hints])
    hiding = settings.feature_dropout + settings.rarity / (settings.rarity + vocabulary.counts)
    for group in groups:
        # Users who leave out one column tend to leave out others, so the draws are linked.
        draws = random.random((len(group), 3))
        draws[::2] = draws[::2, :1]
        blanks = (draws < shares).tolist()
        sparse = [thinned(lesson, *blank) for lesson, blank in zip(group, blanks, strict=True)]
        batch = batch_of(sparse, vocabulary)
        features = batch.inputs["features"]
        counts = vocabulary.counts[features[:, :, 0]]
        unknown = random.random(counts.shape) < settings.lemma_dropout + settings.lemma_rarity / (settings.lemma_rarity + counts)
        features[:, :, [0, 2, 3, 4, 5]] *= ~unknown[:, :, None]
        features[random.random(features.shape) < hiding[features]] = 0
        yield batch


def batch_of(lessons: Sequence[Lesson], vocabulary: Vocabulary) -> Batch:
    words = describe([lesson.skeleton for lesson in lessons])
    length = int(np.diff(words.starts).max())
    grid = words.starts[:-1, None] + np.arange(length)
    grid[grid >= words.starts[1:, None]] = -1
    families, offsets, truth = [], [], []
    for row, lesson in enumerate(lessons):
        for family in lesson.families:
            places = [lesson.skeleton.rows[member] for member in family.members]
            truth += sorted(range(len(places)), key=places.__getitem__)
            families.append(family)
            offsets.append(row * length)
    heights = np.array([height for lesson in lessons for height in lesson.heights] + [-1])
    inputs = encoder_inputs(look_up(vocabulary.keys, words.keys), words.heads, grid)
    return Batch(inputs, pack(families, offsets), np.array(truth), heights[grid])
