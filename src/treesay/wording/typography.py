"""Capitals and spaces."""

from collections.abc import Sequence

import numpy as np

from treesay.modelfile import Part
from treesay.trees.skeleton import Skeleton
from treesay.wording.context import CLOSING, LEFT, OPENING, RIGHT, UNSPACED, Context, Templates
from treesay.wording.ranker import Choices, Indices, Ranker, alike
from treesay.wording.tables import read_strings

AS_IT_IS, CAPITAL, ALL_CAPITALS = range(3)
_CASE_FEATURES = Templates(
    *("opens", "opens upos", "opens tag", "form", "lemma upos", "lemma xpos", "upos relation"),
    *(
        "prev.form prev.quote",
        "prev.form prev.quote upos",
        "prev.form prev2.form",
        "prev.form form",
    ),
    *("form next.form", "prev.shape next.shape upos", "head.shape head.upos relation"),
    *("last.form root.upos upos", "prev.quote prev2.form", "prev.quote head.relation relation"),
)
_SPACE_FEATURES = Templates(
    *("leaning next.leaning", "shape next.shape", "form quote", "next.form next.quote"),
    *("form quote next.shape", "shape next.form next.quote", "form next.form quote next.quote"),
    *("xpos next.xpos", "upos next.upos", "form xpos side", "next.form next.xpos next.side"),
    *("form head.relation", "next.form next.tag", "final next.first", "form prev.shape next.shape"),
    *("shape next.form next2.shape", "next.form relation next2.relation", "quote next.quote"),
    *("form prev.relation next.relation", "next.form upos"),
)
# How firmly the general habits of writing are held before a treebank has had its say.
_HABIT = 3.0


def recase(form: str, case: int) -> str:
    if case == AS_IT_IS:
        return form
    return form.upper() if case == ALL_CAPITALS else form[0].title() + form[1:]


def can_recase(form: str) -> bool:
    """A lemma's own capitals are kept, so only a word without any is open to change."""
    return form.islower() and form[0].islower()


def case_choices(context: Context, rows: Indices) -> Choices:
    priors = np.tile([0.0, -_HABIT, -2 * _HABIT], (len(rows), 1))
    return alike(context.features(_CASE_FEATURES, rows), range(3), priors)


def space_choices(context: Context, rows: Indices) -> Choices:
    """After each of these words: a space, or none."""
    left, right = context.fact("leaning"), context.fact("leaning", "next")
    opening, closing = context.fact("quote") & OPENING, context.fact("quote", "next") & CLOSING
    right = np.where(context.fact("quote", "next") & OPENING, 0, right)
    tight = (left & RIGHT | right & LEFT | left & right & UNSPACED | opening | closing) > 0
    priors = np.zeros((len(rows), 2))
    priors[:, 1] = np.where(tight[rows], _HABIT, -_HABIT)
    return alike(context.features(_SPACE_FEATURES, rows), range(2), priors)


def is_phrase(skeleton: Skeleton, order: Sequence[int]) -> bool:
    """Whether a tree is a noun phrase such as "a calm sea": a part of a sentence, not its start."""
    nodes = skeleton.nodes
    return (
        nodes[0].upos == "NOUN"
        and nodes[order[0]].upos == "DET"
        and nodes[order[-1]].upos != "PUNCT"
        and not any(nodes[n].relation.startswith(("cop", "nsubj")) for n in skeleton.dependents[0])
    )


class Typography:
    def __init__(self, part: Part) -> None:
        self._cases = Ranker(part, "case-weights")
        self._spaces = Ranker(part, "space-weights")
        self.opens_with_capital = "capitals" in read_strings(part, "habits")

    def cases(self, context: Context, rows: Indices) -> Indices:
        """The case of each of these words."""
        scores = self._cases.rank(case_choices(context, rows)).reshape(-1, 3)
        return np.asarray(scores.argmax(axis=1))

    def spaces(self, context: Context) -> list[bool]:
        """Whether a space follows each word. After a sentence's last word, one does."""
        rows = np.flatnonzero(context.has_next())
        scores = self._spaces.rank(space_choices(context, rows)).reshape(-1, 2)
        spaces = np.ones(context.size, np.bool_)
        spaces[rows] = scores[:, 0] >= scores[:, 1]
        return list(spaces.tolist())
