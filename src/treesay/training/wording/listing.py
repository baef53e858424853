"""Compiling dictionaries into paradigms, and fitting their slots to a treebank's cells.

Their tags never quite agree, so the forms of the lemmas that they share have the last word.
"""

import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np

from treesay.errors import TreeWarning
from treesay.language import Language
from treesay.modelfile import Part
from treesay.modelfile.tables import pack_table
from treesay.morphology.dictionary import Dictionary
from treesay.morphology.edits import Edit, find_edit
from treesay.morphology.listed import Listed, folder_forms
from treesay.morphology.slots import agree
from treesay.morphology.tags import (
    EXPRESSIVE,
    OPEN_CLASSES,
    Cell,
    Entry,
    feature_set,
    is_marked,
    values_of,
)
from treesay.training.wording.resources import Resources

# A slot serves a cell if it gives this share of its forms. The tags count as so many lemmas.
_AGREEMENT, _TAGS_WORTH = 0.75, 2
# In a rich dictionary, so many lemmas must show that a cell's features find the wrong slot.
_WITNESSES = 8
# An auxiliary has more forms than a dictionary with few slots, and the treebank has them all.
_AUXILIARY_USES, _CONJUGATED = 100, 16


def compile_dictionary(
    resources: Resources, language: Language, seen: Mapping[str, list[Entry]]
) -> tuple[dict[str, Any], Dictionary]:
    """The members that `Dictionary` reads, and that. `seen` has each folded lemma's entries."""
    held = {
        (base, upos): slots
        for (base, upos), slots in resources.forms.items()
        if len(slots) >= _CONJUGATED or upos != "VERB" or not _is_auxiliary(seen.get(base, []))
    }
    own = folder_forms(language.folder)
    is_rich = resources.is_rich(language)
    slots = sorted(
        {Cell(upos, slot) for (_, upos), own in (held | own).items() for slot in own}
        | resources.slots.keys()
    )
    numbers = {slot: number for number, slot in enumerate(slots)}
    contents = _paradigms(resources.forms if is_rich else held, numbers) | {
        "habits": ["rich dictionary"] * is_rich,
        "slot-tags": ["\t".join(slot) for slot in slots],
        "slots": [],
    }
    links = _links(Dictionary(Part.of("wording", contents), own), seen)
    contents["slots"] = ["\t".join((*cell, str(numbers[slot]))) for cell, slot in links.items()]
    for slot, (file, line) in resources.slots.items():
        is_found = slot.upos not in OPEN_CLASSES or (is_rich and "UniMorph" not in slot.feats)
        if not (is_found or resources.is_reported or slot in links.values()):
            cause = f"no word of the treebanks is inflected like {' '.join(slot).strip()}"
            fix = "its lines have no effect, so leave them out or add trees that have it"
            warning = TreeWarning(cause, fix, kind="unused tag", file=file, line=line)
            warnings.warn(warning, stacklevel=1)
    return contents, Dictionary(Part.of("wording", contents), own)


def _is_auxiliary(entries: list[Entry]) -> bool:
    return sum(entry.uses for entry in entries if entry.tag.upos == "AUX") >= _AUXILIARY_USES


def _paradigms(listed: Listed, slots: Mapping[Cell, int]) -> dict[str, Any]:
    """Lemmas that inflect alike share a class, so a regular one costs little but its letters."""
    edits: dict[Edit, int] = {}
    classes: dict[tuple[tuple[int, int], ...], int] = {}
    lemmas: dict[str, dict[str, int]] = defaultdict(dict)
    for base, upos in sorted(listed, key=lambda key: (key[1], key[0][::-1])):
        rows = tuple(
            (slots[Cell(upos, slot)], edits.setdefault(find_edit(base, form), len(edits)))
            for slot, forms in listed[base, upos].items()
            for form in forms
        )
        lemmas[upos][base[::-1]] = classes.setdefault(rows, len(classes))
    contents = pack_table("classes", {str(number): rows for rows, number in classes.items()})
    for upos, own in lemmas.items():
        contents[f"listed-{upos}"] = list(own)
        contents[f"listed-{upos}-classes"] = np.array(list(own.values()), np.int32)
    return contents | {"listed-edits": ["\t".join(edit) for edit in edits]}


def _links(dictionary: Dictionary, seen: Mapping[str, list[Entry]]) -> dict[Cell, Cell]:
    """The slots of the cells whose features would not find them, the commonest cell first."""
    uses: Counter[Cell] = Counter()
    missed: Counter[Cell] = Counter()
    shared: Counter[tuple[Cell, Cell]] = Counter()
    agreed: Counter[tuple[Cell, Cell]] = Counter()
    for base, entries in seen.items():
        for tag, _, count in entries:
            uses[tag.cell] += count
        for cell, form in {entry.tag.cell: entry.form for entry in reversed(entries)}.items():
            if dictionary.is_rich and dictionary.lists(base, cell.upos):
                match = dictionary.match(base, cell)
                edits = (
                    [e for slot in match.slots for e in match.paradigm.edits[slot]] if match else []
                )
                missed[cell] += -1 if any(edit.apply(base) == form for edit in edits) else 1
            for upos in _classes(cell):
                paradigm = dictionary.paradigm(base, upos)
                for slot, edits in paradigm.edits.items() if paradigm else ():
                    shared[cell, Cell(upos, slot)] += 1
                    agreed[cell, Cell(upos, slot)] += any(e.apply(base) == form for e in edits)

    def fit(cell: Cell, slot: Cell) -> tuple[float, int]:
        likeness = _TAGS_WORTH * _likeness(cell, slot)
        share = (agreed[cell, slot] + likeness) / (shared[cell, slot] + _TAGS_WORTH)
        return share, len(feature_set(slot.feats))

    links = {}
    for cell, _ in uses.most_common():
        if not is_marked(cell.feats) and (not dictionary.is_rich or missed[cell] >= _WITNESSES):
            slots = (Cell(upos, slot) for upos in _classes(cell) for slot in dictionary.slots(upos))
            best = max(slots, key=lambda slot: fit(cell, slot), default=None)
            if best and fit(cell, best)[0] >= _AGREEMENT:
                links[cell] = best
    return links


def _classes(cell: Cell) -> list[str]:
    return [cell.upos, *["NOUN"] * (cell.upos == "PROPN")] if cell.upos in OPEN_CLASSES else []


def _likeness(cell: Cell, slot: Cell) -> float:
    """How likely a slot is to serve a cell, going by their features alone."""
    if not agree(cell.feats, slot.feats):
        return 0.0
    is_too_bare = not slot.feats and feature_set(cell.feats) & EXPRESSIVE
    is_named = values_of(slot.feats).keys() <= values_of(cell.feats).keys()
    return 0.9 if is_named and not is_too_bare else 0.3
