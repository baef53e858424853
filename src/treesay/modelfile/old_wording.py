"""The wording of older schemas, in the terms of the next."""

import tomllib
from collections import defaultdict
from importlib.resources import files
from typing import Any

import numpy as np

from treesay.modelfile.hashing import STEP, code, paired, scattered
from treesay.modelfile.parts import Contents, Part
from treesay.modelfile.tables import COUNT, RowTable, pack_table, read_strings

_WEIGHTS = 2**22


def format_1() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "format-1.toml").read_text(encoding="utf-8"))


def from_1(part: Part) -> Contents:
    """It had no dictionary, word list or pronunciations, and its templates were in the code."""
    lists = ("listed", "listed-edits", "slots", "words", "names", "pronounced")
    return {
        "templates": format_1()["templates"] | {"contraction": [""]},
        **_agreement(part),
        "listed-classes": np.zeros(0, np.int32),
        "pronounced-vowels": np.zeros(0, np.bool_),
        **dict.fromkeys(lists, ()),
        **pack_table("classes", {}),
        **pack_table("regular", {}),
    }


def _agreement(part: Part) -> Contents:
    """It counted how often each cell met each cue. Naive Bayes makes weights of those counts."""
    tags = [line.split("\t") for line in read_strings(part, "tags", 3)]
    cells = list(dict.fromkeys((upos, feats) for upos, _, feats in tags))
    table = RowTable(part, "cues", [len(cells), COUNT])
    cues = ["", *filter(None, table)]
    counts = np.zeros((len(cues), len(cells)))
    for row, cue in enumerate(cues):
        for cell, count in table[cue]:
            counts[row, cell] = count
    shares = (counts.sum(axis=1, keepdims=True) + 1) / (counts[0].sum() + 1)
    odds = np.log((counts + shares) / (counts[0] + 1))
    # The rest of a cell's prior is the wording's, which is less ready to take a noun for plural.
    is_plural = [upos in ("NOUN", "PROPN", "PRON") and "Number=Plur" in f for upos, f in cells]
    odds[0] = 1.2 * np.log(counts[0] + 0.1) + 1.2 * np.array(is_plural)
    features = np.array([[code(cue or "any")] for cue in cues], np.uint32)
    weights, learnt = np.zeros(_WEIGHTS), {}
    for upos in dict(cells):
        own = [number for number, cell in enumerate(cells) if cell[0] == upos]
        learnt[upos] = {"": [cells[number][1] for number in own]}
        labels = np.array([code(f"{upos} ={feats}") for feats in learnt[upos][""]], np.uint32)
        centred = odds[:, own] - odds[:, own].max(axis=1, keepdims=True)
        np.add.at(weights, scattered(paired(features, labels), _WEIGHTS), centred)
    steps = np.clip(np.round(weights / STEP), -127, 127).astype(np.int8)
    return {"agreement-weights": steps, "agreement-features": learnt}


def from_2(part: Part) -> Contents:
    """Its dictionary had one list for all word classes, and named its slots only if it was rich."""
    is_rich, contracts = (n in part.members for n in ("slot-tags.json", "contraction-weights.npy"))
    flags = {"rich dictionary": is_rich, "contractions": contracts}
    flags["doubt"] = bool(read_strings(part, "regular-keys"))
    links = (line.rpartition("\t") for line in reversed(read_strings(part, "slots", 3)))
    first_cells = {int(slot): cell for cell, _, slot in links}
    slots = [cell for _, cell in sorted(first_cells.items())]
    slots = list(read_strings(part, "slot-tags", 2)) if is_rich else slots
    contents: dict[str, Any] = {
        "habits": [*read_strings(part, "habits"), *filter(flags.get, flags)],
        "slot-tags": slots,
        **({} if contracts else {"contraction-weights": np.zeros(1, np.int8)}),
    }
    if is_rich:  # Features now find a slot, so only a link that goes against them is of use.
        rows = (line.split("\t") for line in read_strings(part, "slots", 3))
        contents["slots"] = ["\t".join(r) for r in rows if _differ(r[1], slots[int(r[2])])]
    table = RowTable(part, "classes", [len(slots), COUNT])
    classes = {int(n): {slots[slot].partition("\t")[0] for slot, _ in table[n]} for n in table}
    lists = defaultdict(list)
    numbers = part.array("listed-classes", np.int32).tolist()
    for lemma, number in zip(read_strings(part, "listed"), numbers, strict=True):
        for upos in classes[number]:
            lists[upos].append((lemma[::-1], number))
    for upos, own in lists.items():
        lemmas, numbers = zip(*sorted(own), strict=True)
        contents[f"listed-{upos}"] = lemmas
        contents[f"listed-{upos}-classes"] = np.array(numbers, np.int32)
    return contents


def _differ(feats: str, slot: str) -> bool:
    theirs = dict(item.partition("=")[::2] for item in slot.partition("\t")[2].split("|"))
    ours = (item.partition("=") for item in feats.split("|"))
    return "UniMorph" in slot or any(theirs.get(name, value) != value for name, _, value in ours)
