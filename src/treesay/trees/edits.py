"""What an edit outdates.

Words are edited by plain assignment, so nothing can react at the time. A tree remembers what its
words were instead, and whatever described the old word is left out when the tree is next used.
"""

import re
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from copy import copy
from itertools import chain
from typing import Any, NamedTuple

from treesay.errors import TreeError
from treesay.trees.features import parse_features
from treesay.trees.word import Original, Word

# In these classes an XPOS tells the inflection. In the others it may as well tell the word.
_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM"})
_MISC_OF_THE_WORD = re.compile(
    r"(L?Translit|[LM]?Gloss|MSeg|LId|LDeriv|LNumValue|Lemma|Root|Vform|Morf|Correct\w+)="
)
_COMMENT_ON_THE_TEXT = re.compile(
    r"#?\s*(text|translat|translit|gloss|english|orig\w*_text)[\w\[\]-]*\s*[=:]", re.I
)


class _Fields(NamedTuple):
    lemma: str
    upos: str
    xpos: str
    feats: dict[str, str]
    head: Word | None
    relation: str
    hint: int
    form: str


class EditLog:
    """A tree's words as they were read or added, and its comments on the text that they made."""

    def __init__(self, words: Iterable[Word] = (), comments: Iterable[str] = ()) -> None:
        # Plain tuples, since every word that is read gets one.
        self._words: dict[Word, tuple[Any, ...]] = {}
        self.text_comments = [c for c in comments if _COMMENT_ON_THE_TEXT.match(c)]
        self.add(words)

    def add(self, words: Iterable[Word]) -> None:
        for w in words:
            feats = copy(w.feats)
            self._words[w] = w.lemma, w.upos, w.xpos, feats, w.head, w.relation, w.hint, w.form

    def of_twins(self, twins: Mapping[Any, Word]) -> "EditLog":
        """The same record for a copy of the tree."""
        other = EditLog(comments=self.text_comments)
        for word, was in self._words.items():
            other._words[twins.get(word, word)] = (*was[:4], twins.get(was[4], was[4]), *was[5:])
        return other

    def differ(self, words: list[Word]) -> bool:
        """Whether any word has been changed, or taken away."""
        return not self._words.keys() <= set(words) or any(
            (w.lemma, w.upos, w.xpos, w.feats, w.head, w.relation) != was[:6]
            for w, was in self._words.items()
        )

    def refresh(self, words: list[Word]) -> set[Word]:
        """Blank what the edits have outdated, and return the words that will be spelt anew."""
        edited = set()
        for word in filter(self._words.__contains__, words):
            was = _Fields(*self._words[word])
            if _replaced(word, was) or (word.upos, word.xpos, word.feats) != was[1:4]:
                _refresh_word(word, was)
                edited.add(word)
            # A hint is a rank among one head's dependents of certain relations.
            moved = was.head and (word.head, word.relation) != (was.head, was.relation)
            if moved and word.hint == was.hint:
                word.hint = 0
        return edited


def _replaced(word: Word, was: _Fields) -> bool:
    """Filling in a missing lemma with the form makes no other word."""
    return word.lemma not in (was.lemma, was.lemma or was.form)


def _refresh_word(word: Word, was: _Fields) -> None:
    """A field that the user has set as well is left alone."""
    retagged = (word.upos, word.feats) != (was.upos, was.feats)
    # Korean has an XPOS for each morpheme of the lemma.
    of_the_lemma = word.upos not in _OPEN_CLASSES or "+" in was.xpos
    if word.xpos == was.xpos and (retagged or (_replaced(word, was) and of_the_lemma)):
        word.xpos = ""
    # Without a lemma, the form is all there is.
    if word.form == was.form and word.lemma:
        word.form = ""
    word.misc = "|".join(i for i in word.misc.split("|") if not _MISC_OF_THE_WORD.match(i))
    # In UD's spelling, a new `number` replaces the old `Number`. The realiser reports bad ones.
    with suppress(TreeError, AttributeError):
        pairs = [parse_features(f"{name}={value}") for name, value in word.feats.items()]
        word.feats = dict(chain.from_iterable(pairs))


def note_places(words: list[Word], fused: Container[Word] = ()) -> None:
    """Let each word of a sentence know what it is now, unless they know of an earlier state."""
    if any(word._original for word in words):
        return
    opener = next((word for word in words if any(map(str.isalnum, word.form))), None)
    capital = not (opener and opener.form[0].islower())
    for place, word in enumerate(words):
        if word.form:
            feats = tuple(word.feats.items()) if isinstance(word.feats, dict) else ()
            fields = place, word.lemma, word.form, feats, word is opener, capital, word in fused
            word._original = tuple.__new__(Original, fields)


def close_gap(rank: int, siblings: Iterable[Word]) -> None:
    """Move the dependents beyond a rank that has fallen free one step inwards."""
    for sibling in siblings:
        if rank and sibling.hint / rank > 1:
            sibling.hint -= 1 if rank > 0 else -1


def make_room(rank: int, siblings: list[Word]) -> None:
    """Free a rank among a head's dependents, by moving those from it onwards one step out."""
    if any(sibling.hint == rank for sibling in siblings):
        for sibling in siblings:
            if sibling.hint / rank >= 1:
                sibling.hint += 1 if rank > 0 else -1
