"""The forms that a lemma may take under a tag, before its neighbours are known."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from treesay.modelfile import Part
from treesay.wording.edits import LONGEST_WORD, Edit, find_edit, fold, with_capitals
from treesay.wording.guessing import Guesser, Request, RuleGuesser, Rules, edit_code
from treesay.wording.morphemes import Joiner
from treesay.wording.ranker import code
from treesay.wording.script import Script
from treesay.wording.tables import COUNT, Table, read_strings
from treesay.wording.tags import BARE, Cell, Entry, Tag, Tagset, differ_by_a_gender

# What a sighting counts for under another XPOS, which often means in another treebank.
_ELSEWHERE = 0.3
# How many sightings a guess is worth, where guesses compete with seen forms.
_GUESS, _JOINED_GUESS = 0.8, 2.0
_LEAST_CHANCE, _MOST_GUESSES = 0.01, 5


class Option(NamedTuple):
    """A form that the context may choose, with the lemma's capitals."""

    form: str
    label: int
    prior: float
    origin: str


class Evidence(NamedTuple):
    """What speaks for each folded form of a lemma: sightings, and a guesser's share."""

    sightings: dict[str, float]
    guesses: dict[str, float]
    entries: list[Entry]
    cell: Cell


class Vocabulary:
    """The forms in which each lemma was seen."""

    def __init__(self, part: Part) -> None:
        self.script = Script(part)
        self.tagset = Tagset(part)
        self.edits = [Edit(*line.split("\t")) for line in read_strings(part, "edits", 4)]
        self._forms = Table(part, "forms", [len(self.tagset.tags), len(self.edits), COUNT])

    def knows(self, lemma: str) -> bool:
        return self.script.key(lemma) in self._forms

    def base(self, lemma: str) -> str:
        return fold(self.script.spell(lemma))

    def entries(self, lemma: str) -> list[Entry]:
        base, tags, edits = self.base(lemma), self.tagset.tags, self.edits
        rows = self._forms[self.script.key(lemma)]
        return [Entry(tags[tag], edits[edit].apply(base), n or 1) for tag, edit, n in rows]


class Paradigms:
    """Seen forms, with guesses behind them."""

    def __init__(self, part: Part, vocabulary: Vocabulary, guesser: Guesser | None = None) -> None:
        self._vocabulary = vocabulary
        self._script = vocabulary.script
        rules = Rules(part, vocabulary.tagset, vocabulary.edits)
        self._guesser = guesser or RuleGuesser(part, rules)
        self._joiner = Joiner(part)
        # In an open cell, a lemma that was seen in one form is still likely to have another.
        flags = part.array("open-cells", np.bool_)
        part.check(len(flags) == len(vocabulary.tagset.cells), "open cells")
        self._open = {c for c, flag in zip(vocabulary.tagset.cells, flags, strict=True) if flag}

    def evidence(self, words: Sequence[tuple[str, Tag, list[Entry]]]) -> list[Evidence]:
        """Weigh the forms of each lemma under its tag, given the lemma's entries."""
        found, joined, requests = [], {}, {}
        for n, (lemma, tag, entries) in enumerate(words):
            sightings = _sightings(entries, tag)
            found.append(Evidence(sightings, {}, entries, tag.cell))
            if self._script.is_joined(lemma):
                if sum(sightings.values()) < 10:
                    joined[n] = fold(lemma), tag.xpos
            elif tag != BARE and (not sightings or tag.cell in self._open):
                base = self._vocabulary.base(lemma)
                if len(base) <= LONGEST_WORD:
                    requests[n] = Request(base, tag, entries, lemma[0].isupper())
        for numbers, guesses, worth in (
            (joined, self._joiner.join(list(joined.values())), _JOINED_GUESS),
            (requests, self._guesser.guess(list(requests.values())), _GUESS),
        ):
            for n, chances in zip(numbers, guesses, strict=True):
                best = sorted(chances, key=chances.__getitem__, reverse=True)[:_MOST_GUESSES]
                least = _LEAST_CHANCE * max(chances.values(), default=0)
                found[n].guesses.update({f: worth * chances[f] for f in best if chances[f] > least})
        return found

    def options(self, lemma: str, evidence: Evidence) -> list[Option]:
        """The forms to choose from, likeliest first."""
        spelt = self._script.spell(lemma)
        base = fold(spelt)
        weights = dict(evidence.sightings)
        for form, share in evidence.guesses.items():
            weights[form] = weights.get(form, 0.0) + share
        weights = weights or {base: 1.0}
        seen = {entry.form for entry in evidence.entries}
        total = sum(weights.values())
        # The context has learnt from words with several forms, and would overrule a good guess.
        settled = not (
            evidence.sightings or evidence.cell in self._open or self._script.is_joined(lemma)
        )
        labelled = len(weights) > 1 and not settled
        return [
            Option(
                with_capitals(form, spelt),
                self._label(lemma, base, form, evidence.cell) if labelled else 0,
                math.log(weights[form] / total),
                "seen" if form in seen else "guessed",
            )
            for form in sorted(weights, key=weights.__getitem__, reverse=True)
        ]

    def _label(self, lemma: str, base: str, form: str, cell: Cell) -> int:
        if self._script.is_joined(lemma):
            # Joined morphemes differ in whether they contract, which is a matter of style.
            return code(f"shorter by {len(base) - len(form)}")
        # What the context learns of an edit in one cell must not overrule a guess in another.
        scope = cell.upos if cell.upos == "DET" else "\t".join(cell)
        return (edit_code(find_edit(base, form)) ^ code(scope)) or 1


def _sightings(entries: list[Entry], tag: Tag) -> dict[str, float]:
    sightings: dict[str, float] = {}
    for (upos, xpos, feats), form, uses in entries:
        if feats == tag.feats and upos == tag.upos:
            weight = uses if xpos == tag.xpos or not tag.xpos else _ELSEWHERE * uses
            sightings[form] = sightings.get(form, 0.0) + weight
        elif upos == tag.upos == "DET" and differ_by_a_gender(feats, tag.feats):
            sightings[form] = sightings.get(form, 0.0) + _ELSEWHERE * uses
    return sightings
