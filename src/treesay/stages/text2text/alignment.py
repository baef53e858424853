"""Which node each word of a freely written sentence stands for, and which are dropped or new."""

from collections.abc import Callable, Collection, Sequence
from os.path import commonprefix

from treesay.morphology.edits import fold
from treesay.trees.skeleton import Node, Skeleton, arrange

# An unseen form passes for its lemma's if it differs in no more than the lemma's last letters.
_ENDING, _LEAST_STEM, _LONGEST_SUFFIX = 2, 3, 5


def align(skeleton: Skeleton, forms: Sequence[Collection[str]], words: list[str]) -> dict[int, int]:
    """The place of each node that was said. `forms` has each node's known forms, folded.

    Of like words a node takes the one nearest to its head, which has had its turn before.
    """
    free, places = dict(enumerate(map(fold, words))), dict[int, int]()
    tests: list[Callable[[int, str], bool]] = [
        lambda node, word: word in forms[node],
        lambda node, word: _shares_stem(fold(skeleton.nodes[node].lemma), word),
    ]
    for is_form in tests:
        for node, head in enumerate(skeleton.heads):
            found = [place for place, word in free.items() if is_form(node, word)]
            if found and node not in places:
                places[node] = min(found, key=lambda place: abs(place - places.get(head, 0)))
                del free[places[node]]
    return places


def _shares_stem(lemma: str, word: str) -> bool:
    stem = len(commonprefix([lemma, word]))  # noqa: RUF071
    long_enough = stem >= max(_LEAST_STEM, len(lemma) - _ENDING)
    return lemma.isalpha() and long_enough and len(word) - stem <= _LONGEST_SUFFIX


def as_said(
    skeleton: Skeleton, places: dict[int, int], added: dict[int, Node]
) -> tuple[Skeleton, list[int]]:
    """The tree of the words that were said, and its nodes as spoken. `added` goes by place.

    A word whose head was dropped hangs on the next one above, and an added word on the root. As
    in completion, an added word's row lies past the input's.
    """
    kept = sorted(places)
    numbers = {node: number for number, node in enumerate(kept)}
    nodes = [skeleton.nodes[node] for node in kept] + list(added.values())
    heads = [_head(skeleton, node, numbers) for node in kept] + [0] * len(added)
    nodes[0], heads[0] = nodes[0]._replace(relation="root"), -1
    rows = [skeleton.rows[node] for node in kept] + [len(skeleton) + place for place in added]
    place_of = dict(zip(rows, [*map(places.__getitem__, kept), *added], strict=True))
    said = arrange(nodes, heads, rows)
    return said, sorted(range(len(said)), key=lambda node: place_of[said.rows[node]])


def _head(skeleton: Skeleton, node: int, numbers: dict[int, int]) -> int:
    while (node := skeleton.heads[node]) > 0 and node not in numbers:
        pass
    return numbers.get(node, 0)
