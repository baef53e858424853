"""Multiword tokens: which neighbours fuse, and how the result is spelt."""

from collections.abc import Sequence

import numpy as np

from treesay.modelfile import Part
from treesay.wording.context import Context, Templates
from treesay.wording.edits import Edit, fold, shared_start
from treesay.wording.ranker import Choices, Codes, Indices, Ranker, alike
from treesay.wording.tables import Table, read_strings

LONGEST_HOST_ENDING = 4
MOST_WORDS = 4


def licences(left: str, left_upos: str, right: str, right_upos: str) -> tuple[str, str, str]:
    """What may let two folded words fuse: the pair itself, or either as a word class's clitic."""
    return f"{left}\t{right}", f"<{left_upos}>\t{right}", f"{left}\t<{right_upos}>"


def spelling_keys(words: Sequence[str]) -> list[str]:
    """The keys of an edit to the first word: for this very word, then for ever shorter endings."""
    host, rest = words[0], "\t".join(words[1:])
    lengths = range(min(len(host), LONGEST_HOST_ENDING), -1, -1)
    return [f"={host}\t{rest}", *(f"-{host[len(host) - n :]}\t{rest}" for n in lengths)]


def fusion_choices(features: Codes) -> Choices:
    """After each of these words: a token's end, or more of it."""
    return alike(features, range(2), np.tile([0.0, 0.5], (len(features), 1)))


class Licences:
    """The neighbours that can fuse at all."""

    def __init__(self, part: Part) -> None:
        self._licences = set(read_strings(part, "licences", 2))
        self._rights = {licence.partition("\t")[2] for licence in self._licences}
        self._lefts = {item.partition("\t")[0] for item in self._licences if item.endswith(">")}

    def rows(self, context: Context, forms: Sequence[str], classes: Sequence[str]) -> Indices:
        """The words that may fuse with the next. An empty form never does."""
        if not self._licences:
            return np.zeros(0, np.intp)
        words = [form.lower() for form in forms]
        rows = [
            row
            for row in np.flatnonzero(context.has_next()).tolist()
            if (words[row + 1] in self._rights or words[row] in self._lefts)
            and words[row]
            and words[row + 1]
            and not self._licences.isdisjoint(
                licences(words[row], classes[row], words[row + 1], classes[row + 1])
            )
        ]
        return np.array(rows, np.intp)


class Fuser:
    def __init__(self, part: Part) -> None:
        self._licences = Licences(part)
        self._templates, self._ranker = Templates(part, "fusion"), Ranker(part, "fusion-weights")
        self._edits = [Edit(*line.split("\t")) for line in read_strings(part, "fusion-edits", 4)]
        self._spellings = Table(part, "fusions", [len(self._edits)])

    def joined(self, context: Context, forms: Sequence[str], classes: Sequence[str]) -> set[int]:
        """The words that share a token with the next."""
        rows = self._licences.rows(context, forms, classes)
        choices = fusion_choices(context.features(self._templates, rows))
        scores = self._ranker.rank(choices).reshape(-1, 2)
        return set(rows[scores[:, 1] > scores[:, 0]].tolist())

    def spell(self, forms: Sequence[str]) -> str:
        """The token for these cased words."""
        words = [fold(form) for form in forms]
        token = self._spell(words)
        if token is None:
            token = words[0]
            for word in words[1:]:
                token = self._spell([token, word]) or token + word
        plain = "".join(forms)
        shared = shared_start(fold(plain), token)
        if len(forms[0]) > 1 and plain.isupper():
            return token.upper()
        if not shared and plain[0].isupper():
            return token[0].title() + token[1:]
        return plain[:shared] + token[shared:]

    def _spell(self, words: list[str]) -> str | None:
        for key in spelling_keys(words):
            for (number,) in self._spellings[key]:
                if key[0] == "=" or self._edits[number].fits(words[0]):
                    return self._edits[number].apply(words[0])
        return None
