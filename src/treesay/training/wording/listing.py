"""Fitting a dictionary to a treebank: which of its slots gives the forms of which cell.

Their tags never quite agree, so the forms of the lemmas that they share have the last word.
"""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from treesay.errors import TreeWarning
from treesay.modelfile.tables import pack_table
from treesay.morphology.dictionary import RICH, classes_served
from treesay.morphology.edits import Edit, find_edit
from treesay.morphology.tags import (
    EXPRESSIVE,
    OPEN_CLASSES,
    Cell,
    Entry,
    Tag,
    feature_set,
    is_marked,
    values_of,
)
from treesay.training.wording.resources import Resources

# A slot serves a cell if it gives this share of its forms. The tags count as so many lemmas.
_AGREEMENT, _TAGS_WORTH = 0.75, 2
# The likeness of a cell that has all of a slot's features. In a rich dictionary, it needs less.
_NAMED, _OWN_AGREEMENT = 0.9, 0.5
# An auxiliary has more forms than a dictionary with few slots, and the treebank has them all.
_AUXILIARY_USES, _CONJUGATED = 100, 16
_NO_SLOT = Cell("", "")


class Listing:
    def __init__(self, resources: Resources, paradigms: Mapping[str, list[Entry]]) -> None:
        self._words = resources.words
        self._forms = {
            base: own
            for base, slots in resources.forms.items()
            if (own := {slot: forms for slot, forms in slots.items() if slot.upos in OPEN_CLASSES})
            and (len(own) >= _CONJUGATED or not _is_auxiliary(paradigms.get(base, [])))
        }
        slots = sorted({slot for own in self._forms.values() for slot in own})
        self.is_rich = len(slots) >= RICH
        self._slots = _links(self._forms, slots, paradigms)
        # The cells that the treebank never shows, though the language has them.
        self.unseen = _unseen(slots, self._slots, paradigms) if self.is_rich else {}
        self._slots |= self.unseen
        self._models = {(cell.upos, slot): cell for cell, slot in reversed(self._slots.items())}
        for slot, (file, line) in resources.slots.items():
            if slot.upos in OPEN_CLASSES and slot not in self._slots.values():
                cause = f"no word of the treebanks is inflected like {' '.join(slot).strip()}"
                fix = "its lines have no effect, so leave them out or add trees that have it"
                warning = TreeWarning(cause, fix, kind="unused tag", file=file, line=line)
                warnings.warn(warning, stacklevel=1)

    def exists(self, form: str) -> bool:
        return form in self._words or not self._words

    def model_of(self, cell: Cell) -> Cell:
        return self._models[cell.upos, self._slots[cell]] if cell in self._slots else cell

    def forms(self, base: str, cell: Cell) -> list[str]:
        return self._forms.get(base, {}).get(self._slots.get(cell, _NO_SLOT), [])

    def has(self, base: str, form: str) -> bool:
        """Whether a lemma has a form in any slot."""
        return any(form in forms for forms in self._forms.get(base, {}).values())

    def usual_forms(self) -> Iterator[tuple[str, Cell, str]]:
        """Each listed lemma's first form in each slot, with the commonest cell of that slot."""
        for base, slots in self._forms.items():
            for slot, forms in slots.items():
                if cell := self._models.get((slot.upos, slot)):
                    yield base, cell, forms[0]

    def sample(self, size: int, rng: np.random.Generator) -> list[tuple[str, list[Entry]]]:
        """Some inflected forms, each as all that is known of its lemma."""
        forms = [entry for entry in self.usual_forms() if entry[0] != entry[2]]
        chosen = (forms[n] for n in rng.permutation(len(forms))[:size])
        return [
            (base, [Entry(Tag(upos, "", feats), form, 1)]) for base, (upos, feats), form in chosen
        ]

    def contents(self) -> dict[str, Any]:
        """The members that `Dictionary` reads."""
        slots = {slot: n for n, slot in enumerate(dict.fromkeys(self._slots.values()))}
        edits: dict[Edit, int] = {}
        classes: dict[tuple[tuple[int, int], ...], int] = {}
        listed = {}
        for base in sorted(self._forms):
            rows = tuple(
                (slots[slot], edits.setdefault(find_edit(base, form), len(edits)))
                for slot, forms in sorted(self._forms[base].items())
                for form in forms
                if slot in slots
            )
            if rows:
                listed[base] = classes.setdefault(rows, len(classes))
        used: dict[str, list[tuple[int]]] = defaultdict(list)
        for slot, edit in sorted({row for rows in classes for row in rows}):
            used[str(slot)].append((edit,))
        named = {"slot-tags": ["\t".join(slot) for slot in slots]} if self.is_rich else {}
        return named | {
            "listed": list(listed),
            "listed-classes": np.array(list(listed.values()), np.int32),
            "listed-edits": ["\t".join(edit) for edit in edits],
            "slots": ["\t".join((*cell, str(slots[slot]))) for cell, slot in self._slots.items()],
            **pack_table("classes", {str(number): rows for rows, number in classes.items()}),
            **pack_table("slot-edits", used),
        }


