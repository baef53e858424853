"""The dictionaries and word lists that a model was trained with, and the forms of its language."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from treesay.modelfile import Part
from treesay.modelfile.tables import RowTable, read_strings
from treesay.morphology.edits import Edit, find_edit
from treesay.morphology.listed import Listed
from treesay.morphology.slots import fitting, nearest, relaxations
from treesay.morphology.tags import OPEN_CLASSES, Cell, feature_set, with_features

# With so many slots, a language has more forms than a treebank shows, and the dictionary has them.
RICH = 20
# Where else a lemma is looked for, since treebanks and dictionaries draw these lines differently.
_KINDRED = {"AUX": "VERB", "VERB": "AUX", "DET": "PRON", "PRON": "DET", "PROPN": "NOUN"}
# In these classes it may be listed too, but as well be another word.
_DISTANT = {
    "ADJ": ("DET", "NUM", "VERB"),
    "DET": ("NUM", "ADJ"),
    "NOUN": ("ADJ",),
    "NUM": ("DET", "ADJ", "NOUN"),
    "PRON": ("NUM", "ADJ"),
    "PROPN": ("ADJ",),
}
# A compound's last part, and the word before it, are at least so long.
_LAST_PART, _FIRST_PART = 4, 3
# So many like-ending lemmas vote on a form, out of at most so many that are looked at.
_VOTERS, _LOOKED_AT = 12, 400
# A vote grows by this for each letter shared, and by that if the voter is the word's last part.
_PER_LETTER, _AS_LAST_PART = 3.0, 20.0


class WordList:
    """Which spellings exist."""

    def __init__(self, part: Part) -> None:
        self._part = part

    @cached_property
    def _words(self) -> tuple[str, ...]:
        return read_strings(self._part, "words")

    def __bool__(self) -> bool:
        return bool(self._words)

    def spelling(self, folded: str) -> str | None:
        """A word as it is listed: in lower case if it can be, else with its capitals."""
        place = bisect_left(self._words, folded, key=str.lower)
        word = self._words[place] if place < len(self._words) else ""
        return word if word.lower() == folded else None


class Paradigm(NamedTuple):
    """How some lemmas of one word class inflect: each slot's edits, the usual one first."""

    slots: tuple[str, ...]
    edits: dict[str, list[Edit]]
    # It is the language's folder's, so that no treebank may add to it.
    is_fixed: bool = False


class Fit(NamedTuple):
    """A lemma's paradigm, and those of its slots that fit a word."""

    paradigm: Paradigm
    slots: tuple[str, ...]

    @property
    def edits(self) -> list[Edit]:
        return self.paradigm.edits[self.slots[0]]


