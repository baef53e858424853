"""A node of a tree."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple


class Original(NamedTuple):
    """What a word was in the sentence that it was read with."""

    # Its place there, or less than -1 once it is in another tree.
    place: int
    lemma: str
    form: str
    feats: tuple[tuple[str, str], ...]
    # It was the first word that is no mark; that word had no small initial.
    opens: bool
    capital: bool
    # It was part of a multiword token.
    is_fused: bool


@dataclass(eq=False, slots=True, kw_only=True)
class Word:
    """A node of a tree. Make one with `Tree.add`, and edit it by assigning to its fields.

    A missing lemma, tag or form is the empty string. `hint` is the shared task's `lin`: the word's
    rank outwards from its head among the hinted dependents, negative before it; 0 is no hint.
    `form` is what the file said: it is spoken only under `keep_forms`, or if there is no lemma.
    An `xpos`, `form` or `hint` that an edit has outdated is ignored, and is in no output.
    """

    lemma: str
    upos: str = ""
    xpos: str = ""
    feats: dict[str, str] = field(default_factory=dict)
    head: Word | None = field(default=None, repr=False)
    relation: str = "root"
    hint: int = 0
    form: str = field(default="", repr=False)
    misc: str = field(default="", repr=False)
    # Where in its file the word stands. A word added in code has none, nor a place in the order.
    line: int | None = field(default=None, repr=False)
    _original: Original | None = field(default=None, repr=False, init=False)
