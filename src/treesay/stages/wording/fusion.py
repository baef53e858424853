"""The multiword tokens that a treebank has taught: which neighbours fuse, and their spelling."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Part
from treesay.modelfile.tables import RowTable, read_strings
from treesay.morphology.edits import Edit, cased_like, fold
from treesay.morphology.ranker import Ranker
from treesay.stages.wording.context import Speech, Templates
from treesay.stages.wording.inflection import Inflected
from treesay.trees.batch import Column, Indices

LONGEST_HOST_ENDING = 4
MOST_WORDS = 4
# Neighbours that may fuse are taken to, until a treebank says otherwise.
FUSION_PRIOR = 0.5


def licences(left: str, left_upos: str, right: str, right_upos: str) -> tuple[str, str, str]:
    """What may let two folded words fuse: the pair itself, or either as a word class's clitic."""
    return f"{left}\t{right}", f"<{left_upos}>\t{right}", f"{left}\t<{right_upos}>"


def spelling_keys(words: Sequence[str]) -> list[str]:
    """The keys of an edit to the first word: for this very word, then for ever shorter endings."""
    host, rest = words[0], "\t".join(words[1:])
    lengths = range(min(len(host), LONGEST_HOST_ENDING), -1, -1)
    return [f"={host}\t{rest}", *(f"-{host[len(host) - n :]}\t{rest}" for n in lengths)]


class Licences:
    """The neighbours that can fuse at all. Beside a table's rules, only pairs that were seen."""

    def __init__(self, part: Part, is_ruled: bool = False) -> None:
        licences = read_strings(part, "licences", 2)
        self._licences = {own for own in licences if not (is_ruled and "<" in own)}
        self._rights = {licence.partition("\t")[2] for licence in self._licences}
        self._lefts = {item.partition("\t")[0] for item in self._licences if item.endswith(">")}

    def rows(self, speech: Speech, forms: Column, free: NDArray[np.bool_]) -> Indices:
        """The rows that may fuse with the next, if both are `free` and of one sentence."""
        words, lexemes = [form.lower() for form in forms.values], speech.lexemes
        lower = Column(words, forms.numbers)
        is_near = (
            lower.map(self._rights.__contains__)[1:] | lower.map(self._lefts.__contains__)[:-1]
        )
        is_near &= free[1:] & free[:-1] & (np.diff(speech.trees.trees) == 0)

        def word(row: int) -> tuple[str, str]:
            return words[forms.numbers[row]], lexemes.values[lexemes.numbers[row]].upos

        rows = np.flatnonzero(is_near).tolist()
        fitting = [
            r for r in rows if not self._licences.isdisjoint(licences(*word(r), *word(r + 1)))
        ]
        return np.array(fitting, np.intp)


class Fuser:
    def __init__(self, part: Part, is_ruled: bool) -> None:
        self._licences = Licences(part, is_ruled)
        self._templates, self._ranker = Templates(part, "fusion"), Ranker(part, "fusion-weights")
        self._edits = [Edit(*line.split("\t")) for line in read_strings(part, "fusion-edits", 4)]
        self._spellings = RowTable(part, "fusions", [len(self._edits)])

    def joined(self, speech: Speech, words: Inflected) -> Indices:
        """The rows that share a token with the next."""
        rows = self._licences.rows(speech, words.spelt, ~words.fixed)
        if not len(rows):
            return rows
        scores = self._ranker.scores(words.context.features(self._templates, rows), 1)
        return rows[scores + FUSION_PRIOR > 0]

    def spell(self, forms: Sequence[str]) -> str:
        """The token for these cased words."""
        words = [fold(form) for form in forms]
        token = self._spell(words)
        if token is None:
            token = words[0]
            for word in words[1:]:
                token = self._spell([token, word]) or token + word
        return cased_like(token, forms)

    def _spell(self, words: list[str]) -> str | None:
        for key in spelling_keys(words):
            for (number,) in self._spellings[key]:
                if key[0] == "=" or self._edits[number].fits(words[0]):
                    return self._edits[number].apply(words[0])
        return None