class Dictionary:
    """Paradigms by lemma and word class. Lemmas that inflect alike share one.

    The lemmas are held spelt backwards and in order, so that those which end alike lie together.
    """

    def __init__(self, part: Part, own: Listed) -> None:
        self._part, self._own = part, own
        self.is_rich = "rich dictionary" in read_strings(part, "habits")
        self._edits = [Edit(*line.split("\t")) for line in read_strings(part, "listed-edits", 4)]
        self._slots = [Cell(*line.split("\t")) for line in read_strings(part, "slot-tags", 2)]
        self._classes = RowTable(part, "classes", [len(self._slots), len(self._edits)])
        self._by_class: dict[str, tuple[str, ...]] = {}
        for upos, slot in self._slots:
            self._by_class[upos] = (*self._by_class.get(upos, ()), slot)
        # Where features alone would not find it, a cell's slot. The commonest cell comes first.
        links = [line.split("\t") for line in read_strings(part, "slots", 3)]
        self._links = {Cell(upos, feats): self._slots[int(n)] for upos, feats, n in links}
        self._models = {(cell.upos, slot): cell for cell, slot in reversed(self._links.items())}
        self._lemmas, self._shared = cache(self._read_lemmas), cache(self._read_paradigm)
        self.paradigm = lru_cache(maxsize=30_000)(self._paradigm)
        self.match = lru_cache(maxsize=30_000)(self._match)
        self._ways = lru_cache(maxsize=8192)(self._find_ways)
        self._used = cache(self._edits_used)

    def slots(self, upos: str) -> tuple[str, ...]:
        return self._by_class.get(upos, ())

    def covers(self, upos: str) -> bool:
        """Whether the model lists lemmas of a word class, so that they can serve as analogies."""
        return f"listed-{upos}.json" in self._part.members

    def model_of(self, cell: Cell) -> Cell:
        """The commonest cell that has the same forms as this one."""
        return self._models.get((cell.upos, self._links.get(cell, cell)), cell)

    def lists(self, base: str, upos: str) -> bool:
        return bool(self.paradigm(base, upos))

    def forms(self, base: str, cell: Cell) -> list[str]:
        """A folded lemma's listed forms, the usual one first."""
        match = self.match(base, cell)
        return [edit.apply(base) for edit in match.edits] if match else []

    def _match(self, base: str, cell: Cell) -> Fit | None:
        link = self._links.get(cell)
        if link and (paradigm := self.paradigm(base, link.upos)) and link.feats in paradigm.edits:
            return Fit(paradigm, (link.feats,))
        for upos, feats in self._ways(cell):
            if (own := self.paradigm(base, upos)) and (slots := fitting(own.slots, feats)):
                return tuple.__new__(Fit, (own, slots))
        return None

    def _find_ways(self, cell: Cell) -> list[Cell]:
        """The word classes and features under which a cell's slot is sought, in turn."""
        ways = []
        for upos, feats in _kindred(cell):
            # A name is the common noun that it is spelt like only if their features agree.
            is_name = (cell.upos, upos) == ("PROPN", "NOUN") and "Definite=" not in feats
            if self.is_rich or upos not in OPEN_CLASSES:
                relaxed = [feats] if is_name else relaxations(feats, upos in ("NOUN", "PROPN"))
                ways += [Cell(upos, own) for own in relaxed]
        return ways

    def distant(self, base: str, cell: Cell) -> Fit | None:
        """A lemma's match in another class: a participle's as an adjective, *tale*'s as one."""
        for upos in _DISTANT.get(cell.upos, ()):
            feats = with_features(cell.feats, "VerbForm=Part") if upos == "VERB" else cell.feats
            if match := self.match(base, Cell(upos, feats)):
                return match
        return None

    def nearest(self, base: str, cell: Cell) -> Fit | None:
        """The slot that does least harm, where a lemma is listed and has none that fits."""
        for upos, feats in _kindred(cell):
            if (own := self.paradigm(base, upos)) and (slots := nearest(own.slots, feats)):
                return Fit(own, slots)
        return None

    def analogies(self, base: str, cell: Cell) -> dict[Edit, float]:
        """The edits that like-ending lemmas take in a cell, each with its votes."""
        votes: dict[Edit, float] = {}
        for upos in {"AUX": ("VERB",), "PROPN": ("PROPN", "NOUN")}.get(cell.upos, (cell.upos,)):
            voters = 0
            for shared, is_part, paradigm in self.like(base, upos):
                slots = fitting(paradigm.slots, cell.feats)
                if slots and ("Variant=Short" in slots[0]) >= ("Variant=Short" in cell.feats):
                    edit = paradigm.edits[slots[0]][0]
                    if is_part:
                        edit = Edit("", "", last := base[-shared:], edit.apply(last))
                    if edit.fits(base) and len(edit.old_end) <= shared:
                        vote = _PER_LETTER**shared * (_AS_LAST_PART if is_part else 1)
                        votes[edit] = votes.get(edit, 0.0) + vote
                        voters += 1
                if voters >= _VOTERS:
                    break
            if votes:
                break
        return votes

    def like(self, base: str, upos: str) -> Iterator[tuple[int, bool, Paradigm]]:
        """Listed lemmas, those that share the longest ending first: its length, and whether that
        is the whole of them."""
        (lemmas, classes), key = self._lemmas(upos), base[::-1]
        low = high = bisect_left(lemmas, key)
        for length in range(len(key), 0, -1):
            ending, start, end = key[:length], low, high
            low = bisect_left(lemmas, ending, hi=low)
            high = bisect_left(lemmas, ending + "\U0010ffff", lo=high)
            new = [*range(low, start)[: _LOOKED_AT * 9], *range(end, high)[: _LOOKED_AT * 9]]
            # An even sample speaks for an ending better than its first few lemmas do.
            step = 1 + len(new) // _VOTERS
            for place in [n for first in range(step) for n in new[first::step]][:_LOOKED_AT]:
                is_part = len(lemmas[place]) == length < len(key)
                is_part &= length >= _LAST_PART or key[length:].startswith("-")
                yield length, is_part, self._shared(classes[place], upos)

    def last_part(self, base: str, cell: Cell) -> Fit | None:
        """The match of the longest listed lemma that a word ends in."""
        parts = (base[cut:] for cut in range(2, len(base) - _LAST_PART))
        return next(filter(None, (self.match(part, cell) for part in parts)), None)

    def is_form(self, word: str, cell: Cell) -> bool:
        """Whether a word is another lemma's form in a cell, as *highest* and *States* are.

        With a rich dictionary, it is enough that its last part is one.
        """
        slot = self._links.get(cell)
        if self.is_rich and not slot:
            upos = _KINDRED[cell.upos] if cell.upos in ("AUX", "PROPN") else cell.upos
            slot = next((Cell(upos, own) for own in fitting(self.slots(upos), cell.feats)), None)
        cuts = [0, *range(2, len(word) - _LAST_PART)] if self.is_rich else [0]
        return any(
            word[cut:] in self.forms(lemma[cut:], cell)
            for lemma in (edit.undo(word) for edit in self._used(slot))
            if lemma and lemma != word
            for cut in cuts
        )

    def compound_form(self, base: str, cell: Cell, words: WordList) -> str | None:
        """The form of a lemma that ends in a listed one: *snowgoose*, *re-run*."""
        for cut in range(1, len(base) - 1) if cell in self._links else ():
            first, last = base[:cut], base[cut:]
            long_enough = cut >= _FIRST_PART and len(last) >= _LAST_PART
            if first[-1] in "- " or (long_enough and words.spelling(first) == first):
                for form in self.forms(last, cell):
                    return first + form
        return None

    def _edits_used(self, slot: Cell | None) -> list[Edit]:
        rows = self._classes.rows
        if slot not in self._slots or not len(rows):
            return []
        used = rows[:, 1][rows[:, 0] == self._slots.index(slot)]
        return [self._edits[number] for number in sorted(set(used.tolist()))]

    def _paradigm(self, base: str, upos: str) -> Paradigm | None:
        (lemmas, classes), key = self._lemmas(upos), base[::-1]
        place = bisect_left(lemmas, key)
        is_held = place < len(lemmas) and lemmas[place] == key
        held = self._shared(classes[place], upos) if is_held else None
        if not (own := self._own.get((base, upos))):
            return held
        edits = {slot: [find_edit(base, form) for form in forms] for slot, forms in own.items()}
        if held and upos in OPEN_CLASSES:
            rest = (s for s in held.slots if not any(self._gives_way(s, mine) for mine in own))
            edits |= {slot: held.edits[slot] for slot in rest}
        return Paradigm(tuple(edits), edits, True)

    def _gives_way(self, held: str, own: str) -> bool:
        """A held slot that says more than one of the folder's would be preferred to it."""
        return held == own or (self.is_rich and bool(own) and feature_set(own) < feature_set(held))

    def _read_lemmas(self, upos: str) -> tuple[tuple[str, ...], list[int]]:
        if not self.covers(upos):
            return (), []
        lemmas = read_strings(self._part, f"listed-{upos}")
        classes = self._part.array(f"listed-{upos}-classes", np.int32).tolist()
        self._part.check(len(classes) == len(lemmas), "listed lemmas")
        return lemmas, classes

    def _read_paradigm(self, number: int, upos: str) -> Paradigm:
        edits: dict[str, list[Edit]] = {}
        for slot, edit in self._classes[str(number)]:
            if self._slots[slot].upos == upos:
                edits.setdefault(self._slots[slot].feats, []).append(self._edits[edit])
        return Paradigm(tuple(edits), edits)


def _kindred(cell: Cell) -> list[Cell]:
    is_compared = cell.upos == "ADV" and ("Degree=Cmp" in cell.feats or "Degree=Sup" in cell.feats)
    other = "ADJ" if is_compared else _KINDRED.get(cell.upos)
    return [cell, Cell(other, cell.feats)] if other else [cell]
