"""Learning how a treebank writes its lemmas, and what happens where its morphemes meet."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any
from unicodedata import normalize

import numpy as np
from rapidfuzz.distance import Levenshtein

from treesay.modelfile import Part
from treesay.modelfile.tables import pack_table
from treesay.morphology.edits import fold
from treesay.morphology.morphemes import Changes, Joint, joint_keys, joints
from treesay.morphology.script import SENSE, has_morphemes
from treesay.training.wording.ranker import fit_questions


def learn_script(pairs: Collection[tuple[str, str]]) -> dict[str, Any]:
    """The habits and the transliteration that show in distinct pairs of lemma and form."""
    habits = []
    if sum(has_morphemes(lemma) and "+" not in form for lemma, form in pairs) > 0.05 * len(pairs):
        habits.append("morphemes")
    if sum("_" not in f and bool(SENSE.search(lemma)) for lemma, f in pairs) > 0.2 * len(pairs):
        habits.append("senses")
        pairs = [(SENSE.sub("", lemma), form) for lemma, form in pairs]
    # An acronym is a lemma in capitals too, but it seldom inflects.
    inflected = sum(lemma.isupper() and form != fold(lemma) for lemma, form in pairs)
    if inflected > 0.05 * len(pairs):
        habits.append("upper")
    foreign = [(lemma, form) for lemma, form in pairs if set(lemma.lower()).isdisjoint(form)]
    transliterated = len(foreign) > max(100, 0.5 * len(pairs))
    return {"habits": habits, "letters": _transliteration(foreign) if transliterated else []}


def _transliteration(pairs: list[tuple[str, str]]) -> list[str]:
    """For each letter of the lemmas, the letter that it brings into the form, or none."""
    written = Counter(letter for _, form in pairs for letter in set(form))
    together: dict[str, Counter[str]] = defaultdict(Counter)
    uses: Counter[str] = Counter()
    for lemma, form in pairs:
        for letter in set(lemma):
            uses[letter] += 1
            together[letter].update(set(form))
    letters = []
    for letter, count in sorted(uses.items()):
        gains = []
        for other, both in together[letter].items():
            anyway = (written[other] - both) / (len(pairs) - count + 1)
            gains.append(((both / (count + 1) - anyway) / (1 - anyway), other))
        gain, other = max(gains)
        if count >= 3:
            letters.append(f"{letter}\t{other if gain > 0.45 else ''}")
    return letters


def learn_joints(
    words: Collection[tuple[str, str, str]], rng: np.random.Generator
) -> dict[str, Any]:
    """The changes at joints, from folded lemmas with their XPOS and forms."""
    cases: dict[tuple[Joint, str], tuple[str, Joint]] = {}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for lemma, xpos, form in words:
        letters = normalize("NFD", lemma)
        changes = _changes(letters, normalize("NFD", form))
        for joint in joints(letters, xpos if rng.random() < 0.9 else ""):
            if (change := changes.get(joint.place)) is not None:
                cases.setdefault((joint._replace(place=0), change), (letters, joint))
                for key in joint_keys(joint):
                    counts[key][change] += 1
    numbers: dict[str, int] = {}
    table = {
        key: [
            (numbers.setdefault(change, len(numbers)), count)
            for change, count in found.most_common()
            if count > 1 or found.total() < 50
        ]
        for key, found in counts.items()
    }
    contents = {"changes": list(numbers), **pack_table("joints", table)}
    known = Changes(Part.of("wording", contents))
    lessons = [(known.question(*case), change) for (_, change), case in cases.items()]
    return contents | {"joint-weights": fit_questions(lessons, rng)}


def _changes(letters: str, form: str) -> dict[int, str]:
    """The change at each plus sign. If the word also differs elsewhere, it has a typo: none."""
    if letters.replace("+", "") == form:
        return {place: Changes.NONE for place, letter in enumerate(letters) if letter == "+"}
    spans: list[list[int]] = []
    for kind, start, end, form_start, form_end in Levenshtein.opcodes(letters, form).as_list():
        if kind == "equal":
            continue
        if spans and _belong_together(letters, spans[-1], start, end):
            spans[-1][1], spans[-1][3] = end, form_end
        else:
            spans.append([start, end, form_start, form_end])
    changes = {}
    for start, end, form_start, form_end in spans:
        left, plus, right = letters[start:end].partition("+")
        if not plus or form_end - form_start > 6:
            return {}
        changes[start + len(left)] = f"{left}\t{right}\t{form[form_start:form_end]}"
    return changes


def _belong_together(letters: str, span: list[int], start: int, end: int) -> bool:
    both_at_joints = "+" in letters[span[0] : span[1]] and "+" in letters[start:end]
    return start - span[1] <= (0 if both_at_joints else 2)
