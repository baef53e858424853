"""What the checks have in common: a doubt, and the odds that counts give it."""

import math
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar, cast

from treesay.trees.word import Word

Kind = Literal["form", "order", "features", "agreement", "relation"]
T = TypeVar("T", bound=Hashable)

# How many sightings a wider context's shares are worth in a narrower one.
_BACK_OFF = 2.0
# A label with this share of its word class is as likely a slip as any.
_COMMON = 0.2
# The checks remember this many verdicts, which bounds their memory on a large treebank.
REMEMBERED = 100_000


class Doubt(NamedTuple):
    """Something that the model expected of a word, and what it found."""

    kind: Kind
    # The logarithm of how much likelier it finds the one than the other.
    odds: float
    found: str
    expected: str
    # Above 1 for a habit of the treebank's, which stands once for so many words.
    times: int = 1


def is_irregular(word: Word) -> bool:
    """Whether a word is cut short, or the annotators have marked it as odd."""
    is_cut = word.form.endswith(".") and word.form[:-1].isalpha()
    return is_cut or not word.feats.keys().isdisjoint(("Abbr", "Foreign", "Typo"))


def shares_of(labels: Sequence[str], *contexts: Mapping[str, int]) -> dict[str, float]:
    """Each label's probability, given its counts in ever narrower contexts."""
    shares = dict.fromkeys(labels, 1 / len(labels))
    for counts in contexts:
        total = sum(counts.get(label, 0) for label in labels) + _BACK_OFF
        shares = {k: (counts.get(k, 0) + _BACK_OFF * share) / total for k, share in shares.items()}
    return shares


def rival_of(found: str, shares: Mapping[str, float]) -> tuple[float, str]:
    """The likeliest other label, after the logarithm of its odds against the one found."""
    others = [(share, label) for label, share in shares.items() if label != found]
    share, label = max(others, default=(shares[found], found))
    return math.log(share / shares[found]), label


def slip_odds(share: float, common: float = _COMMON) -> float:
    """What the log odds against a label lose if only this share of the wrong labels are that one.

    A slip lands on a common label. A rare one surprises a model wherever it stands, but whoever
    chose it had a reason.
    """
    return min(math.log(share / common), 0.0)


def shared(value: T) -> T:
    """One object for all that are equal, since one is kept for every word of the treebank."""
    return cast(T, _first_seen(value))


@lru_cache(REMEMBERED, typed=True)
def _first_seen(value: Hashable) -> Hashable:
    return value
