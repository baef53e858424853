"""Telling UD from the shared task's layout, and deep trees from shallow ones."""

import re
from collections.abc import Sequence

from treesay.formats.blocks import DEPREL, DEPS, FEATS, FORM, HEAD, ID, LEMMA, MISC, UPOS, Block
from treesay.trees.tree import Layout, Track

_HINT = re.compile(r"(?:^|\|)\s*lin\s*=")
_STOPS = frozenset(".?!。？！।")
_ARGUMENT = re.compile(r"A[1-6M](INV)?")
# Left out are the names that both tracks use but for their letter case: root, list, aux, dep...
_SHALLOW = {"nsubj", "obj", "obl", "det", "case", "mark", "punct", "amod", "nmod", "advmod"}
_SHALLOW |= {"compound", "flat", "conj", "cc", "cop", "nummod", "appos", "xcomp", "ccomp"}


def layout_shown(block: Block) -> Layout | None:
    """The layout that one sentence proves, if it does."""
    if block.named_columns:
        return "ud"
    features = "|".join([row[FEATS] for row in block.rows]).lower()
    if "original_id" in features:
        return "sr"
    if not {row[LEMMA] for row in block.rows} <= {"_", ""}:
        return "ud"
    if _HINT.search(features) or track_shown(block) == "deep":
        return "sr"
    if any(not row[ID].isdigit() or (row[DEPS] + row[MISC]).strip("_") for row in block.rows):
        return "ud"
    text = block.text()
    if text and "".join(text.split()) == "".join("".join(r[FORM] for r in block.rows).split()):
        return "ud"
    return None


def likely_layout(blocks: Sequence[Block]) -> Layout | None:
    """The layout of sentences with words in column 2 alone: task lemmas, or unlemmatised UD."""
    long_enough = [block for block in blocks if len(block.rows) >= 3]
    tangled = sum(_has_crossing_arcs(block) or _stops_early(block) for block in long_enough)
    # No language does either as often as shuffling does.
    shuffled = tangled > 0 and 2 * tangled >= len(long_enough)
    openers = [block.rows[0] for block in blocks if block.rows]
    common = [row[FORM] for row in openers if row[UPOS].upper() not in ("PROPN", "PUNCT", "X")]
    # Sentences open with a capital; lemmas do not.
    capitals = sum(form[:1].isupper() and form[1:].islower() for form in common)
    written = capitals > 0 and 2 * capitals >= len(common)
    if shuffled == written:
        return None
    return "sr" if shuffled else "ud"


def _stops_early(block: Block) -> bool:
    """Whether words follow the sentence's only full stop."""
    stops = [number for number, row in enumerate(block.rows) if row[FORM] in _STOPS]
    after = block.rows[stops[0] :] if len(stops) == 1 else []
    return any(row[FORM].isalpha() for row in after)


def _has_crossing_arcs(block: Block) -> bool:
    pairs = [(row[ID], row[HEAD]) for row in block.rows]
    numbers = [
        (int(a), int(b)) for a, b in pairs if a.isdecimal() and b.isdecimal() and len(a + b) < 18
    ]
    open_until: list[int] = []
    for start, end in sorted((min(arc), -max(arc)) for arc in numbers):
        while open_until and open_until[-1] <= start:
            open_until.pop()
        if open_until and -end > open_until[-1]:
            return True
        open_until.append(-end)
    return False


def track_shown(block: Block) -> Track | None:
    """The track that one sentence's relations prove, if they do."""
    relations = {row[DEPREL] for row in block.rows}
    if not _SHALLOW.isdisjoint(relations):
        return "shallow"
    if any(name == "NAME" or _ARGUMENT.fullmatch(name.upper()) for name in relations):
        return "deep"
    if not _SHALLOW.isdisjoint(name.lower() for name in relations):
        return "shallow"
    features = "|".join(row[FEATS] for row in block.rows)
    is_deep = "Stated=" in features or ("ClauseType=" in features and "ROOT" in relations)
    return "deep" if is_deep else None
