"""How the wording is stored: lists of strings, and tables from a string to rows of integers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from treesay.modelfile.parts import Part

# The limit of a column that holds counts.
COUNT = 2**31


def read_strings(part: Part, name: str, fields: int | None = None) -> tuple[str, ...]:
    """A list of strings that can be written on one line, each of so many tab-separated fields."""
    strings = part.json(name)
    part.check(isinstance(strings, list), name)
    try:
        data = "".join(strings).encode()
    except (TypeError, UnicodeError):
        raise part.damaged(name) from None
    part.check(b"\n" not in data and b"\r" not in data and b"\0" not in data, name)
    if fields:
        part.check(all(string.count("\t") == fields - 1 for string in strings), name)
    # The garbage collector would go through a list again and again, but skips such a tuple.
    return tuple(strings)


def pack_table(name: str, table: Mapping[str, Sequence[Sequence[int]]]) -> dict[str, Any]:
    """The members from which `RowTable` reads these rows."""
    keys = sorted(table)
    rows = np.array([row for key in keys for row in table[key]] or np.zeros((0, 0)), np.int32)
    sizes = np.array([len(table[key]) for key in keys], np.int32)
    # Column by column, the numbers compress far better.
    return {f"{name}-keys": keys, f"{name}-sizes": sizes, f"{name}-columns": rows.T}


class RowTable:
    """Rows of integers by key. Every number is at least 0 and under its column's limit."""

    def __init__(self, part: Part, name: str, limits: Sequence[int]) -> None:
        keys = read_strings(part, f"{name}-keys")
        sizes = part.array(f"{name}-sizes", np.int32)
        self.rows = part.array(f"{name}-columns", np.int32, 2).T
        part.check(len(sizes) == len(keys) and (sizes >= 0).all(), name)
        part.check(sizes.sum(dtype=np.int64) == len(self.rows), name)
        if len(self.rows):
            part.check(self.rows.shape[1] == len(limits), name)
            part.check(((self.rows >= 0) & (self.rows < np.array(limits))).all(), name)
        self._numbers = {key: number for number, key in enumerate(keys)}
        self._starts: tuple[int, ...] = (0, *np.cumsum(sizes).tolist())

    def __contains__(self, key: str) -> bool:
        return key in self._numbers

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, key: str) -> list[list[int]]:
        """The rows of a key; none if it is unknown."""
        number = self._numbers.get(key)
        if number is None:
            return []
        rows: list[list[int]] = self.rows[self._starts[number] : self._starts[number + 1]].tolist()
        return rows


class Memo(dict[Any, Any]):
    """A cache that starts afresh when it is full. Threads may share it if they read with `get`."""

    LIMIT = 30_000

    def keep(self, key: Any, value: Any) -> None:
        if len(self) >= self.LIMIT:
            self.clear()
        self[key] = value
