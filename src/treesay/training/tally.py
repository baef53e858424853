"""Counting in bounded memory, however long the stream."""

import numpy as np
from numpy.typing import NDArray


class KeyCounts:
    """Counts of sorted keys. When there are over `room` of them, the rarest are forgotten."""

    def __init__(self, room: int) -> None:
        self._room = room
        self.keys = np.zeros(0, np.uint64)
        self.counts = np.zeros(0, np.int64)

    def add(self, seen: NDArray[np.unsignedinteger]) -> None:
        keys, counts = np.unique(seen.astype(np.uint64), return_counts=True)
        places = np.searchsorted(self.keys, keys)
        known = np.searchsorted(self.keys, keys, side="right") > places
        self.counts[places[known]] += counts[known]
        self.keys = np.insert(self.keys, places[~known], keys[~known])
        self.counts = np.insert(self.counts, places[~known], counts[~known])
        if len(self.keys) > self._room:
            kept = commonest(self.counts, self._room // 2)
            self.keys, self.counts = self.keys[kept], self.counts[kept]


def commonest(counts: NDArray[np.int64], most: int) -> NDArray[np.intp]:
    """The places of the highest counts, in order."""
    return np.sort(np.argsort(-counts, kind="stable")[:most])
