"""Learning each lemma's forms, and the rules by which unseen forms are guessed."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from treesay.language import Affix, Language
from treesay.modelfile import Part
from treesay.modelfile.tables import pack_table
from treesay.morphology.dictionary import Dictionary
from treesay.morphology.edits import (
    KEEP,
    Edit,
    core_of,
    find_edit,
    fold,
    is_convention,
    keeps_core,
)
from treesay.morphology.guesser import LONGEST_ENDING, Rules, Wanted
from treesay.morphology.script import Script
from treesay.morphology.tags import (
    OPEN_CLASSES,
    Cell,
    Entry,
    Tag,
    feature_set,
    is_marked,
    without,
)
from treesay.morphology.vocabulary import Vocabulary
from treesay.training.wording.listing import compile_dictionary
from treesay.training.wording.ranker import fit_questions
from treesay.training.wording.resources import Resources
from treesay.training.wording.script import learn_joints, learn_script

# How often each lemma was seen with a tag and a folded form.
Sightings = Mapping[tuple[str, Tag, str], int]
# For each cell and folded lemma, the edits that it takes.
Inflected = dict[Cell, dict[str, dict[Edit, None]]]

# An edit is regular if this share of a cell's lemmas take it. That counts only in a cell with many
# lemmas, most of them regular.
_REGULAR, _MANY_LEMMAS, _MOST = 0.003, 1000, 0.9
# Where nearly all of enough lemmas stay as they are, every new one will.
_ENOUGH_LEMMAS, _NEARLY_ALL = 30, 0.98
# A form that was seen so often is no slip.
_USUAL = 3
# Where a rich dictionary has a word that exists, another form must be seen so often.
_HABITUAL = 10
_LISTED_LESSONS = 12_000


def learn_forms(
    sightings: Sightings, resources: Resources, language: Language, rng: np.random.Generator
) -> dict[str, Any]:
    contents = learn_script({(lemma, form) for lemma, _, form in sightings})
    script = Script(Part.of("wording", contents))
    tags: Counter[Tag] = Counter()
    for (_, tag, _), count in sightings.items():
        tags[tag] += count
    paradigms = _paradigms(sightings, script)
    simple = {lemma: found for lemma, found in paradigms.items() if not script.is_joined(lemma)}
    seen = {fold(script.spell(lemma)): entries for lemma, entries in simple.items()}
    compiled, dictionary = compile_dictionary(resources, language, seen)
    contents |= compiled | {"habits": contents["habits"] + compiled["habits"]}
    listed = list(_usual_forms(resources, dictionary, tags))
    numbers = {tag: number for number, (tag, _) in enumerate(tags.most_common())}
    cells = {cell: n for n, cell in enumerate(dict.fromkeys(tag.cell for tag in numbers))}
    regular = _regular_edits(_inflected(simple, script, listed, dictionary))
    for lemma, entries in () if language.root_lemmas else simple.items():
        entries[:] = _confirmed(
            script.spell(lemma), entries, dictionary, resources.words, language.affixes, regular
        )
    edits = {KEEP: 0}

    def number(edit: Edit) -> int:
        return edits.setdefault(edit, len(edits))

    forms = {
        script.key(lemma): [
            (numbers[tag], number(find_edit(fold(script.spell(lemma)), form)), count)
            for tag, form, count in entries
        ]
        for lemma, entries in paradigms.items()
    }
    rules = {
        f"{cells[cell]} {ending}": [(number(edit), n, total) for edit, n, total in rows]
        for cell, words in _inflected(simple, script, listed, dictionary).items()
        for ending, rows in _rules(words).items()
    }
    usual = {str(cells[cell]): [(number(edit),) for edit in own] for cell, own in regular.items()}
    open_cells = _open_cells(simple.values())
    contents |= {
        "tags": ["\t".join(tag) for tag in numbers],
        "tag-counts": np.array([tags[tag] for tag in numbers], np.int32),
        "open-cells": np.array([cell in open_cells for cell in cells], np.bool_),
        "edits": ["\t".join(edit) for edit in edits],
        **pack_table("forms", forms),
        **pack_table("rules", rules),
        **pack_table("regular", usual),
        **resources.contents(),
    }
    joined = [
        (fold(lemma), entry.tag.xpos, entry.form)
        for lemma, entries in paradigms.items()
        if lemma not in simple
        for entry in entries
    ]
    vocabulary = Vocabulary(part := Part.of("wording", contents), language)
    changed = [entry for entry in listed if entry[0] != entry[2]]
    sample = (changed[n] for n in rng.permutation(len(changed))[:_LISTED_LESSONS])
    lessons = [*simple.items()]
    lessons += [(base, [Entry(Tag(upos, "", f), form, 1)]) for base, (upos, f), form in sample]
    contents["guess-weights"] = _learn_guessing(part, vocabulary, lessons, rng)
    return contents | learn_joints(joined, rng)


def _paradigms(sightings: Sightings, script: Script) -> dict[str, list[Entry]]:
    """Each lemma's entries, commonest first, under its commonest spelling."""
    merged: dict[str, Counter[tuple[Tag, str]]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for (lemma, tag, form), count in sightings.items():
        spellings[key := script.key(lemma)][lemma] += count
        merged[key][tag, form] += count
    return {
        spellings[key].most_common(1)[0][0]: _trusted(
            [Entry(*pair, n) for pair, n in found.most_common()], key
        )
        for key, found in merged.items()
    }


def _usual_forms(
    resources: Resources, dictionary: Dictionary, tags: Iterable[Tag]
) -> Iterator[tuple[str, Cell, str]]:
    """What a small dictionary teaches the guesser: each first form, in its slot's usual cell."""
    cells = [] if dictionary.is_rich else [dictionary.model_of(tag.cell) for tag in tags]
    by_class: dict[str, list[Cell]] = defaultdict(list)
    for cell in dict.fromkeys(cells):
        by_class[cell.upos].append(cell)
    for base, upos in resources.forms:
        for cell in by_class[upos] if upos in OPEN_CLASSES else ():
            yield from ((base, cell, form) for form in dictionary.forms(base, cell)[:1])


def _is_guessed(tag: Tag, dictionary: Dictionary) -> bool:
    """Whether the guesser is ever asked for a tag. A rich dictionary has analogies instead."""
    upos = "NOUN" if tag.upos == "PROPN" else tag.upos
    return not dictionary.is_rich or (upos in OPEN_CLASSES and not dictionary.covers(upos))


def _inflected(
    paradigms: Mapping[str, list[Entry]],
    script: Script,
    listed: Iterable[tuple[str, Cell, str]],
    dictionary: Dictionary,
) -> Inflected:
    inflected: Inflected = defaultdict(lambda: defaultdict(dict))
    for lemma, entries in paradigms.items():
        base = fold(script.spell(lemma))
        for tag, form, _ in entries:
            if not is_marked(tag.feats) and _is_guessed(tag, dictionary):
                inflected[tag.cell][base][find_edit(base, form)] = None
    for base, cell, form in listed:
        inflected[cell][base][find_edit(base, form)] = None
    return inflected


def _regular_edits(inflected: Inflected) -> dict[Cell, list[Edit]]:
    """The edits that many lemmas take, in each cell where those leave few lemmas over."""
    regular = {}
    for cell, words in inflected.items():
        counts = Counter(edit for edits in words.values() for edit in edits)
        common = [edit for edit, n in counts.items() if n >= max(_USUAL + 1, _REGULAR * len(words))]
        if len(words) < _ENOUGH_LEMMAS:
            continue
        if counts[KEEP] >= _NEARLY_ALL * len(words):
            regular[cell] = [KEEP]
        elif (
            len(words) >= _MANY_LEMMAS
            and sum(counts[edit] for edit in common) >= _MOST * counts.total()
        ):
            regular[cell] = common
    return regular


def _confirmed(
    lemma: str,
    entries: list[Entry],
    dictionary: Dictionary,
    words: Container[str],
    affixes: list[Affix],
    regular: Mapping[Cell, list[Edit]],
) -> list[Entry]:
    """A lemma's entries, without the rare ones that the dictionary or its kind speaks against."""
    base, core = fold(lemma), core_of(lemma)
    if is_convention(core, {form: count for _, form, count in entries}):
        return entries
    uses: dict[Cell, Counter[str]] = defaultdict(Counter)
    for tag, form, count in entries:
        uses[dictionary.model_of(tag.cell)][form] += count

    def is_right(cell: Cell, form: str) -> bool:
        model, listed = dictionary.model_of(cell), dictionary.forms(base, cell)
        plain = Cell(cell.upos, without(cell.feats, ("Abbr=", "Style="))) if core else model
        edits, count = regular.get(dictionary.model_of(plain)), uses[model][form]
        if edits is None and cell.upos == "PROPN":
            edits = regular.get(dictionary.model_of(Cell("NOUN", plain.feats)))
        is_regular = edits is None or find_edit(base, form) in edits
        is_usual = count >= _USUAL and count == max(uses[model].values())
        exists = form in words or not words
        if dictionary.is_rich and (match := dictionary.match(base, cell)):
            paradigm = {s: [e.apply(base) for e in own] for s, own in match.paradigm.edits.items()}
            if any(form in paradigm[slot] for slot in match.slots):
                return True
            if any(form in forms for forms in paradigm.values()):
                return False  # It was given another form's features.
            if "Variant=" in cell.feats and "Variant=" not in match.slots[0]:
                return exists
            is_variant = count >= _HABITUAL and not any(uses[model][own] for own in listed)
            is_missed = (
                any(affix.feature in cell.feats for affix in affixes) or cell.upos == "PROPN"
            )
            return exists and (is_variant or is_missed or listed[0] not in words)
        if listed:
            is_new = is_regular if listed == [base] else is_usual and len(form) >= len(base)
            return form in listed or (is_new and exists)
        if core or cell.upos == "PROPN" or (base.isalpha() and "'" in form):
            return is_regular and (keeps_core(form, core) or lemma.isalpha())
        return is_regular or is_usual or edits != [KEEP]

    def is_checked(tag: Tag) -> bool:
        return tag.upos in OPEN_CLASSES or bool(dictionary.forms(base, tag.cell))

    return [
        entry
        for entry in entries
        if (not core and (is_marked(entry.tag.feats) or not is_checked(entry.tag)))
        or is_right(entry.tag.cell, entry.form)
    ]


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
    part: Part,
    vocabulary: Vocabulary,
    paradigms: Iterable[tuple[str, list[Entry]]],
    rng: np.random.Generator,
) -> Any:
    rules = Rules(part, vocabulary.tagset, vocabulary.edits, vocabulary.alphabet)
    lessons = []
    for lemma, entries in paradigms:
        base = vocabulary.base(lemma)
        distinct = {
            (tag.cell, form): tag
            for tag, form, _ in entries
            if not is_marked(tag.feats) and _is_guessed(tag, vocabulary.dictionary)
        }
        for (_, form), tag in distinct.items():
            asked = tag if rng.random() < 0.8 else tag._replace(xpos="")
            request = Wanted(base, asked, entries, lemma[0].isupper())
            lessons.append((rules.question(request, learning=True), form))
    return fit_questions(lessons, rng)
