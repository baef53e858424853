"""A treebank's habits: what it does otherwise than the model's treebanks, again and again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treesay.check.doubts import Doubt
from treesay.trees.word import Word

# So many doubts make a habit, if they are of one word, or of any words of a class.
_OF_A_WORD, _OF_A_CLASS = 3, 5
# A habit is most likely a convention, and ranks with findings of these log odds.
_ODDS = 1.5

_Key = tuple[str, ...]


class LabelUse(NamedTuple):
    """A word's class, and its relation and features as a doubt names them."""

    upos: str
    names: tuple[str, ...]


def labels_of(word: Word) -> LabelUse:
    return LabelUse(word.upos, (word.relation, *map("=".join, word.feats.items())))


def with_habits(
    doubts: Sequence[list[tuple[int, Doubt]]], sentences: Sequence[tuple[list[str], list[LabelUse]]]
) -> Iterator[list[tuple[int, Doubt]]]:
    """Each sentence's doubts by place, with a habit's first one standing for all of it.

    A doubt is a habit if it arises more often than the treebank has what was expected.
    """
    uses: Counter[_Key] = Counter()
    arisen: Counter[_Key] = Counter()
    for own, (forms, labels) in zip(doubts, sentences, strict=True):
        for form, (upos, names) in zip(forms, labels, strict=True):
            uses.update((owner, name) for owner in (upos, form.lower()) for name in names)
        arisen.update(key for at, doubt in own for key in _keys(doubt, forms[at], labels[at].upos))

    told: set[_Key] = set()
    for own, (forms, labels) in zip(doubts, sentences, strict=True):
        kept = []
        for at, doubt in own:
            keys = zip(
                _keys(doubt, forms[at], labels[at].upos), (_OF_A_CLASS, _OF_A_WORD), strict=False
            )
            habits = (
                k for k, least in keys if arisen[k] >= max(least, uses[k[0], doubt.expected] + 1)
            )
            if (habit := next(habits, None)) is None:
                kept.append((at, doubt))
            elif habit not in told:
                told.add(habit)
                kept.append((at, doubt._replace(odds=_ODDS, times=arisen[habit])))
        yield kept


def _keys(doubt: Doubt, form: str, upos: str) -> list[_Key]:
    """The odds against a lack of agreement allow for the treebank's habits already."""
    if doubt.kind == "agreement":
        return []
    return [(owner, doubt.found.lower(), doubt.expected.lower()) for owner in (upos, form.lower())]
