"""Capitals and spaces."""

from collections.abc import Iterator, Sequence

import numpy as np

from treesay.modelfile import Part
from treesay.trees.marks import PAUSE, QUOTE, WORD, kind_of
from treesay.trees.skeleton import Skeleton
from treesay.wording.context import (
    CLOSING,
    LEFT,
    OPENING,
    RIGHT,
    UNSPACED,
    Context,
    Sentence,
    Templates,
)
from treesay.wording.dictionary import WordList
from treesay.wording.edits import fold
from treesay.wording.ranker import Choices, Indices, Ranker, alike, code
from treesay.wording.tables import read_strings

AS_IT_IS, CAPITAL, ALL_CAPITALS = range(3)
# How firmly the general habits of writing are held before a treebank has had its say.
_HABIT = 3.0
_CCONJ = code("CCONJ")
_LINKING = [code(upos) for upos in ("ADP", "CCONJ", "DET", "PART")]
NAMEABLE = ("PROPN", "NOUN", "ADJ")


def recase(form: str, case: int) -> str:
    if case == AS_IT_IS:
        return form
    return form.upper() if case == ALL_CAPITALS else form[0].title() + form[1:]


def can_recase(form: str) -> bool:
    """A lemma's own capitals are kept, so only a word without any is open to change."""
    return form.islower() and form[0].islower()


def case_choices(context: Context, templates: Templates, rows: Indices) -> Choices:
    priors = np.tile([0.0, -_HABIT, -2 * _HABIT], (len(rows), 1))
    return alike(context.features(templates, rows), range(3), priors)


def space_choices(context: Context, templates: Templates, rows: Indices) -> Choices:
    """After each of these words: a space, or none."""
    left, right = context.fact("leaning"), context.fact("leaning", "next")
    opening, closing = context.fact("quote") & OPENING, context.fact("quote", "next") & CLOSING
    right = np.where(context.fact("quote", "next") & OPENING, 0, right)
    tight = (left & RIGHT | right & LEFT | left & right & UNSPACED | opening | closing) > 0
    priors = np.zeros((len(rows), 2))
    priors[:, 1] = np.where(tight[rows], _HABIT, -_HABIT)
    return alike(context.features(templates, rows), range(2), priors)


def is_phrase(skeleton: Skeleton, order: Sequence[int]) -> bool:
    """Whether a tree is a noun phrase such as "a calm sea": a part of a sentence, not its start."""
    nodes = skeleton.nodes
    return (
        nodes[0].upos == "NOUN"
        and nodes[order[0]].upos == "DET"
        and nodes[order[-1]].upos != "PUNCT"
        and not any(nodes[n].relation.startswith(("cop", "nsubj")) for n in skeleton.dependents[0])
    )


def speech_openers(skeleton: Skeleton, order: Sequence[int]) -> Iterator[int]:
    """The places of words that begin a quoted sentence: she said, "The tide is rising"."""
    nodes, heads = skeleton.nodes, skeleton.heads
    kinds = [kind_of(nodes[node].lemma) for node in order]
    for place in range(2, len(order) - 1):
        if kinds[place - 1 : place + 2] != [PAUSE, QUOTE, WORD] or kinds[:place].count(QUOTE) % 2:
            continue
        end = place + 1 + [*kinds[place + 1 :], QUOTE].index(QUOTE)
        quoted, top = order[place + 1 : end], order[place + 1]
        while heads[top] in quoted:
            top = heads[top]
        below = [n for n in skeleton.dependents[top] if nodes[n].relation != "punct"]
        is_whole = all(n in quoted and nodes[n].relation != "mark" for n in below)
        if nodes[top].relation.startswith(("ccomp", "parataxis")) and is_whole:
            yield place + 1


class Typography:
    def __init__(self, part: Part, words: WordList) -> None:
        self._words = words
        # The spellings of words that the treebank nearly always gives capitals, by their class.
        names = (line.split("\t") for line in read_strings(part, "names", 2))
        self._names = {(upos, fold(name)): name for upos, name in names}
        self._cases = Ranker(part, "case-weights")
        self._spaces = Ranker(part, "space-weights")
        self._case_templates = Templates(part, "case")
        self._space_templates = Templates(part, "space")
        self._opens_with_capital = "capitals" in read_strings(part, "habits")

    def add_capitals(
        self,
        forms: list[str],
        free: list[str],
        origins: list[str],
        context: Context,
        sentences: Sequence[Sentence],
    ) -> None:
        """Recase `forms` in place. `free` is empty for a word that is spoken as it stands."""
        rows = np.array([row for row, form in enumerate(free) if can_recase(form)], np.intp)
        scores = self._cases.rank(case_choices(context, self._case_templates, rows))
        cases = np.zeros(context.size, np.intp)
        cases[rows] = scores.reshape(-1, 3).argmax(axis=1)
        opening, phrases, start = context.fact("opens") > 0, set(), 0
        for skeleton, order, *_ in sentences:
            opening[[start + place for place in speech_openers(skeleton, order)]] = True
            if is_phrase(skeleton, order):
                phrases.add(start)
            start += len(order)
        classes = [s.skeleton.nodes[node].upos for s in sentences for node in s.order]
        for row, case, opens in zip(
            *(a.tolist() for a in (rows, cases[rows], opening[rows])), strict=True
        ):
            if origins[row] == "given" or row in phrases:
                case = AS_IT_IS
            elif classes[row] in NAMEABLE:
                forms[row] = self._as_name(forms[row], classes[row])
            if opens and self._opens_with_capital and row not in phrases:
                case = max(case, CAPITAL)
            if case and can_recase(forms[row]):
                forms[row] = recase(forms[row], case)

    def _as_name(self, form: str, upos: str) -> str:
        """A form with the capitals that it always has. Short ones may be anything: de, van."""
        listed = self._words.spelling(form) if len(form) > 2 else None
        name = self._names.get((upos, form)) or listed or form
        is_plainly_name = upos == "PROPN" and self._names and len(form) > 3 and name == form
        return recase(name, CAPITAL) if is_plainly_name else name

    def spaces(self, context: Context) -> list[bool]:
        """Whether a space follows each word. After a sentence's last word, one does."""
        rows = np.flatnonzero(context.has_next())
        choices = space_choices(context, self._space_templates, rows)
        scores = self._spaces.rank(choices).reshape(-1, 2)
        margins = np.full(context.size, np.inf)
        margins[rows] = scores[:, 0] - scores[:, 1]
        # A hyphen takes no space on either side, and a dash one on both. "Pre- and" is neither.
        hyphens = context.fact("form") == code("-")
        hyphens &= (context.fact("form", "prev") > 0) & (context.fact("upos", "next") != _CCONJ)
        after = np.flatnonzero(hyphens & context.has_next())
        margins[after] = margins[after - 1] = margins[after] + margins[after - 1]
        # A function word between two of them is inside one compound: "face-to-face".
        inner = np.isin(context.fact("upos"), _LINKING) & (
            context.fact("form", "prev") == code("-")
        )
        for row in np.flatnonzero(inner & (context.fact("form", "next") == code("-"))):
            if row - 1 in after and row + 1 in after:
                margins[row - 2 : row + 2] = -1
        return list((margins >= 0).tolist())
