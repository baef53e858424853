"""Holding a sentence to what is settled about it, and letting go where an edit demands."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.language import Language
from treesay.morphology.edits import fold, shared_start
from treesay.morphology.lemmas import Morphology
from treesay.morphology.paradigms import Form
from treesay.stages.settled import START, Settled
from treesay.stages.style import ContractionChoice
from treesay.stages.wording.context import Speech, leaning
from treesay.trees.features import canonical_features
from treesay.trees.word import Original

Booleans = NDArray[np.bool_]

# In many languages, the form of one of these depends on how the next word begins.
_LINKING = ("DET", "ADP")
_APOSTROPHES = ("'", "’")


class _Kept(NamedTuple):
    """A sentence of a batch: its first row there, and the tree's rows as they are spoken."""

    start: int
    rows: list[int]
    settled: Settled


class Keeping:
    """What is settled in one batch. Rows are the batch's, in spoken order."""

    def __init__(
        self, speech: Speech, settled: Sequence[Settled | None], language: Language
    ) -> None:
        self._speech, self._language = speech, language
        self._sentences = [
            _Kept(start, [skeleton.rows[node] for node in order], own)
            for start, skeleton, order, own in zip(
                speech.starts, speech.trees.skeletons, speech.orders, settled, strict=False
            )
            if own
        ]
        # By row: the forms that are fixed, and what `auto` means for a contraction.
        self.forms: dict[int, Form] = {}
        self.wishes: dict[int, ContractionChoice] = {}
        # The kept words whose next word is as it was.
        self.untouched: set[int] = set()
        # Once the forms are known: what follows a word, and by its first row each multiword token.
        self.gaps: dict[int, str | None] = {}
        self.tokens: dict[int, tuple[int, str]] = {}
        # The sentences that begin as they did, by their first rows.
        self.starts: set[int] = set()

    def fix_forms(self, wish: ContractionChoice, morphology: Morphology) -> None:
        self._sentences = [
            self._with_unchanged(sentence, morphology) for sentence in self._sentences
        ]
        for sentence in self._sentences:
            start, rows, settled = sentence
            self.wishes |= dict.fromkeys(range(start, start + len(rows)), "never")
            free = set(self._freed(sentence, wish)) if settled.originals else set()
            for place, row in enumerate(rows):
                if row not in settled.forms:
                    continue
                if place not in free:
                    origin = "seen" if row in settled.made else "given"
                    self.forms[start + place] = Form(settled.forms[row], 0, 0.0, origin)
                elif full := self._unelided(start + place, settled.forms[row]):
                    self.forms[start + place] = Form(full, 0, 0.0, "seen")

    def _unelided(self, row: int, kept: str) -> str:
        """The full form of an elided pronoun. Its lemma would not tell *le* from *lui* or *il*."""
        word = self._speech.lexemes.values[self._speech.lexemes.numbers[row]]
        if word.upos != "PRON":
            return ""
        form, syntax = fold(kept).replace("’", "'"), self._language.syntax
        rules = [rule for rule in self._language.liaisons if "PRON" in rule.upos]
        fulls = [full for rule in rules for full, short in rule.forms.items() if short == form]

        def has_its_gender(full: str) -> bool:
            pronoun = syntax and syntax.pronoun(full)
            return bool(pronoun and f"Gender={pronoun.concord.gender}" in word.feats)

        return max(fulls, key=has_its_gender, default="")

    def _with_unchanged(self, sentence: _Kept, morphology: Morphology) -> _Kept:
        """An edit that no form can show leaves the word alone: *smelled* stays, for *I* or *we*."""
        start, rows, settled = sentence
        lexemes, forms = self._speech.lexemes, dict(settled.forms)
        for n, row in enumerate(rows, start):
            word, was = lexemes.values[lexemes.numbers[n]], settled.originals.get(row)
            if was and row not in forms and was.lemma == word.lemma:
                feats = canonical_features(was.feats)
                if morphology.is_alike(word.lemma, word.upos, was.form, feats, word.feats):
                    forms[row] = was.form
        return sentence._replace(settled=settled._replace(forms=forms))

    def _freed(self, sentence: _Kept, wish: ContractionChoice) -> Iterator[int]:
        """The places of the words whose forms hang on a neighbour that has changed."""
        start, rows, settled = sentence
        lexemes, language = self._speech.lexemes, self._language
        same = _same_joints(rows, settled)
        self.untouched.update(start + place for place in range(len(rows)) if same[place + 1])
        for place, row in enumerate(rows):
            form = fold(settled.originals[row].form) if row in settled.originals else ""
            word = lexemes.values[lexemes.numbers[start + place]]
            is_variant = any(
                word.lemma.lower() in rule.lemmas and word.upos in (rule.upos, "")
                for rule in language.variants
            )
            is_linked = is_variant or word.upos in _LINKING or form.endswith(_APOSTROPHES)
            if (is_linked and not same[place + 1]) or (is_variant and not same[place]):
                yield place
            # Half of "won't" is no word. Both halves are made anew, and joined if they can be.
            second = place if language.is_clitic(form) else place + 1
            if language.is_short(form) and not is_variant and (wish != "auto" or not same[second]):
                yield from (second - 1, second)
                self.wishes[start + second] = "always"

    def follows(self, row: int) -> bool:
        """Whether a word comes after the one that it came after, or opens as it did."""
        return row - 1 in self.gaps or row in self.starts

    def finish(self, forms: list[str], spaces: list[bool | str], is_fixed: Booleans) -> None:
        """Mend the capitals and spaces that the model chose, in place."""
        self._recase(forms, is_fixed)
        self._join(forms)
        for row, gap in self.gaps.items():
            spaces[row] = gap == " " or gap or False

    def _recase(self, forms: list[str], is_fixed: Booleans) -> None:
        """Give each word the capitals that it had, and move the opening one if need be."""
        for start, rows, settled in self._sentences:
            own = range(start, start + len(rows))
            opener = next((n for n in own if any(map(str.isalnum, forms[n]))), None)
            for n, row in zip(own, rows, strict=True):
                word = self._speech.lexemes.values[self._speech.lexemes.numbers[n]]
                was, kept = settled.originals.get(row), settled.forms.get(row, "")
                if fold(forms[n]) == fold(kept):
                    forms[n] = kept
                elif was and not is_fixed[n]:
                    forms[n] = _like(forms[n], was, word.lemma)
                opened = bool(was and was.opens)
                has_moved = opened != (n == opener) or (opened and forms[n] != kept)
                if has_moved and not is_fixed[n]:
                    forms[n] = _opening(forms[n], word.lemma, n == opener and settled.capital)

    def _join(self, forms: list[str]) -> None:
        """Work out which of the settled spaces and tokens still hold, with these forms."""
        for start, rows, settled in self._sentences:
            said = dict(zip(rows, forms[start : start + len(rows)], strict=True))
            was = said | settled.forms
            was |= {row: original.form for row, original in settled.originals.items()}
            if (START, rows[0]) in settled.joints:
                self.starts.add(start)
            for place, pair in enumerate(pairwise(rows)):
                gap = settled.joints.get(pair)
                if gap is not None and all(leaning(said[r]) == leaning(was[r]) for r in pair):
                    self.gaps[start + place] = gap
            for members, token in settled.tokens.items():
                place = rows.index(members[0])
                is_whole = tuple(rows[place : place + len(members)]) == members
                if is_whole and all(fold(said[row]) == fold(was[row]) for row in members):
                    if said[members[0]] != was[members[0]]:
                        token = _opening(token, "", said[members[0]][0].isupper())
                    self.tokens[start + place] = len(members), token
                    self.gaps |= {start + place + n: None for n in range(len(members) - 1)}


def _same_joints(rows: list[int], settled: Settled) -> list[bool]:
    """Before each word and after the last, whether the same two forms meet as in the file."""
    kept = {START, *settled.forms}
    last = max(settled.originals, key=lambda row: settled.originals[row].place)
    same = [pair in settled.joints and kept.issuperset(pair) for pair in pairwise([START, *rows])]
    return [*same, rows[-1] == last]


def _like(form: str, was: Original, lemma: str) -> str:
    """A form with the capitals that its word had, beyond those of its lemma."""
    if was.lemma and not was.lemma.islower():
        return form
    if was.form.isupper() and sum(map(str.isalpha, was.form)) > 1:
        return form.upper()
    if was.form[0].isupper():
        return form[0].title() + form[1:]
    return fold(form) if lemma.islower() and was.form.islower() else form


def _opening(form: str, lemma: str, capital: bool) -> str:
    """A form with or without an opening capital. Capitals of its own stay: Oslo, iPhone, NEW."""
    if form[1:] != form[1:].lower():
        return form
    if capital:
        return form[0].title() + form[1:]
    return form if shared_start(form, lemma) else fold(form[0]) + form[1:]
