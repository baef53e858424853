"""Deep trees beside the UD trees that they came from: made by the converter, or the task's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from treesay.errors import TreesayError
from treesay.task.deep import deepen, guess_language
from treesay.training.treebanks import Treebank
from treesay.trees.skeleton import Example, Skeleton, skeleton_of
from treesay.trees.tree import Tree, Word

_PLACE = re.compile(r"original_id=([0-9]{1,9})")
# A deep file goes with the treebank in which it finds this share of its first trees.
_MATCHING_SHARE, _SAMPLE = 0.8, 50
_SAMPLED_EVERY = 6


class TreePair(NamedTuple):
    """A deep tree and its UD tree, with the UD node behind each deep node, or -1 for none."""

    deep: Skeleton
    shallow: Skeleton
    origins: list[int]


def pairs_of(examples: Sequence[Example], files: Sequence[Treebank]) -> list[TreePair]:
    """A pair for each example. Where one of the files has its deep tree, that one is taken.

    The task calls "did not go" present, and never calls a plural indefinite. A user's tree must not
    be misread for that, so where the literal tree differs, both are learnt from a sample of the
    sentences, and the other past ones are learnt literally.
    """
    treebanks = [file for file in files if not file.is_deep]
    language = guess_language(e.tree for bank in treebanks for e in bank.examples[:_SAMPLE])
    given: dict[Tree, TreePair] = {}
    for file in files:
        given |= _given_pairs(file, treebanks) if file.is_deep else {}
    pairs = []
    for number, example in enumerate(examples):
        pair = given.get(example.tree) or _converted(example, language)
        past = any(w.relation == "aux" and w.feats.get("Tense") == "Past" for w in example.tree)
        sampled = number % _SAMPLED_EVERY == 0
        literal = _converted(example, language, literal=True) if past or sampled else pair
        if literal is pair or literal.deep.nodes == _converted(example, language).deep.nodes:
            pairs.append(pair)
        elif sampled or example.tree in given:
            pairs += [pair, literal]
        else:
            pairs.append(literal)
    return pairs


def _converted(example: Example, language: str | None, literal: bool = False) -> TreePair:
    deepening = deepen(example.tree, language, literal=literal)
    return _pair(deepening.tree, example, deepening.origin)


def _pair(deep: Tree, example: Example, origin: Mapping[Word, Word]) -> TreePair:
    skeleton = skeleton_of(deep)
    nodes = {example.tree.words[row]: node for node, row in enumerate(example.skeleton.rows)}
    words = [deep.words[row] for row in skeleton.rows]
    return TreePair(
        skeleton, example.skeleton, [nodes[origin[w]] if w in origin else -1 for w in words]
    )


def _given_pairs(deep_file: Treebank, treebanks: Sequence[Treebank]) -> dict[Tree, TreePair]:
    sample = deep_file.examples[:_SAMPLE]
    for bank in treebanks:
        if len(dict(_aligned(sample, bank.examples))) >= _MATCHING_SHARE * len(sample):
            return dict(_aligned(deep_file.examples, bank.examples))
    cause = "these are deep trees, and none of the treebanks given has their sentences"
    fix = "give the treebank that they were made from too, in the same order and with original_id"
    raise TreesayError(cause, fix, file=deep_file.name)


def _aligned(
    deep: Sequence[Example], treebank: Sequence[Example]
) -> Iterator[tuple[Tree, TreePair]]:
    """Pair two files' trees in their order. Either may lack some that the other has."""
    start, window = 0, _SAMPLE
    for _, tree in deep:
        for number in range(start, min(start + window, len(treebank))):
            if origin := _origins(tree, treebank[number].tree):
                yield treebank[number].tree, _pair(tree, treebank[number], origin)
                start = number + 1
                break


def _origins(deep: Tree, tree: Tree) -> dict[Word, Word]:
    """The word that each node's `original_id` names, if those are the nodes' own words."""
    found = {node: _PLACE.search(node.misc) for node in deep}
    places = {node: int(match[1]) - 1 for node, match in found.items() if match}
    if not all(0 <= place < len(tree) for place in places.values()):
        return {}
    origin = {node: tree.words[place] for node, place in places.items()}
    same = sum(node.lemma in (word.lemma, word.form) for node, word in origin.items())
    return origin if same >= _MATCHING_SHARE * len(origin) else {}
