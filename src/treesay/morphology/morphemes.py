"""Lemmas that are morphemes joined by `+`: what happens to the letters at each joint."""

import math
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from treesay.language import Rewrites, rewritten
from treesay.modelfile import Part
from treesay.modelfile.hashing import code
from treesay.modelfile.tables import COUNT, RowTable, read_strings
from treesay.morphology.ranker import Question, Ranker

_BEAM = 4


class Joint(NamedTuple):
    """A plus sign in a decomposed lemma, with the morphemes around it and their tags."""

    place: int
    before: str
    left: str
    right: str
    after: str
    tags: str


def joints(letters: str, xpos: str) -> list[Joint]:
    morphemes = ["", *letters.split("+"), ""]
    tags = xpos.split("+")
    found, place = [], -1
    for n in range(1, len(morphemes) - 2):
        place += len(morphemes[n]) + 1
        pair = " ".join(tags[n - 1 : n + 1]) if len(tags) == len(morphemes) - 2 else ""
        before, left, right, after = morphemes[n - 1 : n + 3]
        found.append(Joint(place, before[-1:], left[-7:], right, after, pair))
    return found


def joint_keys(joint: Joint) -> tuple[str, str]:
    """The keys under which a joint's changes are listed: the exact one, then a looser one."""
    return f"{joint.left[-1]}+{joint.right[0]}", f"+{joint.right[0]}"


class Changes:
    """The changes seen at joints. Each is the letters lost on the left, those lost on the right,
    and those put in their place, joined by tabs."""

    NONE = "\t\t"

    def __init__(self, part: Part) -> None:
        self._changes = read_strings(part, "changes", 3)
        self._table = RowTable(part, "joints", [len(self._changes), COUNT])

    def question(self, letters: str, joint: Joint) -> Question:
        exact, loose = joint_keys(joint)
        counts = {}
        for number, count in self._table[exact] or self._table[loose]:
            left, right, _ = self._changes[number].split("\t")
            if letters.endswith(left, 0, joint.place) and letters.startswith(
                right, joint.place + 1
            ):
                counts[self._changes[number]] = count
        if len(counts) < 2:
            return Question(list(counts) or [self.NONE], [], [], [], [])
        return Question(
            list(counts),
            _features(joint),
            [code(change) for change in counts],
            [0.3 * math.log(count + 1) for count in counts.values()],
            [[] for _ in counts],
        )


def _features(joint: Joint) -> list[int]:
    _, before, left, right, after, tags = joint
    texts = [
        "any",
        f"tags {tags}",
        f"left {left}",
        f"left {left} tags {tags}",
        f"right {right}",
        f"right {right} tags {tags}",
        f"both {left} {right}",
        f"before {before} {left}",
        f"before {before} {left} {right}",
        f"after {right} {after}",
        f"after {left[-1]} {right} {after}",
        f"after {left[-1]} {right} {after[:1]}",
        f"all {left} {right} {after}",
        f"letter {left[-1]} {right}",
        f"letter {left[-1]} {right} {tags}",
        *[f"end{n} {left[-n:]} {right[:2]}" for n in (1, 2, 3, 5)],
        *[f"end{n} {left[-n:]}" for n in (2, 3)],
    ]
    return [code(text) for text in texts]


class MorphemeJoiner:
    """Spells a series of morphemes as one word."""

    def __init__(self, part: Part, sandhi: Rewrites) -> None:
        self._changes, self._sandhi = Changes(part), sandhi
        self._ranker = Ranker(part, "joint-weights")

    def join(self, lemmas: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
        """For each folded lemma and its XPOS, the likeliest spellings with their probabilities."""
        words = [rewritten(normalize("NFD", lemma), self._sandhi) for lemma, _ in lemmas]
        sites = [joints(word, xpos) for word, (_, xpos) in zip(words, lemmas, strict=True)]
        pairs = list(zip(words, sites, strict=True))
        questions = [self._changes.question(word, j) for word, found in pairs for j in found]
        answers = iter(self._ranker.answer(questions))
        return [_spell(word, [(j.place, next(answers)) for j in found]) for word, found in pairs]


def _spell(letters: str, sites: list[tuple[int, dict[str, float]]]) -> dict[str, float]:
    # A hypothesis is its probability, its text, and how many of the letters that text covers.
    beam = [(1.0, "", 0)]
    for place, changes in sites:
        grown = []
        for chance, text, done in beam:
            if done > place:  # The change before took in this joint too.
                grown.append((chance, text, done))
                continue
            grown.append((chance * 1e-4, text + letters[done:place], place + 1))
            for change, share in changes.items():
                left, right, new = change.split("\t")
                if (kept := place - len(left)) >= done:
                    end = place + 1 + len(right)
                    grown.append((chance * share, text + letters[done:kept] + new, end))
        beam = sorted(grown, reverse=True)[:_BEAM]
    forms: dict[str, float] = {}
    total = sum(chance for chance, _, _ in beam) or 1.0
    for chance, text, done in beam:
        form = normalize("NFC", text + letters[done:] or letters)
        forms[form] = forms.get(form, 0.0) + chance / total
    return forms
