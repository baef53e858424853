"""A stated tree as the later stages take it: a shallow tree, its order, and what is settled."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from treesay.grammar.phrases.finishing import Spelt, spell_out
from treesay.grammar.phrases.stated import Stated
from treesay.language import Language
from treesay.morphology.lemmas import Morphology
from treesay.stages.settled import Settled
from treesay.trees.features import format_features
from treesay.trees.skeleton import Node, Skeleton, arrange
from treesay.trees.word import Word

_REMEMBERED = 1024


class Built(NamedTuple):
    skeleton: Skeleton
    order: list[int]
    settled: Settled
    # The rows of the words that the model does not know.
    unknown: list[int]


class Builder:
    """A tree is said when it is taken in, so that it can be refused there, and is then at hand."""

    def __init__(self, language: Language, morphology: Morphology) -> None:
        self._language, self._morphology = language, morphology
        self._open_lemmas = {lemma for rule in language.variants for lemma in rule.lemmas}
        self._built = lru_cache(maxsize=_REMEMBERED)(self._build)

    def built(self, deep: Skeleton, contracts: bool) -> Built:
        """Raises `TreeError` for what cannot be said."""
        return self._built(tuple(deep.nodes), tuple(deep.heads), tuple(deep.rows), contracts)

    def _build(
        self,
        nodes: tuple[Node, ...],
        heads: tuple[int, ...],
        rows: tuple[int, ...],
        contracts: bool,
    ) -> Built:
        top = Stated.of(nodes, heads, rows)
        spelt = spell_out(top, self._language, self._morphology, contracts)
        return _laid_out(spelt, len(nodes), self._open_lemmas)


def _laid_out(spelt: Spelt, stated: int, open_lemmas: set[str]) -> Built:
    """Added words get the rows after the `stated` ones. The wording chooses *a* or *an*."""
    words, verbatim = spelt.words, spelt.verbatim
    places = {word: place for place, word in enumerate(words)}
    rows = [spelt.rows.get(word, stated + place) for word, place in places.items()]
    nodes = [
        Node(w.relation, 0, w.lemma, w.upos, "", format_features(w.feats), False) for w in words
    ]
    skeleton = arrange(nodes, [places[w.head] if w.head else -1 for w in words], rows)
    numbers = {row: node for node, row in enumerate(skeleton.rows)}
    spoken = dict(zip(rows, words, strict=True))
    forms = {
        row: w.form
        for row, w in spoken.items()
        if w.form and (w in verbatim or w.form not in open_lemmas)
    }
    joints: dict[tuple[int, int], str | None] = {
        pair: gap
        for pair, own in zip(pairwise(rows), pairwise(words), strict=True)
        if (gap := _gap(*own, verbatim)) is not None
    }
    made = {row for row, word in spoken.items() if word not in verbatim}
    is_capital = next(w for w in words if w.upos != "PUNCT" or w is words[-1]) in spelt.capitals
    capitals = {row for row, word in spoken.items() if word in spelt.capitals}
    wraps = {row: spelt.markup[word] for row, word in spoken.items() if word in spelt.markup}
    settled = Settled(forms, {}, joints, {}, is_capital, made, capitals, wraps)
    unknown = [node.row for node in spelt.unknown if node.row is not None]
    return Built(skeleton, [numbers[row] for row in rows], settled, unknown)


def _gap(first: Word, second: Word, verbatim: set[Word]) -> str | None:
    """The space between two words, where the model might misjudge it: beside the user's text."""
    if first in verbatim and second.upos == "PUNCT" and second.lemma in (",", "."):
        return ""
    is_plain = "PUNCT" not in (first.upos, second.upos) and second.lemma != "'s"
    return " " if is_plain and (first in verbatim or second in verbatim) else None
