"""What is asked of minimal pairs, and what is told of each."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from treesay.errors import shorten
from treesay.grammar.ties import ADJECTIVE, CASE, DETERMINER, PARTICIPLE, PREDICATE, SUBJECT_VERB

# The ties that can be broken, and by which features.
BREAKABLE = {
    SUBJECT_VERB: ("Number", "Person", "Gender"),
    DETERMINER: ("Number", "Gender", "Case"),
    ADJECTIVE: ("Number", "Gender", "Case"),
    PREDICATE: ("Number", "Gender"),
    PARTICIPLE: ("Number", "Gender"),
    CASE: ("Case",),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Pair:
    """A sentence as it was written, and the same with one word in a form that does not agree.

    Offsets count characters from 0, as a slice does.
    """

    sentence_good: str
    sentence_bad: str
    sent_id: str | None
    # The tie and the feature, as in `subject-verb:Number`.
    violation: str
    # The feature's value in the good sentence and in the bad one.
    features: dict[str, tuple[str, str]] = field(hash=False)
    # All that the sentences share before the word.
    prefix: str
    word_good: str
    word_bad: str
    offsets_good: tuple[int, int]
    offsets_bad: tuple[int, int]
    lemma: str
    # A treebank, a dictionary or the user's lexicon has the bad form for this lemma.
    attested: bool
    # The word that decides the form, and its offsets in the good sentence.
    controller: str
    controller_offsets: tuple[int, int]
    # How many words after the controller the word stands. It is negative if it stands before.
    distance: int
    # The nouns and pronouns between the two that have the bad form's value.
    attractors: tuple[str, ...]
    # How many clauses the word's own is embedded in.
    depth: int

    def to_dict(self) -> dict[str, Any]:
        """The record that `treesay pairs` writes."""
        return asdict(self)


def violations_of(violate: str | Iterable[str] | None) -> list[tuple[str, str]]:
    """The ties and features that some names stand for. Raises `ValueError` for any other name."""
    names = (
        list(BREAKABLE) if violate is None else [violate] if isinstance(violate, str) else violate
    )
    found: list[tuple[str, str]] = []
    for name in (part for text in names for part in text.split(",")):
        tie, _, feature = (part.strip() for part in name.lower().partition(":"))
        if tie not in BREAKABLE:
            raise ValueError(f"there is no tie {shorten(tie)}; there are {', '.join(BREAKABLE)}")
        if feature and feature.title() not in BREAKABLE[tie]:
            known = ", ".join(BREAKABLE[tie])
            raise ValueError(f"{tie} cannot be broken by {shorten(feature)}, only by {known}")
        found += [(tie, own) for own in BREAKABLE[tie] if feature in ("", own.lower())]
    if not found:
        raise ValueError("violate must name at least one tie, or be None for all")
    return list(dict.fromkeys(found))
