"""Seams: the places where two phrases meet, and what is known of the words that meet there.

The network orders phrases by their heads, and cannot know which words end up at their edges. Once
it has ordered them all that is known, and pairs of words that were seen side by side earn a bonus.
The keys are part of the model format.
"""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from treesay.stages.ordering.neural.families import pairs_within
from treesay.stages.ordering.neural.lattice import Ints
from treesay.trees.batch import Batch

Keys = NDArray[np.uint32]

# A word is seen in two views: by its lemma, and by its UPOS if that is one of these.
_OPEN = frozenset({"ADJ", "NOUN", "NUM", "PROPN", "VERB", "X"})
# This word stands before and after every sentence.
EDGE = -1


class Seams(NamedTuple):
    """The sorted keys of pairs of words, and each one's bonus in nats."""

    keys: Keys
    bonuses: NDArray[np.float16]

    def bonus(self, words: Keys, left: Ints, right: Ints) -> NDArray[np.float32]:
        """What each left word earns straight before its right one. `words` is from `word_keys`."""
        wanted = pair_keys(words[left], words[right])
        places = np.minimum(np.searchsorted(self.keys, wanted), len(self.keys) - 1)
        found = np.where(self.keys[places] == wanted, self.bonuses[places], 0).astype(np.float32)
        return np.asarray(found[:, 0] + found[:, 1])


NO_SEAMS = Seams(np.zeros(0, np.uint32), np.zeros(0, np.float16))


def word_keys(trees: Batch) -> Keys:
    """Each word's checksum in each view, and in a last row those of `EDGE`."""
    keys = [_keys(lexeme.lemma, lexeme.upos) for lexeme in trees.lexemes.values]
    return np.array([*keys, (0, 1)], np.uint32).take(np.append(trees.lexemes.numbers, EDGE), 0)


@lru_cache(maxsize=1 << 15)
def _keys(lemma: str, upos: str) -> tuple[int, int]:
    lower = lemma.lower()
    return crc32(lower.encode()), crc32(f"class\t{upos if upos in _OPEN else lower}".encode())


def pair_keys(left: Keys, right: Keys) -> Keys:
    return np.asarray(left * np.uint32(0x9E3779B1) + right)


class Edges(NamedTuple):
    """For each member of each family: its phrase's first and last word, and the words just before
    and after the family's whole phrase."""

    first: Ints
    last: Ints
    preceding: Ints
    following: Ints

    def take(self, members: Ints) -> "Edges":
        return Edges(*(column[members] for column in self))


def edges_of(members: Ints, starts: Ints, order: Ints, words: int) -> Edges:
    """Where phrases begin and end. `members` has the words of all families, each head first, and
    `order` has each family's places in `members`, as spoken."""
    heads, sizes = members[starts[:-1]], np.diff(starts)
    first = _outermost(heads, members[order[starts[:-1]]], words)[members]
    last = _outermost(heads, members[order[starts[1:] - 1]], words)[members]
    opening, closing = first[starts[:-1]], last[starts[:-1]]
    first[starts[:-1]] = last[starts[:-1]] = heads  # In its own family, a head is one word.
    inner = np.delete(np.arange(len(order)), starts[1:] - 1)
    left, right = last[order[inner]], first[order[inner + 1]]
    preceding, following = np.full(words, EDGE), np.full(words, EDGE)
    preceding[right], following[left] = left, right
    return Edges(first, last, preceding[opening].repeat(sizes), following[closing].repeat(sizes))


def _outermost(heads: Ints, outer: Ints, words: int) -> Ints:
    """The word at one end of each word's phrase, given the member at that end of each family."""
    ends = np.arange(words)
    ends[heads] = outer
    while not np.array_equal(further := ends[ends], ends):
        ends = further
    return ends


def link_bonuses(seams: Seams, words: Keys, edges: Edges, starts: Ints) -> NDArray[np.float32]:
    """For each ordered pair of a family's members, what an order earns by making them neighbours.

    All members but the first follow another. So to take from each what it would have earnt at the
    start ranks the orders as giving that to the first would, and likewise at the end.
    """
    a, b = pairs_within(starts, np.diff(starts))
    opening = seams.bonus(words, edges.preceding, edges.first)
    closing = seams.bonus(words, edges.last, edges.following)
    return np.asarray(seams.bonus(words, edges.last[a], edges.first[b]) - closing[a] - opening[b])
