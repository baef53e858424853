"""Doubts about a case that the form does not show, and that the word's role should decide."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from treesay.grammar.arcs import Arcs

_NOMINAL = ("NOUN", "PROPN", "PRON")
# The dependents that have a say in a word's case, and whether it is by their lemma.
_GOVERNING = {"case": True, "nummod": False, "nummod:gov": False, "cop": False}
# These take their case from another word, not from their role.
_COPYING = ("conj", "appos", "flat", "fixed", "compound")
# No role is surer of its case than this, since the role itself may be wrong.
_SUREST = 50


class Governed(NamedTuple):
    """A word's case, and its relation with all else that bears on that."""

    case: str
    role: tuple[str, ...]


class GovernmentCheck:
    """Asks which case a role has in the treebank under check: `note` it all first."""

    def __init__(self) -> None:
        self._cases: dict[tuple[str, ...], Counter[str]] = {}

    def note(self, word: Governed) -> None:
        self._cases.setdefault(word.role, Counter())[word.case] += 1

    def usual(self, word: Governed) -> tuple[str, float]:
        """The role's commonest case, and the log odds that a word in that role has it."""
        cases = self._cases.get(word.role) or Counter([word.case])
        ((case, count),) = cases.most_common(1)
        return case, math.log(min(count / (cases.total() - count + 1), _SUREST))


def governed_in(arcs: Arcs) -> Iterator[tuple[int, Governed]]:
    for place, word in enumerate(arcs.words):
        case = word.feats.get("Case")
        if case and word.upos in _NOMINAL and not word.relation.startswith(_COPYING):
            marks = sorted(
                other.lemma.lower() if _GOVERNING[other.relation] else other.relation
                for other in arcs.below(word)
                if other.relation in _GOVERNING
            )
            yield place, Governed(case, (word.upos, word.relation, *marks))
