"""What the checks have in common: a doubt, and the odds that counts give it."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Kind = Literal["form", "order", "features", "relation"]

# How many sightings a wider context's shares are worth in a narrower one.
_BACK_OFF = 2.0
# The checks remember this many verdicts, which bounds their memory on a large treebank.
REMEMBERED = 100_000


class Doubt(NamedTuple):
    """Something that the model expected of a word, and what it found."""

    kind: Kind
    # The logarithm of how much likelier it finds the one than the other.
    odds: float
    found: str
    expected: str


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
