"""Reading listed forms: a dictionary's file, and the forms of a language's folder."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from treesay.errors import TreesayError, shorten
from treesay.files import Source, source_name
from treesay.morphology.edits import fold
from treesay.morphology.lexicon import read_rows
from treesay.morphology.tags import Cell, joined_features
from treesay.morphology.unimorph import tags_of

# By folded lemma and word class, and then by slot, the folded forms, the usual one first.
Listed = dict[tuple[str, str], dict[str, list[str]]]


def read_dictionary(file: Source) -> Iterator[tuple[str, str, Cell, int]]:
    """Each line's lemma, form, slot and number."""
    slots: dict[frozenset[str], Cell] = {}
    for lemma, form, tags, line in read_rows(file, tags_of):
        if tags not in slots:
            classes = [tag for tag in tags if "=" not in tag]
            if len(classes) != 1:
                cause = f"the tags of {shorten(form)} do not name one part of speech"
                fix = "write them as UniMorph does, N;PL, or as UD does, NOUN|Number=Plur"
                raise TreesayError(cause, fix, file=source_name(file), line=line)
            slots[tags] = Cell(classes[0], joined_features(tags - {classes[0]}))
        yield lemma, form, slots[tags], line


@cache
def folder_forms(folder: Path | None) -> Listed:
    """Those of `paradigms.toml` and `forms.tsv`, which win over all that a model holds."""
    listed: Listed = defaultdict(dict)
    for file in folder.glob("paradigms.toml") if folder else ():
        for grid in tomllib.loads(file.read_text(encoding="utf-8"))["paradigms"]:
            axes = product(*(axis.split() for axis in grid["cells"]))
            slots = [joined_features({*"|".join(cell).split("|")} - {"_"}) for cell in axes]
            for lemmas, endings in grid["words"].items():
                for lemma in lemmas.split():
                    forms = _filled(lemma, slots, endings.split())
                    for upos in grid["upos"].split():
                        listed[lemma.replace("|", ""), upos] |= forms
    for file in folder.glob("forms.tsv") if folder else ():
        for lemma, form, (upos, slot), _ in read_dictionary(file):
            listed[fold(lemma), upos].setdefault(slot, []).append(fold(form))
    return dict(listed)


def _filled(lemma: str, slots: list[str], endings: list[str]) -> dict[str, list[str]]:
    """Bars set off the part of a lemma that the endings replace: `dies|er`, `ten||to`."""
    stem, _, *rest = lemma.split("|") if "|" in lemma else ("", lemma)
    return {
        slot: [stem + ending.strip("_") + "".join(rest) for ending in variants.split("/")]
        for slot, variants in zip(slots, endings, strict=True)
        if variants != "-"
    }
