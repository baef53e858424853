"""A stated tree as the later stages take it: a shallow tree, its order, and what is settled."""

from itertools import pairwise
from typing import NamedTuple

from treesay.grammar.phrases.finishing import Spelt
from treesay.stages.settled import Settled
from treesay.trees.features import format_features
from treesay.trees.skeleton import Node, Skeleton, arrange
from treesay.trees.word import Word


class Built(NamedTuple):
    skeleton: Skeleton
    order: list[int]
    settled: Settled


def laid_out(spelt: Spelt, stated: int, open_lemmas: set[str]) -> Built:
    """Added words get the rows after the `stated` ones. The wording chooses *a* or *an*."""
    words, verbatim = spelt.words, spelt.verbatim
    places = {word: place for place, word in enumerate(words)}
    rows = [spelt.rows.get(word, stated + place) for word, place in places.items()]
    nodes = [
        Node(w.relation, 0, w.lemma, w.upos, "", format_features(w.feats), w in verbatim and w.upos == "X")
        for w in words
    ]
    skeleton = arrange(nodes, [places[w.head] if w.head else -1 for w in words], rows)
    numbers = {row: node for node, row in enumerate(skeleton.rows)}
    spoken = dict(zip(rows, words, strict=True))
    forms = {row: w.form for row, w in spoken.items() if w.form and (w in verbatim or w.form not in open_lemmas)}
    joints: dict[tuple[int, int], str | None] = {
        pair: gap
        for pair, own in zip(pairwise(rows), pairwise(words), strict=True)
        if (gap := _gap(*own, verbatim)) is not None
    }
    made = {row for row, word in spoken.items() if word not in verbatim}
    is_capital = next(w for w in words if w.upos != "PUNCT" or w is words[-1]) in spelt.capitals
    settled = Settled(forms, {}, joints, {}, is_capital, made)
    return Built(skeleton, [numbers[row] for row in rows], settled)


def _gap(first: Word, second: Word, verbatim: set[Word]) -> str | None:
    """The space between two words, where the model might misjudge it: beside the user's text."""
    if first in verbatim and second.upos == "PUNCT" and second.lemma in (",", "."):
        return ""
    is_plain = "PUNCT" not in (first.upos, second.upos) and second.lemma != "'s"
    return " " if is_plain and (first in verbatim or second in verbatim) else None
