"""Learning each lemma's forms, and the rules by which unseen forms are guessed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from treesay.modelfile import Part
from treesay.training.wording.ranker import fit_questions
from treesay.training.wording.script import learn_joints, learn_script
from treesay.wording.edits import KEEP, Edit, find_edit, fold
from treesay.wording.guessing import LONGEST_ENDING, Request, Rules
from treesay.wording.paradigms import Vocabulary
from treesay.wording.script import Script
from treesay.wording.tables import pack_table
from treesay.wording.tags import Cell, Entry, Tag, feature_set, is_marked

# How often each lemma was seen with a tag and a folded form.
Sightings = Mapping[tuple[str, Tag, str], int]


def learn_forms(sightings: Sightings, rng: np.random.Generator) -> dict[str, Any]:
    contents = learn_script({(lemma, form) for lemma, _, form in sightings})
    script = Script(Part.of("wording", contents))
    tags: Counter[Tag] = Counter()
    merged: dict[str, Counter[tuple[Tag, str]]] = defaultdict(Counter)
    lemmas: dict[str, str] = {}
    for (lemma, tag, form), count in sightings.items():
        tags[tag] += count
        lemmas.setdefault(key := script.key(lemma), lemma)
        merged[key][tag, form] += count
    paradigms = {
        lemmas[key]: _trusted([Entry(*pair, n) for pair, n in found.most_common()], key)
        for key, found in merged.items()
    }
    numbers = {tag: number for number, (tag, _) in enumerate(tags.most_common())}
    cells = {cell: n for n, cell in enumerate(dict.fromkeys(tag.cell for tag in numbers))}
    edits = {KEEP: 0}
    forms: dict[str, list[tuple[int, int, int]]] = {}
    inflected: dict[Cell, dict[str, dict[Edit, None]]] = defaultdict(lambda: defaultdict(dict))
    for lemma, entries in paradigms.items():
        base, rows = fold(script.spell(lemma)), forms.setdefault(script.key(lemma), [])
        for tag, form, count in entries:
            edit = find_edit(base, form)
            rows.append((numbers[tag], edits.setdefault(edit, len(edits)), count))
            if not script.is_joined(lemma) and not is_marked(tag.feats):
                inflected[tag.cell][base][edit] = None
    rules = {
        f"{cells[cell]} {ending}": [(edits[edit], n, total) for edit, n, total in rows]
        for cell, words in inflected.items()
        for ending, rows in _rules(words).items()
    }
    simple = {lemma: found for lemma, found in paradigms.items() if not script.is_joined(lemma)}
    open_cells = _open_cells(simple.values())
    contents |= {
        "tags": ["\t".join(tag) for tag in numbers],
        "tag-counts": np.array([tags[tag] for tag in numbers], np.int32),
        "open-cells": np.array([cell in open_cells for cell in cells], np.bool_),
        "edits": ["\t".join(edit) for edit in edits],
        **pack_table("forms", forms),
        **pack_table("rules", rules),
    }
    joined = [
        (fold(lemma), entry.tag.xpos, entry.form)
        for lemma, entries in paradigms.items()
        if lemma not in simple
        for entry in entries
    ]
    contents["guess-weights"] = _learn_guessing(Part.of("wording", contents), simple, rng)
    return contents | learn_joints(joined, rng)


def _trusted(entries: list[Entry], lemma: str) -> list[Entry]:
    """A lemma's entries, without the slips of writers and annotators."""
    if len(entries) == 1:
        return entries
    in_tag: Counter[Tag] = Counter()
    in_cell: dict[Cell, Counter[str]] = defaultdict(Counter)
    for tag, form, count in entries:
        in_tag[tag] += count
        in_cell[tag.cell][form] += count

    def is_slip(tag: Tag, form: str, count: int) -> bool:
        forms = in_cell[tag.cell]
        if forms[form] == max(forms.values()):
            return False
        if tag.upos == "PUNCT" and forms[lemma] == max(forms.values()):
            return True  # Choosing a style for each mark on its own would mismatch the pairs.
        if count < 0.004 * in_tag[tag] or (forms[form] == 1 and forms.total() >= 20):
            return True
        # A stated feature must decide, so a form that belongs to another cell is not offered.
        return forms[form] < 0.1 * forms.total() and any(
            others[form] >= 3 * forms[form] and _contradict(cell, tag.cell)
            for cell, others in in_cell.items()
        )

    return [entry for entry in entries if not is_slip(*entry)]


def _contradict(one: Cell, other: Cell) -> bool:
    names = [item.partition("=")[0] for item in feature_set(one.feats) ^ feature_set(other.feats)]
    return len(set(names)) < len(names)


def _rules(words: Mapping[str, Iterable[Edit]]) -> dict[str, list[tuple[Edit, int, int]]]:
    """One cell's edits, listed under the ending that each needs, or else under the last letter."""
    counts: dict[str, Counter[Edit]] = defaultdict(Counter)
    for base, edits in words.items():
        for edit in edits:
            if edit.fits(base) and len(edit.old_end) <= LONGEST_ENDING:
                counts[edit.old_end or base[-1]][edit] += 1
                if not edit.old_end:
                    counts[""][edit] += 1
    totals = Counter(
        ending
        for base in words
        for length in range(min(len(base), LONGEST_ENDING) + 1)
        if (ending := base[len(base) - length :]) in counts
    )
    rules = {"": [(KEEP, 0, len(words))]}  # This one records the cell's size.
    for ending, found in counts.items():
        least = (0.012 if ending else 0.03) * totals[ending]
        if rows := [(edit, n, totals[ending]) for edit, n in found.most_common(12) if n >= least]:
            rules[ending] = rows
    return rules


def _open_cells(paradigms: Iterable[list[Entry]]) -> set[Cell]:
    """The cells in which a rare lemma often takes a form that it was not otherwise seen in."""
    new: Counter[Cell] = Counter()
    uses: Counter[Cell] = Counter()
    for entries in paradigms:
        in_cell: dict[Cell, Counter[str]] = defaultdict(Counter)
        for tag, form, count in entries:
            in_cell[tag.cell][form] += count
        for cell, forms in in_cell.items():
            if 2 <= forms.total() <= 6:
                uses[cell] += forms.total()
                new[cell] += sum(count == 1 for count in forms.values())
    return {cell for cell in new if new[cell] >= max(10, 0.05 * uses[cell])}


def _learn_guessing(
    part: Part, paradigms: Mapping[str, list[Entry]], rng: np.random.Generator
) -> Any:
    vocabulary = Vocabulary(part)
    rules = Rules(part, vocabulary.tagset, vocabulary.edits)
    lessons = []
    for lemma, entries in paradigms.items():
        base = vocabulary.base(lemma)
        distinct = {(tag.cell, form): tag for tag, form, _ in entries if not is_marked(tag.feats)}
        for (_, form), tag in distinct.items():
            asked = tag if rng.random() < 0.8 else tag._replace(xpos="")
            request = Request(base, asked, entries, lemma[0].isupper())
            lessons.append((rules.question(request, learning=True), form))
    return fit_questions(lessons, rng)
