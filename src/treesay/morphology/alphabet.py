"""What is told of a word from its letters: how it begins in sound, and the shape of its end."""

import re
from bisect import bisect_left
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from treesay.language import Language
from treesay.modelfile import Part
from treesay.modelfile.tables import read_strings
from treesay.morphology.edits import fold, shared_start

# Where the pronounced words that begin with so many letters all agree, only those letters are kept.
PREFIX = 2
# How sure a reading is when only like words speak for it, and when capitals may be read two ways.
_BY_ANALOGY, _EITHER_WAY = 0.85, 0.7
_NEIGHBOURS = 5
_SHORT_INITIALISM = 3
_FIRST_PART = re.compile(r"[^\W\d_]+|\d.*")


class Onset(NamedTuple):
    """Whether a word begins with a vowel sound, and the probability that this is right."""

    vowel: bool
    certainty: float


class Alphabet:
    def __init__(self, part: Part, language: Language) -> None:
        letters, self._sounds = language.letters, language.sounds
        self._onsets = {c: name for name, members in letters.onsets.items() for c in members}
        self._shapes = {c: name for name, members in letters.shapes.items() for c in members}
        self._spelt = re.compile(letters.spelt or "(?!)")
        self._vowel_numbers = re.compile(self._sounds.vowel_numbers or "(?!)")
        self._pronounced = read_strings(part, "pronounced")
        self._vowels = tuple(part.array("pronounced-vowels", np.bool_).tolist())
        part.check(len(self._vowels) == len(self._pronounced), "pronounced")
        # With no rule that asks for sounds, the model learns for itself what they decide.
        self._learns_sounds = bool(self._pronounced) and not language.variants

    def shape(self, base: str, length: int = 4) -> str:
        return "".join([self._shapes.get(letter, "C") for letter in base[-length:]])

    def beginnings(self, form: str) -> tuple[str, ...]:
        """A word's first one to four letters, and the class of its first sound."""
        if self._spelt.fullmatch(form):
            return "spelt", form[:2], form[:3], form[:4], "spelt"
        lower = form.lower()
        # An accent does not change how a word begins.
        first = normalize("NFD", lower[0])[0]
        sound = self._onsets.get(first, "other")
        if self._learns_sounds and (onset := self.onset(form)):
            sound = "vowel" if onset.vowel else "other"
        return first, lower[:2], lower[:3], lower[:4], sound

    def onset(self, form: str) -> Onset | None:
        """How a word is heard to begin; None if it is only marks."""
        if not (found := _FIRST_PART.search(form)):
            return None
        word = found[0]
        if word[0].isdigit():
            return Onset(bool(self._vowel_numbers.match(word)), 1.0)
        named = Onset(fold(word[0]) in self._sounds.vowel_letters, 1.0)
        if len(word) == 1 or word in self._sounds.initialisms:
            return named
        read = self._read(fold(word))
        if word[1].islower() and not word[2:3].isupper():
            # Small letters that no known word resembles are spelt out, unless they can be read.
            readable = "V" in self.shape(word if len(word) > _SHORT_INITIALISM else word[1])
            return read or Onset(named.vowel and not readable, _EITHER_WAY)
        if read is None:
            return named
        if read.vowel == named.vowel or word in self._sounds.acronyms:
            return read
        if len(word.removesuffix("s")) <= _SHORT_INITIALISM or not word.isupper():
            return named._replace(certainty=_BY_ANALOGY)
        return read if self._place(fold(word)) is not None else self._either(word, read, named)

    def _either(self, word: str, read: Onset, named: Onset) -> Onset:
        """Capitals are read as a word if a vowel comes soon, as in one."""
        spoken = "V" in self.shape(fold(word[1:3])) or "V" in self.shape(fold(word[0]))
        return (read if spoken else named)._replace(certainty=_EITHER_WAY)

    def _place(self, word: str) -> int | None:
        place = bisect_left(self._pronounced, word)
        return place if self._pronounced[place : place + 1] == (word,) else None

    def _read(self, word: str) -> Onset | None:
        """A folded word's onset by the pronouncing dictionary; None if no word begins like it."""
        word = "".join([normalize("NFD", letter)[0] for letter in word])
        for key in (word, word[:PREFIX] + "*"):
            if (place := self._place(key)) is not None:
                return Onset(self._vowels[place], 1.0)
        place = bisect_left(self._pronounced, word)
        near = range(max(0, place - _NEIGHBOURS), min(len(self._vowels), place + _NEIGHBOURS))
        shared = {other: shared_start(word, self._pronounced[other]) for other in near}
        if (most := max(shared.values(), default=0)) < PREFIX:
            is_vowel = self._shapes.get(word[0]) == "V"
            return Onset(is_vowel, _EITHER_WAY) if is_vowel or not self._vowels else None
        votes = [self._vowels[other] for other in near if shared[other] == most]
        share = sum(votes) / len(votes)
        return Onset(share > 0.5, _BY_ANALOGY * max(share, 1 - share, 0.6))
