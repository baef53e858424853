"""What the network is told about each word.

A feature is known by a checksum of its text, so a model holds no word of its treebank here. These
definitions are part of the model format: a model's weights mean nothing under other ones.
"""

from functools import lru_cache
from itertools import groupby
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from treesay.trees.batch import Batch, Column

_MAX_FEATS = 7
_MAX_DEPENDENTS = 6
_MAX_HINT = 4
# How far up from either word a path between two words is followed.
_REACH = 4
# Path 0 hides padding, and path 1 joins words that are out of each other's reach.
PATHS = 2 + _REACH * _REACH
_NEARNESS = np.arange(PATHS - 2, 0, -1, dtype=np.int8)[:, None, None, None]
_PATH_BY_NEARNESS = np.array([1, *range(PATHS - 1, 1, -1)], np.int64)


def _key(*parts: object) -> int:
    return crc32("\t".join(map(str, parts)).encode()) or 1


def _shape(lemma: str) -> str:
    if lemma.isalpha() and lemma.islower():
        return "a"
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c for c in lemma
    )
    return "".join(kind for kind, _ in groupby(kinds))[:4]


@lru_cache(maxsize=1 << 15)
def _lemma_keys(lemma: str) -> tuple[int, ...]:
    lower = lemma.lower()
    texts = [f"lemma\t{lower}", f"shape\t{_shape(lemma)}", f"length\t{min(len(lemma), 12)}"]
    # Some treebanks write a lemma as morphemes joined by +.
    if "+" in lower and all(morphemes := lower.split("+")):
        texts += [f"lemma\t{morphemes[0]}", f"last\t{morphemes[-1]}"]
        texts += [f"inner\t{morphemes[-2]}" if len(morphemes) > 2 else ""]
    else:
        texts += [f"start\t{lower[:4]}", f"end\t{lower[-3:]}", f"end\t{lower[-1:]}"]
    return tuple(map(crc32, map(str.encode, texts)))


@lru_cache(maxsize=1 << 14)
def _tag_keys(relation: str, hint: int, upos: str, xpos: str, feats: str) -> list[int]:
    side = (hint > 0) - (hint < 0)
    keys = [
        _key("relation", relation.partition(":")[0]),
        _key("role", relation, side, upos),
        _key("hint", max(-_MAX_HINT, min(hint, _MAX_HINT))),
        _key("upos", upos),
        _key("xpos", xpos),
        _key("xpos end", xpos.rpartition("+")[2]) if "+" in xpos else 0,
    ]
    keys += [_key("feature", feature) for feature in feats.split("|")[-_MAX_FEATS:]]
    return keys + [0] * (6 + _MAX_FEATS - len(keys))


def _count_table(name: str) -> NDArray[np.uint32]:
    """A key for each count up to 48. They grow coarser, and the last stands for any more."""
    steps = np.searchsorted([1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 23, 32, 48], range(49), side="right")
    return np.array([_key(name, step) for step in steps.tolist()], np.uint32)


_SIZES, _DEPTHS = _count_table("size"), _count_table("depth")


def _mix(first: NDArray[np.uint32], second: NDArray[np.uint32] | int) -> NDArray[np.uint32]:
    return np.asarray(first * np.uint32(0x9E3779B1) + np.asarray(second, np.uint32))


def describe(trees: Batch) -> NDArray[np.uint32]:
    """A row of checksums for each word, with 0 for none: of its lemma, its tags, its place in the
    tree and its dependents."""
    tags = Column.of(lexeme[1:4] for lexeme in trees.lexemes.values).take(trees.lexemes.numbers)
    numbers = (trees.relations.numbers.tolist(), trees.hints.tolist(), tags.numbers.tolist())
    roles = Column.of(zip(*numbers, strict=True))
    relations = trees.relations.values
    own = np.hstack(
        [
            trees.lexemes.map(lambda lexeme: _lemma_keys(lexeme.lemma), np.uint32),
            roles.map(lambda r: _tag_keys(relations[r[0]], r[1], *tags.values[r[2]]), np.uint32),
        ]
    )
    sizes, depths = trees.phrase_sizes, [0] * (len(own) + 1)  # The last is above the roots.
    for word, head in enumerate(trees.heads.tolist()):
        depths[word] = depths[head] + 1
    place = [_SIZES.take(sizes, mode="clip"), _DEPTHS.take(depths[:-1], mode="clip")]
    return np.column_stack([own, *place, _dependent_keys(own, trees.heads, sizes)])


def _dependent_keys(
    own: NDArray[np.uint32], heads: NDArray[np.int64], sizes: NDArray[np.int64]
) -> NDArray[np.uint32]:
    """Tell a head its dependents' roles, and the lemmas of its lone ones: *of*, *that*, a comma."""
    lemmas, roles = own[:, 0], own[:, 7]
    words = np.flatnonzero(heads >= 0)
    # Skeletons are numbered breadth first, so the heads are sorted.
    ranks = np.arange(len(words)) - np.searchsorted(heads[words], heads[words])
    words, ranks = words[ranks < _MAX_DEPENDENTS], ranks[ranks < _MAX_DEPENDENTS]
    keys = np.zeros((len(heads), 2 * _MAX_DEPENDENTS), np.uint32)
    keys[heads[words], ranks] = _mix(roles[words], 1)
    lone = _mix(roles[words], lemmas[words]) * (sizes[words] == 1)
    keys[heads[words], _MAX_DEPENDENTS + ranks] = lone
    return keys


# The columns of `describe` that pair a dependent's lemma with its role.
LEXICAL_DEPENDENTS = slice(-_MAX_DEPENDENTS, None)


def look_up(vocabulary: NDArray[np.uint32], keys: NDArray[np.uint32]) -> NDArray[np.int64]:
    """Each key's place in a sorted vocabulary that starts with 0, or 0 if it is not there."""
    found = np.zeros(keys.shape, np.int64)
    wanted = keys[present := keys > 0]
    places = np.minimum(np.searchsorted(vocabulary, wanted), len(vocabulary) - 1)
    found[present] = np.where(vocabulary[places] == wanted, places, 0)
    return found


def encoder_inputs(
    features: NDArray[np.int64], heads: NDArray[np.int64], grid: NDArray[np.int64]
) -> dict[str, NDArray[np.int64]]:
    """What the encoder takes. Each row of `grid` is a run of words, padded with -1."""
    first = grid[:, :1]
    places = np.arange(grid.size).reshape(grid.shape)
    inside = (grid >= 0) & (heads[grid] >= first)
    return {
        "features": features[grid],
        # A word whose head is not in its row stands in for that head itself.
        "heads": np.where(inside, places[:, :1] + heads[grid] - first, places).ravel(),
        "paths": _paths(heads, grid),
    }


def _paths(heads: NDArray[np.int64], grid: NDArray[np.int64]) -> NDArray[np.int64]:
    """Number the way from each word of a row to each other: so many steps up, so many down."""
    ancestors = np.empty((_REACH, *grid.shape), np.int32)  # Narrow numbers compare faster.
    ancestors[0], above = grid, np.append(heads, -1)
    for up in range(1, _REACH):
        ancestors[up] = above[ancestors[up - 1]]
    starts = np.where(ancestors < 0, -2, ancestors)
    meet = starts[:, None, :, :, None] == ancestors[None, :, :, None, :]
    # Of the ways between two words, the one with the fewest steps up has the lowest number.
    nearness = (meet.reshape(_REACH * _REACH, *meet.shape[2:]) * _NEARNESS).max(axis=0)
    return np.asarray(_PATH_BY_NEARNESS.take(nearness) * (grid >= 0)[:, None, :])
