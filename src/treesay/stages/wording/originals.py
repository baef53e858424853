"""Holding a sentence to what is settled about it, and letting go where an edit demands."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.morphology.edits import fold, shared_start
from treesay.morphology.lemmas import Morphology
from treesay.morphology.paradigms import Form
from treesay.morphology.tags import OPEN_CLASSES, Tag, values_of
from treesay.stages.settled import START, Settled
from treesay.stages.style import ContractionChoice
from treesay.stages.wording.context import Speech, leaning
from treesay.trees.batch import Lexeme
from treesay.trees.features import canonical_features
from treesay.trees.word import Original

Booleans = NDArray[np.bool_]


class _Kept(NamedTuple):
    """A sentence of a batch: its first row there, and the tree's rows as they are spoken."""

    start: int
    rows: list[int]
    settled: Settled


class Originals:
    """What is settled in one batch. Rows are the batch's, in spoken order."""

    def __init__(
        self,
        speech: Speech,
        settled: Sequence[Settled | None],
        morphology: Morphology,
        wish: ContractionChoice,
    ) -> None:
        self._speech, self._morphology = speech, morphology
        self._language = morphology.vocabulary.language
        # By row: the forms that are kept, and what `auto` means for a contraction.
        self.forms: dict[int, Form] = {}
        self.wishes: dict[int, ContractionChoice] = {}
        # The kept words that are to be one of these spellings, the first if they have none of them.
        self.loosened: dict[int, list[str]] = {}
        # The kept words whose next word is as it was, and those that not even joining may change.
        self.untouched: set[int] = set()
        self.frozen: list[int] = []
        # Once the forms are known: what follows a word, and by its first row each multiword token.
        self.gaps: dict[int, str | None] = {}
        self.tokens: dict[int, tuple[int, str]] = {}
        # The sentences that begin as they did, by their first rows.
        self.starts: set[int] = set()
        self._sentences = [
            self._with_unchanged(_Kept(start, [skeleton.rows[node] for node in order], own))
            for start, skeleton, order, own in zip(
                speech.starts, speech.trees.skeletons, speech.orders, settled, strict=False
            )
            if own
        ]
        for sentence in self._sentences:
            self._keep(sentence, wish)

    def _word(self, row: int) -> Lexeme:
        word: Lexeme = self._speech.lexemes.values[self._speech.lexemes.numbers[row]]
        return word

    def _keep(self, sentence: _Kept, wish: ContractionChoice) -> None:
        start, rows, settled = sentence
        self.wishes |= dict.fromkeys(range(start, start + len(rows)), "never")
        free = set(self._freed(sentence, wish)) if settled.originals else set()
        self.untouched -= {start + place for place in free}
        for n, row in enumerate(rows, start):
            if row in settled.forms and n - start not in free and n not in self.loosened:
                self.forms[n] = Form(settled.forms[row], 0, 0.0, "given")
                self.frozen += [n] * (not settled.originals)

    def _with_unchanged(self, sentence: _Kept) -> _Kept:
        """An edit that no form can show leaves the word alone: *smelled* stays, for *I* or *we*."""
        start, rows, settled = sentence
        forms = dict(settled.forms)
        for n, row in enumerate(rows, start):
            word, was = self._word(n), settled.originals.get(row)
            if was and row not in forms and was.lemma == word.lemma and self._is_alike(word, was):
                forms[row] = was.form
        return sentence._replace(settled=settled._replace(forms=forms))

    def _is_alike(self, word: Lexeme, was: Original) -> bool:
        vocabulary, paradigms = self._morphology.vocabulary, self._morphology.paradigms
        old, new = tags = [
            Tag(word.upos, "", f) for f in (canonical_features(was.feats), word.feats)
        ]
        if word.upos not in OPEN_CLASSES or any(
            t.cell not in vocabulary.tagset.cells for t in tags
        ):
            return False
        # With a rich dictionary, a form may hang on more than its own features.
        if old == new or vocabulary.dictionary.is_rich:
            return False
        (first, *_), (second, *_) = paradigms.forms([(word.lemma, tag) for tag in tags])
        before, after = values_of(old.feats), values_of(new.feats)
        is_sure = first.origin == "seen" or before.get("Tense", 0) == after.get("Tense")
        is_told = before.keys() == after.keys() or fold(was.form) == fold(first.form)
        return is_sure and is_told and first.form == second.form

    def _freed(self, sentence: _Kept, wish: ContractionChoice) -> Iterator[int]:
        """The places of the words whose forms hang on a neighbour that has changed."""
        start, rows, settled = sentence
        language, same = self._language, _same_joints(rows, settled)
        self.untouched.update(start + place for place in range(len(rows)) if same[place + 1])
        broken = {
            row
            for members in settled.tokens
            if not all(same[rows.index(row)] for row in members[1:])
            for row in members
        }
        for place, row in enumerate(rows):
            if row not in settled.forms or row not in settled.originals:
                continue
            form, word = fold(settled.forms[row]).replace("’", "'"), self._word(start + place)
            is_variant = any(
                word.lemma.lower() in rule.lemmas and word.upos in (rule.upos, "")
                for rule in language.variants
            )
            was_fused = settled.originals[row].is_fused and not any(
                row in t for t in settled.tokens
            )
            if is_variant:
                yield from [place] * (not (same[place] and same[place + 1]))
            elif language.is_short(form):
                # Half of "won't" is no word. Both halves are made anew, and joined if they can be.
                second = place if language.is_clitic(form) else place + 1
                if wish != "auto" or not same[second]:
                    yield from (second - 1, second)
                    self.wishes[start + second] = "always"
            elif ((row in broken or was_fused) and language.enclitics) or (
                form[0] == "-" and word.upos == "PRON" and not same[place]
            ):
                yield place
            elif not same[place + 1]:
                yield from [place] * self._loosen(start + place, form, word)

    def _loosen(self, row: int, form: str, word: Lexeme) -> bool:
        """Let a word lose what it took for a neighbour's sake. True if it must be made anew."""
        if fulls := self._language.full_forms(form, word.upos):
            self.loosened[row] = fulls if form[-1] == "'" else [form, *fulls]
        elif not self._language.name and word.upos in ("DET", "ADP"):
            # With no tables to say which forms alternate, the treebank's choice is made again.
            return any(e.form == form for e in self._morphology.vocabulary.entries(word.lemma))
        is_elided = form[-1] == "'" and form[:-1].isalpha() and word.lemma.isalpha()
        return is_elided and not fulls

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
                word = self._word(n)
                was, kept = settled.originals.get(row), settled.forms.get(row, "")
                if fold(forms[n]) == fold(kept):
                    forms[n] = kept
                elif was and not is_fixed[n]:
                    forms[n] = _like(forms[n], was, word.lemma)
                opened = bool(was and was.opens)
                has_moved = opened != (n == opener) or (opened and forms[n] != kept)
                # A title keeps its capital with the name: "Is Mr Lee here?"
                is_title = (
                    word.upos == "NOUN" and n + 1 in own and self._word(n + 1).upos == "PROPN"
                )
                is_name = word.upos == "PROPN" or is_title
                if has_moved and not is_fixed[n] and (n == opener or not is_name):
                    forms[n] = _opening(forms[n], word.lemma, n == opener and settled.capital)

    def _spacing(self, form: str) -> tuple[int, bool]:
        return leaning(form), form in self._language.spaced_marks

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
                is_alike = all(self._spacing(said[r]) == self._spacing(was[r]) for r in pair)
                if gap is not None and is_alike:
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
    if was.lemma[1:].isupper() and was.form[1:] != was.form[1:].upper():
        form = fold(form)  # Some treebanks write all their lemmas in capitals.
    elif was.lemma and not was.lemma.islower():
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
