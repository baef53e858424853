"""Marks that vanish into a neighbour, and the two styles of quotation mark."""

from collections.abc import Sequence
from typing import NamedTuple

from treesay.trees.marks import EDGE, OPENER, PAUSE, QUOTE, is_stranded, kind_of
from treesay.wording.context import CLOSING
from treesay.wording.style import QuoteChoice

_STRAIGHT = str.maketrans({**dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’‚", "'")})


class Token(NamedTuple):
    """What stands between spaces in `tokens`: one word, or several fused."""

    form: str
    nodes: tuple[int, ...]
    space_after: bool


def absorb_marks(tokens: list[Token]) -> tuple[list[Token], list[int]]:
    """Fuse away the marks that cannot be written. Also gives the stranded ones' nodes.

    An abbreviation's dot serves as the full stop too. A pause with nothing to set off gives way to
    the mark beside it, and a comma to a stronger pause.
    """
    kept: list[Token] = []
    stranded: list[int] = []
    waiting: tuple[int, ...] = ()
    for token in tokens:
        kind, previous = kind_of(token.form), kind_of(kept[-1].form) if kept else EDGE
        if previous == QUOTE and len(kept) == 1:
            previous = OPENER
        if previous in (EDGE, OPENER) and kind == PAUSE and token is not tokens[-1]:
            waiting += token.nodes
            stranded.append(token.nodes[-1])
        elif kept and is_stranded(previous, kind) and previous == PAUSE:
            weak, strong = (token, kept[-1]) if token.form == "," else (kept[-1], token)
            stranded.append(weak.nodes[-1])
            kept[-1] = Token(strong.form, kept[-1].nodes + token.nodes, token.space_after)
        elif token.form == "." and kept and _is_abbreviation(kept[-1].form):
            kept[-1] = Token(kept[-1].form, kept[-1].nodes + token.nodes, token.space_after)
        else:
            kept.append(token._replace(nodes=waiting + token.nodes) if waiting else token)
            waiting = ()
    return kept, stranded


def _is_abbreviation(form: str) -> bool:
    return form.endswith(".") and form[-2:-1].isalpha()


def requoted(form: str, choice: QuoteChoice, place: int, marks: Sequence[str]) -> str:
    """A word or a mark in a style. `place` says whether a straight quote opens or closes."""
    if choice == "straight":
        return '"' if form in ("``", "''", *marks[:2]) else form.translate(_STRAIGHT)
    if form in ("``", "''"):
        return marks[form == "''"]
    if place:
        return marks[2 * (form == "'") + bool(place & CLOSING)]
    return form.replace("'", "’")