def _is_auxiliary(entries: list[Entry]) -> bool:
    return sum(entry.uses for entry in entries if entry.tag.upos == "AUX") >= _AUXILIARY_USES


def _unseen(
    slots: list[Cell], links: Mapping[Cell, Cell], paradigms: Mapping[str, list[Entry]]
) -> dict[Cell, Cell]:
    """A cell for each slot that serves none with all of its features."""
    classes = {entry.tag.upos for entries in paradigms.values() for entry in entries} - {"PROPN"}
    served = {
        (cell.upos, slot)
        for cell, slot in links.items()
        if feature_set(slot.feats) <= feature_set(cell.feats)
    }
    return {
        Cell(upos, slot.feats): slot
        for slot in slots
        for upos in classes_served(slot.upos)
        if upos in classes and (upos, slot) not in served and "UniMorph" not in slot.feats
    }


def _links(
    listed: Mapping[str, Mapping[Cell, list[str]]],
    slots: list[Cell],
    paradigms: Mapping[str, list[Entry]],
) -> dict[Cell, Cell]:
    """Each cell's slot, the commonest cell first."""
    uses: Counter[Cell] = Counter()
    shared: Counter[tuple[Cell, Cell]] = Counter()
    agreed: Counter[tuple[Cell, Cell]] = Counter()
    for base, entries in paradigms.items():
        for tag, _, count in entries:
            uses[tag.cell] += count
        for cell, form in {entry.tag.cell: entry.form for entry in reversed(entries)}.items():
            for slot, forms in listed.get(base, {}).items():
                shared[cell, slot] += 1
                agreed[cell, slot] += form in forms
    is_rich = len(slots) >= RICH

    def fit(cell: Cell, slot: Cell) -> tuple[float, int]:
        likeness, size = _likeness(cell, slot), len(feature_set(slot.feats))
        share = (agreed[cell, slot] + _TAGS_WORTH * likeness) / (shared[cell, slot] + _TAGS_WORTH)
        if is_rich and likeness == _NAMED and size:
            # Many slots look alike on a few lemmas, and a rare cell is often tagged by mistake.
            is_own = share >= _OWN_AGREEMENT or slot.feats == cell.feats
            return (1.0 if is_own else share), size
        return share * (likeness > 0 or not is_rich), size

    links = {}
    for cell, _ in uses.most_common():
        classes = ["PROPN", "NOUN"] if cell.upos == "PROPN" else [cell.upos]
        classes += ["VERB"] * (is_rich and cell.upos == "AUX")
        fits = {slot: fit(cell, slot) for slot in slots if slot.upos in classes}
        best = max(fits, key=fits.__getitem__, default=None)
        if best and fits[best][0] >= _AGREEMENT and not is_marked(cell.feats):
            links[cell] = best
    return links


def _likeness(cell: Cell, slot: Cell) -> float:
    """How likely a slot is to serve a cell, going by their features alone."""
    ours, theirs = values_of(cell.feats), values_of(slot.feats)
    if any(ours.get(name, value) != value for name, value in theirs.items()):
        return 0.0
    is_too_bare = not theirs and feature_set(cell.feats) & EXPRESSIVE
    return _NAMED if theirs.keys() <= ours.keys() and not is_too_bare else 0.3
