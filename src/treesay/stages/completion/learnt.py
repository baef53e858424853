"""Completion as it is learnt: a network, and the labels of its decisions."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.stages.completion.plans import FIRST_ADDING_STEP, STEPS, Added, Plan, Role, carry_out
from treesay.stages.network.running import Floats, Inputs, encode
from treesay.stages.network.session import Graph
from treesay.trees.batch import Batch
from treesay.trees.marks import CLOSER, OPENER, QUOTE, kind_of
from treesay.trees.skeleton import Skeleton

# The verbs' step is left as it is in an alternative, because the features must go with it.
_OPEN_STEPS = range(FIRST_ADDING_STEP + 1, len(STEPS))
_MAX_ADDED = 8


class Completion(NamedTuple):
    """A shallow tree for a deep one, and the logarithm of its probability."""

    skeleton: Skeleton
    score: float


class Labels:
    """What each number stands for at each step. In a step that adds words, 0 adds none."""

    def __init__(self, part: Part) -> None:
        roles, feats, *bundles = part.json("labels")
        self.carried = dict(part.json("carried"))
        self._roles = [Role(*role) for role in roles]
        self._feats: list[str] = feats
        self._bundles = [[[Added(*word) for word in words] for words in step] for step in bundles]
        self.sizes = [len(step) for step in (roles, feats, *bundles)]
        everything = [words for step in self._bundles for words in step]
        added = [word for words in everything for word in words]
        part.check(len(self.sizes) == len(STEPS) and all(self.sizes), "labels")
        part.check(max(map(len, everything)) <= _MAX_ADDED, "labels")
        texts = [
            *feats,
            *(role.relation for role in self._roles),
            *(t for w in added for t in w[:4]),
        ]
        part.check(all(map(_is_text, texts)) and all(w.lemma.strip() for w in added), "labels")
        sides = {role.side for role in self._roles} | {word.side for word in added}
        part.check(sides <= {-1, 0, 1} and all(type(side) is int for side in sides), "labels")
        part.check(all(type(word.inside) is int for word in added), "labels")

    def plan(self, numbers: Sequence[int]) -> Plan:
        role, feats, *bundles = numbers
        added = [word for step, n in zip(self._bundles, bundles, strict=True) for word in step[n]]
        return Plan(self._roles[role], self._feats[feats], added)

    def keeps_pairs(self, numbers: Sequence[int], step: int, label: int) -> bool:
        """Whether another label at one step leaves no quotation mark or bracket alone."""
        bundles = self._bundles[step - FIRST_ADDING_STEP]
        return _unpaired(bundles[label]) == _unpaired(bundles[numbers[step]])


def _unpaired(words: list[Added]) -> tuple[int, int]:
    kinds = [kind_of(word.lemma) for word in words]
    return kinds.count(QUOTE) % 2, kinds.count(OPENER) - kinds.count(CLOSER)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable()


class Completer:
    """Completes deep trees. It may be shared by threads."""

    def __init__(self, part: Part) -> None:
        self.vocabulary = part.array("vocabulary", np.uint32)
        part.check(len(self.vocabulary) > 0, "vocabulary")
        self._labels = Labels(part)
        self._graph = Graph(part, "network")

    def complete(self, trees: Batch, k: int) -> list[list[Completion]]:
        """Each tree's likeliest completion, then up to `k - 1` that differ in one step."""
        return complete(self.decide, self.vocabulary, self._labels, trees, k)

    def decide(self, inputs: Inputs) -> Sequence[Floats]:
        outputs = self._graph.run(**inputs)
        words = inputs["features"].shape[:2]
        self._graph.check([o.shape for o in outputs] == [(*words, n) for n in self._labels.sizes])
        return outputs


def complete(
    network: Callable[[Inputs], Sequence[Floats]],
    vocabulary: NDArray[np.uint32],
    labels: Labels,
    trees: Batch,
    k: int,
) -> list[list[Completion]]:
    """Each tree's `k` best completions by any network. Training scores dev data with it too."""
    found: list[list[Completion]] = [[] for _ in trees.skeletons]
    for indexes, steps in encode(network, vocabulary, trees):
        chosen = np.stack([step.argmax(axis=2) for step in steps], axis=2).tolist()
        totals = np.sum([step.max(axis=2) for step in steps], axis=0).tolist()
        for tree, index in enumerate(indexes):
            deep, score = trees.skeletons[index], min(0.0, sum(totals[tree]))
            plans = [labels.plan(numbers) for numbers in chosen[tree]]
            found[index].append(Completion(carry_out(deep, plans, labels.carried), score))
            changes = _changes([step[tree] for step in steps]) if k > 1 else ()
            paired = (c for c in changes if labels.keeps_pairs(chosen[tree][c[1]], *c[2:]))
            for loss, node, step, label in heapq.nsmallest(k - 1, paired):
                numbers, changed = list(chosen[tree][node]), list(plans)
                numbers[step] = label
                changed[node] = labels.plan(numbers)
                skeleton = carry_out(deep, changed, labels.carried)
                found[index].append(Completion(skeleton, score - loss))
    return found


def _changes(steps: Sequence[Floats]) -> Iterator[tuple[float, int, int, int]]:
    """The runners-up of one tree's decisions: what each loses, its node, its step and its label."""
    for step in _OPEN_STEPS:
        ranked = np.argsort(-steps[step], axis=1, kind="stable")[:, :3]
        scores = np.take_along_axis(steps[step], ranked, axis=1).tolist()
        for node, (best, *others) in enumerate(scores):
            for rank, score in enumerate(others, start=1):
                yield best - score, node, step, int(ranked[node, rank])
