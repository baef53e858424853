"""Kinds of punctuation mark, and which of them cannot stand side by side in any language."""

from functools import lru_cache
from unicodedata import category

# EDGE is a sentence's start or end.
WORD, EDGE, PAUSE, STOP, OPENER, CLOSER, QUOTE, HYPHEN = range(8)

_KINDS = {
    **dict.fromkeys(",;:，、；：،؛", PAUSE),
    **dict.fromkeys(".!?。！？।؟", STOP),
    **dict.fromkeys(["``", ",,", "''", *"\"'`“”„‘’‚«»‹›"], QUOTE),
    "-": HYPHEN,
}


@lru_cache(maxsize=1 << 14)
def kind_of(text: str) -> int:
    if len(text) == 1 and text not in _KINDS:
        return {"Ps": OPENER, "Pe": CLOSER}.get(category(text), WORD)
    return _KINDS.get(text, WORD)


def is_stranded(first: int, second: int) -> bool:
    """Whether one of two neighbours is a pause with nothing to set off. A last one may end a
    greeting, so it is not."""
    if second == PAUSE:
        return first in (EDGE, OPENER, PAUSE)
    return first == PAUSE and second in (STOP, CLOSER)


def clash(first: int, second: int) -> bool:
    """Whether two kinds should never be neighbours."""
    empty = (first, second) in ((OPENER, CLOSER), (OPENER, EDGE), (EDGE, CLOSER), (EDGE, STOP))
    return empty or (first, second) == (STOP, PAUSE) or is_stranded(first, second)
