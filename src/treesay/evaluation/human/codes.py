"""Result codes: a rater's scores as one word, to be pasted into a form or a message."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from treesay.errors import TreesayError, shorten
from treesay.evaluation.human.sheets import Record

# The page writes treesay:RATER:BATCH:SCORE-SCORE-…:end, with the name percent-encoded.
_CODE = re.compile(r"treesay:([\w%.!~*'()-]+):(?:([\w-]+):([0-9-]+)(:end))?", re.IGNORECASE)


def result_codes(file: str, lines: Sequence[str]) -> Iterator[Record]:
    """The codes anywhere in a file, since each crowd platform has a table of its own."""
    for number, line in enumerate(lines, start=1):
        for rater, batch, scores, end in _CODE.findall(line):
            if not end:
                cause = (
                    f"the result code of {shorten(unquote(rater))} is cut short or broken in two"
                )
                fix = "join it up, or remove it; it ends in :end"
                raise TreesayError(cause, fix, file=file, line=number)
            cells = {"rater": unquote(rater), "batch": batch, "scores": scores.replace("-", " ")}
            yield Record(file, number, cells)
