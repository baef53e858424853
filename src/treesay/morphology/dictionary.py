"""The dictionaries and word lists that a model was trained with."""

from bisect import bisect_left
from collections.abc import Container
from functools import lru_cache

import numpy as np

from treesay.modelfile import Part
from treesay.modelfile.tables import RowTable, read_strings
from treesay.morphology.edits import KEEP, Edit
from treesay.morphology.tags import Cell, feature_set, values_of, without

# A compound's last part, and the word before it, are at least so long.
_LAST_PART, _FIRST_PART = 4, 3
# With so many slots, a language has more forms than a treebank shows, and the dictionary has them.
RICH = 20


def classes_served(upos: str) -> tuple[str, ...]:
    """The word classes that take their forms from a rich dictionary's slots of this class."""
    return {"VERB": ("VERB", "AUX"), "NOUN": ("NOUN", "PROPN")}.get(upos, (upos,))


class WordList:
    """Which spellings exist."""

    def __init__(self, part: Part) -> None:
        self._words = read_strings(part, "words")

    def __bool__(self) -> bool:
        return bool(self._words)

    def spelling(self, folded: str) -> str | None:
        """A word as it is listed: in lower case if it can be, else with its capitals."""
        place = bisect_left(self._words, folded, key=str.lower)
        word = self._words[place] if place < len(self._words) else ""
        return word if word.lower() == folded else None


class Dictionary:
    """Forms by lemma and slot. A slot is a dictionary's tag, and serves cells of the treebank.

    Lemmas that inflect alike share a class, so a regular one costs little more than its letters.
    """

    def __init__(self, part: Part, words: WordList, cells: Container[Cell]) -> None:
        self._words = words
        self._edits = [Edit(*line.split("\t")) for line in read_strings(part, "listed-edits", 4)]
        links = [line.split("\t") for line in read_strings(part, "slots", 3)]
        self._slots = {Cell(upos, feats): int(slot) for upos, feats, slot in links}
        self._cells = cells
        self.model_of = lru_cache(maxsize=4096)(self._model_of)
        self._slot = lru_cache(maxsize=4096)(self._find_slot)
        lemmas, classes = read_strings(part, "listed"), part.array("listed-classes", np.int32)
        part.check(len(classes) == len(lemmas), "listed")
        self._classes = dict(zip(lemmas, classes.tolist(), strict=True))
        # The links come commonest cell first.
        self._models = {(cell.upos, n): cell for cell, n in reversed(self._slots.items())}
        self._used = RowTable(part, "slot-edits", [len(self._edits)])
        # Only a rich dictionary says what its slots are called.
        self.is_rich = "slot-tags.json" in part.members
        named = read_strings(part, "slot-tags", 2) if self.is_rich else ()
        self._tags = [Cell(*line.split("\t")) for line in named]
        paradigms = RowTable(part, "classes", [len(named) or 2**15, len(self._edits)])
        self._paradigm = lru_cache(maxsize=None)(lambda number: paradigms[str(number)])
        self._inflecting: dict[str, set[str]] = {}
        for slot in self._tags:
            for upos in classes_served(slot.upos):
                self._inflecting.setdefault(upos, set()).update(values_of(slot.feats))

    def inflecting(self, upos: str) -> set[str]:
        """The names of the features on which a word class's forms depend, if they are known."""
        return self._inflecting.get(upos, set())

    def genders(self, base: str) -> set[str]:
        """The genders under which a noun is listed as it is spelt."""
        rows = self._rows(base) if self.is_rich else ()
        slots = (self._tags[slot] for slot, edit in rows if self._edits[edit] == KEEP)
        return {values_of(f).get("Gender", "") for upos, f in slots if upos == "NOUN"} - {""}

    def _model_of(self, cell: Cell) -> Cell:
        """The commonest cell that has the same forms as this one."""
        return self._models.get((cell.upos, self._slot(cell)), cell)

    def forms(self, base: str, cell: Cell) -> list[str]:
        """A folded lemma's listed forms, the usual one first."""
        slot = self._slot(cell)
        rows = self._rows(base) if slot >= 0 else ()
        return [self._edits[edit].apply(base) for own, edit in rows if own == slot]

    def lists(self, base: str, upos: str) -> bool:
        """Whether a lemma is listed in any slot of a word class."""
        return any((upos, slot) in self._models for slot, _ in self._rows(base))

    def is_form(self, word: str, cell: Cell) -> bool:
        """Whether a word is another lemma's form in a cell, as *highest* and *States* are."""
        for (number,) in self._used[str(self._slot(cell))]:
            lemma = self._edits[number].undo(word)
            if lemma and lemma != word and word in self.forms(lemma, cell):
                return True
        return False

    def compound_form(self, base: str, cell: Cell) -> str | None:
        """The form of a lemma that ends in a listed one: *snowgoose*, *re-run*."""
        for cut in range(1, len(base) - 1) if self._slot(cell) >= 0 else ():
            first, last = base[:cut], base[cut:]
            long_enough = cut >= _FIRST_PART and len(last) >= _LAST_PART
            if first[-1] in "- " or (long_enough and self._words.spelling(first) == first):
                for form in self.forms(last, cell):
                    return first + form
        return None

    def analogous_forms(self, base: str, cell: Cell) -> list[str]:
        """The forms of a lemma that a rich dictionary lacks, like those of its listed ending."""
        for cut in range(2, len(base) - _LAST_PART + 1) if self.is_rich else ():
            if forms := self.forms(base[cut:], cell):
                return [base[:cut] + form for form in forms]
        return []

    def in_own_gender(self, base: str, cell: Cell) -> list[str]:
        """A noun's forms under the gender that it is listed with, whatever the cell's is."""
        others = without(cell.feats, ("Gender=", "Animacy="))
        slots = (self._tags[slot] for slot, _ in self._rows(base)) if self.is_rich else ()
        for upos, feats in slots:
            if upos == cell.upos == "NOUN" and without(feats, ("Gender=", "Animacy=")) == others:
                return self.forms(base, Cell(upos, feats))
        return []

    def _find_slot(self, cell: Cell) -> int:
        """A cell's slot, or -1. One that the treebank lacks takes the fullest that it includes."""
        if cell in self._cells:
            return self._slots.get(cell, -1)
        wanted = feature_set(cell.feats)
        own = [(c, slot) for c, slot in self._slots.items() if c.upos == cell.upos]
        own += [(c, n) for n, c in enumerate(self._tags) if cell.upos in classes_served(c.upos)]
        within = [(c, slot) for c, slot in own if c.feats and feature_set(c.feats) <= wanted]
        return max(within, key=lambda link: len(feature_set(link[0].feats)), default=(cell, -1))[1]

    def _rows(self, base: str) -> list[list[int]]:
        return self._paradigm(self._classes.get(base))
