"""Lemmas that are written otherwise than their forms: transliterated, or cut into morphemes."""

import re

from treesay.modelfile import Part
from treesay.modelfile.tables import read_strings
from treesay.morphology.edits import fold

SENSE = re.compile(r"(?<=.)_\d+$")
_JOINED = re.compile(r"[^+]+(\+[^+]+)+")


def has_morphemes(lemma: str) -> bool:
    """Whether a lemma is of the shape a+b. A lone plus is a word."""
    return "+" in lemma and _JOINED.fullmatch(lemma) is not None


class Script:
    """How a treebank writes its lemmas."""

    def __init__(self, part: Part) -> None:
        habits = read_strings(part, "habits")
        self._senses = "senses" in habits
        self._morphemes = "morphemes" in habits
        self.is_upper = "upper" in habits
        letters = [pair.split("\t") for pair in read_strings(part, "letters", 2)]
        part.check(all(len(letter) == 1 for letter, _ in letters), "letters")
        self._letters = {ord(letter): written for letter, written in letters}
        self.is_plain = not (self._senses or self._morphemes or self._letters or self.is_upper)

    def key(self, lemma: str) -> str:
        """The name under which a lemma is stored. In a transliteration, capitals are letters."""
        return lemma if self._letters else fold(lemma)

    def is_joined(self, lemma: str) -> bool:
        return self._morphemes and has_morphemes(lemma)

    def cased(self, lemma: str) -> str:
        """A lemma without the capitals that its treebank gives to all of them."""
        return fold(lemma) if self.is_upper and lemma.isupper() else lemma

    def spell(self, lemma: str) -> str:
        """The lemma as it would be written in a sentence, uninflected."""
        if self.is_plain:
            return lemma
        lemma = self.cased(lemma)
        if self._senses:
            lemma = SENSE.sub("", lemma)
        if self._letters and any(map(str.isalpha, lemma)):
            lemma = lemma.translate(self._letters) or lemma
        return lemma.replace("+", "") if self.is_joined(lemma) else lemma
