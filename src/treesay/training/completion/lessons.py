"""From pairs of trees to the decisions that lead from one to the other, and their labels."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.morphology.tags import feature_set, without
from treesay.stages.completion.plans import (
    FIRST_ADDING_STEP,
    OUTERMOST,
    STEPS,
    Added,
    Role,
    carried_features,
)
from treesay.training.completion.pairs import TreePair
from treesay.training.wording.corpus import is_storable
from treesay.trees.hints import HINTED_RELATIONS
from treesay.trees.skeleton import Node, Skeleton

_STEP_OF_RELATION = {"aux": "verbs", "cop": "verbs", "case": "markers", "mark": "markers"}
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM", "X")
_SPELLING = ("Typo=", "Abbr=", "Style=")
# A feature stays on its word if it does so in this share of its uses.
_CARRIED_SHARE = 0.9
_MIN_COUNT, _MAX_LABELS, _MAX_WORDS = 3, 400, 4

# A label for each step, or None where there is nothing to learn.
Decisions = list[Hashable]


class Lesson(NamedTuple):
    """A deep tree, and for each node the number of its label at each step, or -1."""

    skeleton: Skeleton
    labels: NDArray[np.int64]


def make_lessons(pairs: Sequence[TreePair]) -> tuple[list[Lesson], dict[str, Any]]:
    """The lessons, and the members from which `Labels` reads what their numbers mean."""
    carried = _carried(pairs)
    decisions = [_decisions(pair, carried) for pair in pairs]
    steps = zip(*(node for tree in decisions for node in tree), strict=True)
    defaults = [Role("dep", 0), "", *[()] * (len(STEPS) - FIRST_ADDING_STEP)]
    numbers = [_numbered(*step) for step in zip(steps, defaults, strict=True)]
    lessons = [
        Lesson(pair.deep, np.array([list(map(_number, numbers, node)) for node in tree]))
        for pair, tree in zip(pairs, decisions, strict=True)
    ]
    return lessons, {"labels": [list(step) for step in numbers], "carried": carried}


def _numbered(labels: Sequence[Hashable], default: Hashable) -> dict[Hashable, int]:
    common = Counter(labels).most_common(_MAX_LABELS)
    kept = [default, *(label for label, n in common if n >= _MIN_COUNT and label is not None)]
    return {label: number for number, label in enumerate(dict.fromkeys(kept))}


def _number(numbers: Mapping[Hashable, int], label: Hashable) -> int:
    return numbers.get(label, -1)


def _carried(pairs: Sequence[TreePair]) -> dict[str, bool]:
    uses: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    words = Counter(
        (node.upos, node.feats, shallow.nodes[origin].feats)
        for deep, shallow, origins in pairs
        for node, origin in zip(deep.nodes, origins, strict=True)
        if origin >= 0
    )
    for (upos, feats, spoken), count in words.items():
        for item in sorted(feature_set(feats)):
            name = item.partition("=")[0]
            for key in (name, f"{upos} {name}"):
                uses[key] += count
                kept[key] += count * (item in feature_set(spoken))
    return {key: kept[key] >= _CARRIED_SHARE * uses[key] for key in sorted(uses)}


def _decisions(pair: TreePair, carried: Mapping[str, bool]) -> list[Decisions]:
    deep, shallow, origins = pair
    kept = set(origins)
    decisions: list[Decisions] = []
    for node, origin in zip(deep.nodes, origins, strict=True):
        if origin < 0:
            decisions.append([None] * len(STEPS))
            continue
        word = shallow.nodes[origin]
        unranked = word.relation in HINTED_RELATIONS and not node.hint
        role = Role(word.relation, _side(shallow, origin) if unranked else 0)
        settled = tuple(f"{name}=" for name in carried_features(node, carried))
        feats = without(word.feats, settled + _SPELLING)
        decisions.append([role, feats, *_bundles(shallow, origin, kept)])
    return decisions


def _side(shallow: Skeleton, node: int) -> int:
    return 1 if shallow.rows[node] > shallow.rows[shallow.heads[node]] else -1


def _bundles(shallow: Skeleton, head: int, kept: set[int]) -> Decisions:
    """The words that each step adds below a head. Hinted ones are listed outwards."""
    bundles: dict[str, list[Added]] = {step: [] for step in STEPS[FIRST_ADDING_STEP:]}
    hinted = [n for n in shallow.dependents[head] if shallow.nodes[n].relation in HINTED_RELATIONS]
    hinted.sort(key=lambda node: abs(shallow.rows[node] - shallow.rows[head]))
    for node in dict.fromkeys([*hinted, *shallow.dependents[head]]):
        word = shallow.nodes[node]
        if node in kept or not _may_be_added(word):
            continue
        step, side, inside = _STEP_OF_RELATION.get(word.relation.partition(":")[0], "others"), 0, 0
        if node in hinted:
            side = _side(shallow, node)
            step = "before" if side < 0 else "after"
            beside = [n for n in hinted if _side(shallow, n) == side and (n in kept or n == node)]
            inside = OUTERMOST if beside[-1] == node else beside.index(node)
        feats = without(word.feats, _SPELLING)
        bundles[step].append(Added(word.relation, word.lemma, word.upos, feats, side, inside))
    return [tuple(words) if len(words) <= _MAX_WORDS else None for words in bundles.values()]


def _may_be_added(word: Node) -> bool:
    """Whether a word is a function word or a mark. No content is ever made up."""
    is_function = word.upos not in _CONTENT or word.relation.startswith(("aux", "cop"))
    return is_function and word.lemma.isprintable() and is_storable(word.lemma)
