"""The first step: two maximum-entropy classifiers order a tree, and a lexicon inflects it."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from treesay.modelfile.hashing import code
from treesay.morphology.ranker import Ranker
from treesay.morphology.tags import stated_tag
from treesay.morphology.vocabulary import Vocabulary
from treesay.stages.derivation import Decision, Option, spoken_order
from treesay.trees.skeleton import Node, Skeleton

# On a side with more dependents than this, each is compared with the next only.
_ALL_PAIRS = 12


def side_features(tree: Skeleton, node: int) -> list[int]:
    """For whether a dependent stands before its head."""
    head, own = tree.nodes[tree.heads[node]], _facts(tree, node)
    above = ["", head.upos, f"{head.upos} {head.relation}", head.lemma.lower(), head.feats]
    return [code(f"{n} {a} {m} {b}") for n, a in enumerate(own) for m, b in enumerate(above)]


def pair_features(tree: Skeleton, first: int, second: int, is_before: bool) -> list[int]:
    """For whether one dependent precedes another on the same side."""
    head, one, other = tree.nodes[tree.heads[first]], _facts(tree, first), _facts(tree, second)
    pairs = [f"{one[n]} {other[m]}" for n, m in ((0, 0), (1, 1), (2, 2), (3, 3), (4, 4))]
    pairs += [f"{one[0]} {fact}" for fact in other[1:]] + [f"{f} {other[0]}" for f in one[1:]]
    pairs += [*one, *other, f"{head.upos} {one[1]} {other[1]}", f"{head.lemma} {one[0]} {other[0]}"]
    return [code(f"{n} {is_before} {text}") for n, text in enumerate(pairs)]


def _facts(tree: Skeleton, number: int) -> list[str]:
    node, below = tree.nodes[number], [tree.nodes[n] for n in tree.dependents[number]]
    links = [other.lemma.lower() for other in below if other.relation in ("case", "mark", "punct")]
    facts = ["", node.upos, node.lemma.lower(), str(links[:2]), f"{min(len(below), 5)} {node.hint}"]
    return [f"{node.relation} {fact}" for fact in [*facts, node.xpos or node.feats]]


def draft_order(tree: Skeleton, sides: Ranker, pairs: Ranker) -> list[int]:
    """The nodes in the classifiers' order, as far as the hints allow."""
    leads = [0.0, *_leads(sides, [side_features(tree, n) for n in range(1, len(tree))])]
    decisions = []
    for head, dependents in enumerate(tree.dependents):
        before = [n for n in dependents if (tree.nodes[n].hint or -leads[n]) < 0]
        after = sorted(set(dependents) - set(before))
        order = (*_sorted(tree, before, True, pairs), head, *_sorted(tree, after, False, pairs))
        decisions.append(Decision(head, (Option(order, 0.0),)))
    return spoken_order(decisions)


def _sorted(tree: Skeleton, nodes: list[int], is_before: bool, ranker: Ranker) -> list[int]:
    couples = list(combinations(nodes, 2) if len(nodes) <= _ALL_PAIRS else pairwise(nodes))
    leads = _leads(ranker, [pair_features(tree, *couple, is_before) for couple in couples])
    losses = dict.fromkeys(nodes, 0.0)
    for (first, second), lead in zip(couples, leads, strict=True):
        losses[first] -= np.tanh(lead / 2)
        losses[second] += np.tanh(lead / 2)
    # The hinted words keep the places that they won, and take them in the hinted order.
    hinted = iter(
        sorted((n for n in nodes if tree.nodes[n].hint), key=lambda n: tree.nodes[n].hint)
    )
    return [
        next(hinted) if tree.nodes[n].hint else n for n in sorted(nodes, key=losses.__getitem__)
    ]


def _leads(ranker: Ranker, features: Sequence[list[int]]) -> list[float]:
    return list(ranker.scores(np.array(features, np.uint32), 1).tolist()) if features else []


def draft_form(node: Node, vocabulary: Vocabulary) -> str:
    """The commonest form that the treebank has for a lemma and its features, or else the lemma."""
    cell = stated_tag(node).cell
    seen = (entry.form for entry in vocabulary.entries(node.lemma) if entry.tag.cell == cell)
    return next(seen, None) or vocabulary.base(node.lemma)
