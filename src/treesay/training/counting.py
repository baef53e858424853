"""Counting every pattern of a treebank, one level of the trie at a time.

An occurrence is a pattern at one head of the treebank. Each level extends the last one's
occurrences by one dependent, and sorts them into patterns.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.stages.ordering.grammar.trie import MAX_DEPENDENTS, Numbers

Array = NDArray[Any]

_ORDERS = 128  # More than the orders of five words.
_CHUNK = 250_000
# The strength of a pattern without lemmas, which is never pruned.
_ALWAYS = 1 << 16
# One-edge patterns are few, and are all that is known of a rare word, so they are pruned late.
_EDGE_WORTH = 4


class Families(NamedTuple):
    """Heads with their dependents, each of which has an entry for every symbol that it matches."""

    # By family: its head's symbol and place, its range of entries, and its largest pattern.
    head: Array
    place: Array
    start: Array
    end: Array
    depth: Array
    # By entry, and within a family by falling symbol and then as spoken.
    symbols: Array
    places: Array


class Level(NamedTuple):
    """The patterns of one size, sorted by parent and symbol."""

    parents: Array
    symbols: Array
    # What a pattern is worth; but no more than its parent, so that pruning leaves a trie.
    strengths: Array
    # How many orders each has, and all their numbers and counts.
    spreads: Array
    orders: Array
    counts: Array

    def only(self, kept: NDArray[np.bool_]) -> "Level":
        orders = np.repeat(kept, self.spreads)
        parents, symbols, strengths, spreads = (array[kept] for array in self[:4])
        return Level(parents, symbols, strengths, spreads, self.orders[orders], self.counts[orders])


class _Occurrences(NamedTuple):
    pattern: Array
    family: Array
    next_entry: Array
    order: Array
    places: Array


class _Budget:
    """Finds the lowest strength at which at most `limit` lexical patterns are left."""

    def __init__(self, limit: int | None) -> None:
        self.limit = limit
        self.histogram = np.zeros(_ALWAYS + 1, np.int64)
        self.weakest = 1

    def add(self, strengths: Array) -> None:
        self.histogram += np.bincount(strengths, minlength=_ALWAYS + 1)
        if self.limit is not None:
            at_least = np.cumsum(self.histogram[_ALWAYS - 1 : 0 : -1])
            self.weakest = 1 + int((at_least > self.limit).sum())


def count_patterns(
    families: Families, lexical: NDArray[np.bool_], limit: int | None, done: Callable[[int], None]
) -> list[Level]:
    """The trie's levels, with at most `limit` patterns that name a lemma.

    `lexical` says which symbols name a lemma. `done` is told the size that has been counted.
    """
    budget = _Budget(limit)
    level, occurrences = _heads(families, lexical)
    levels = [level]
    for size in range(1, MAX_DEPENDENTS + 1):
        parts, extended, patterns = [], [], 0
        for chunk in _chunks(families, occurrences, size):
            part, found = _extend(families, chunk, levels[-1], lexical, budget, size)
            parts.append(part)
            extended.append(found._replace(pattern=found.pattern + patterns))
            patterns += len(part.parents)
        levels.append(Level(*map(np.concatenate, zip(*parts, strict=True))))
        occurrences = _Occurrences(*map(np.concatenate, zip(*extended, strict=True)))
        done(size)
    return _prune(levels, budget.weakest)


def _heads(families: Families, lexical: NDArray[np.bool_]) -> tuple[Level, _Occurrences]:
    family = np.argsort(families.head, kind="stable").astype(np.int32)
    symbols, pattern = np.unique(families.head[family], return_inverse=True)
    none = np.zeros(len(symbols), np.uint8)
    level = Level(none, symbols, _ALWAYS - lexical[symbols].astype(int), none, none[:0], none[:0])
    order = np.zeros(len(family), np.uint8)
    places = families.place[family, None]
    return level, _Occurrences(pattern, family, families.start[family], order, places)


def _chunks(families: Families, found: _Occurrences, size: int) -> Iterator[_Occurrences]:
    """The occurrences that can grow, in runs of whole patterns, to bound the memory in use."""
    room = families.end[found.family] - found.next_entry
    growing = np.flatnonzero((room > 0) & (families.depth[found.family] >= size))
    work, patterns = np.cumsum(room[growing]), found.pattern[growing]
    cuts = work.searchsorted(np.arange(_CHUNK, work[-1] if len(work) else 0, _CHUNK))
    cuts = np.unique(patterns.searchsorted(patterns[cuts]))
    for start, end in pairwise([0, *cuts.tolist(), len(growing)]):
        yield _Occurrences(*(array[growing[start:end]] for array in found))


def _extend(
    families: Families,
    found: _Occurrences,
    above: Level,
    lexical: NDArray[np.bool_],
    budget: _Budget,
    size: int,
) -> tuple[Level, _Occurrences]:
    """Add each later dependent to each occurrence, and count the patterns that result."""
    room = families.end[found.family] - found.next_entry
    room[above.strengths[found.pattern] < budget.weakest] = 0
    source = np.repeat(np.arange(len(room)), room)
    entry = np.arange(len(source)) + (found.next_entry - np.cumsum(room) + room)[source]
    place, order = families.places[entry], found.order[source] * np.uint8(size + 1)
    unused = np.ones(len(source), bool)
    for member in found.places.T:
        other = member[source]
        unused &= other != place
        order += other < place
    source, entry, order = source[unused], entry[unused], order[unused]
    keys = found.pattern[source].astype(np.int64) * len(lexical) + families.symbols[entry]
    keys = keys * _ORDERS + order
    if size == MAX_DEPENDENTS:  # Nothing grows from these, and sorting alone is much quicker.
        keys.sort()
        ranks = np.arange(0)
    else:
        ranks = keys.argsort()
        keys = keys[ranks]
    level, totals = _tally(keys, above, lexical, _EDGE_WORTH if size == 1 else 1)
    budget.add(level.strengths)
    kept = level.strengths >= budget.weakest
    if size == MAX_DEPENDENTS:
        return level.only(kept), _Occurrences(*(array[:0] for array in found))
    ranks = ranks[np.repeat(kept, totals)]
    source, entry = source[ranks], entry[ranks].astype(np.int32)
    pattern = np.repeat(np.arange(kept.sum(), dtype=np.int32), totals[kept])
    places = np.column_stack([found.places[source], families.places[entry]])
    grown = _Occurrences(pattern, found.family[source], entry + 1, order[ranks], places)
    return level.only(kept), grown


def _tally(
    keys: Numbers, above: Level, lexical: NDArray[np.bool_], worth: int
) -> tuple[Level, Numbers]:
    """The patterns among sorted keys, and how often each occurs."""
    runs = _run_starts(keys)
    patterns, orders = np.divmod(keys[runs[:-1]], _ORDERS)
    groups = _run_starts(patterns)
    parents, symbols = np.divmod(patterns[groups[:-1]], len(lexical))
    totals, strengths = np.diff(runs[groups]), above.strengths[parents]
    prunable = lexical[symbols] | (strengths < _ALWAYS)
    own = (worth * totals).clip(max=_ALWAYS - 1)
    strengths = np.where(prunable, np.minimum(strengths, own), _ALWAYS)
    level = Level(
        parents.astype(np.int32),
        symbols.astype(np.int32),
        strengths.astype(np.int32),
        np.diff(groups).astype(np.uint8),
        orders.astype(np.uint8),
        np.diff(runs).astype(np.uint32),
    )
    return level, totals


def _run_starts(values: Numbers) -> Numbers:
    """Where each run of equal values starts, and where the last one ends."""
    changes = np.ones(len(values) + 1, bool)
    changes[1:-1] = values[1:] != values[:-1]
    return np.flatnonzero(changes)


def _prune(levels: list[Level], weakest: int) -> list[Level]:
    kept = [level.strengths >= weakest for level in levels]
    kept[0][:] = False
    kept[0][levels[1].parents[kept[1]]] = True  # A head is no pattern on its own.
    pruned = [levels[0].only(kept[0])]
    for level, keep, above in zip(levels[1:], kept[1:], kept, strict=False):
        level = level.only(keep)
        pruned.append(level._replace(parents=(np.cumsum(above, dtype=np.int32) - 1)[level.parents]))
    return pruned
