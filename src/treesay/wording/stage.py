"""The wording stage: inflect, case, fuse and space the words of ordered trees."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from treesay.modelfile import Part
from treesay.trees.skeleton import Node, Skeleton
from treesay.wording.context import Context, Sentence
from treesay.wording.edits import fold
from treesay.wording.fusion import MOST_WORDS, Fuser
from treesay.wording.inflection import Inflector, is_fixed
from treesay.wording.lexicon import Lexicon
from treesay.wording.tags import Entry, Tag
from treesay.wording.typography import (
    AS_IT_IS,
    CAPITAL,
    Typography,
    can_recase,
    is_phrase,
    recase,
)

_BATCH_WORDS = 4000


class Token(NamedTuple):
    """What stands between spaces in `tokens`: one word, or several fused."""

    form: str
    nodes: tuple[int, ...]
    space_after: bool


class Phrasing(NamedTuple):
    """A sentence's wording. `tokens` is in spoken order, and the other lists go by node."""

    forms: list[str]
    # "seen" in the treebank, "guessed", or "given" by the tree or the user's lexicon.
    origins: list[str]
    # The logarithm of each form's probability among the forms that were considered.
    scores: list[float]
    tokens: list[Token]

    @property
    def text(self) -> str:
        *tokens, last = self.tokens
        return "".join([form + " " * space for form, _, space in tokens]) + last.form


class Wording:
    """Words trees. It may be shared by threads, and a sentence never depends on its batch."""

    def __init__(self, part: Part, seq2seq: Part | None = None) -> None:
        guesser = None
        if seq2seq is not None:
            from treesay.wording.seq2seq import Reinflector

            guesser = Reinflector(seq2seq)
        self._inflector = Inflector(part, guesser)
        self._typography = Typography(part)
        self._fuser = Fuser(part)

    def knows(self, lemma: str) -> bool:
        """Whether a lemma was seen in training."""
        return self._inflector.vocabulary.knows(normalize("NFC", lemma))

    def entries(self, lemma: str) -> list[Entry]:
        """The forms in which a lemma was seen, folded, with their tags and counts."""
        return self._inflector.vocabulary.entries(normalize("NFC", lemma))

    def tags(self, skeleton: Skeleton) -> list[Tag]:
        """The tag by which each node is inflected: its own, mended and filled in."""
        return self._inflector.tags(skeleton)

    def say(
        self,
        skeletons: Sequence[Skeleton],
        orders: Sequence[Sequence[int]],
        lexicon: Lexicon | None = None,
        demands: Sequence[tuple[int, str]] = (),
    ) -> list[Phrasing]:
        """Word each tree, whose nodes are spoken in the order given.

        `demands` names, for each tree, a node and the one of its `chances` that it must take.
        """
        batches = self._batches(skeletons, orders, demands)
        return [phrasing for batch in batches for phrasing in self._say(batch, lexicon)]

    def chances(
        self,
        skeletons: Sequence[Skeleton],
        orders: Sequence[Sequence[int]],
        lexicon: Lexicon | None = None,
    ) -> list[list[dict[str, float]]]:
        """For each node of each tree, the folded forms considered, with their log probabilities."""
        found = []
        for batch in self._batches(skeletons, orders):
            options = self._inflector.options(batch, lexicon)
            scores = self._inflector.choose(Context(batch, [o[0].form for o in options]), options)
            chances = (
                {fold(o.form): s for o, s in zip(forms, scores.get(row, [0.0]), strict=True)}
                for row, forms in enumerate(options)
            )
            for _, order, *_ in batch:
                by_node = {node: next(chances) for node in order}
                found.append([by_node[node] for node in range(len(order))])
        return found

    def _batches(
        self,
        skeletons: Sequence[Skeleton],
        orders: Sequence[Sequence[int]],
        demands: Sequence[tuple[int, str]] = (),
    ) -> Iterator[list[Sentence]]:
        batch, words = [], 0
        for skeleton, order, demand in zip_longest(skeletons, orders, demands):
            batch.append(Sentence(skeleton, order, self._inflector.tags(skeleton), demand))
            words += len(order)
            if words >= _BATCH_WORDS:
                yield batch
                batch, words = [], 0
        if batch:
            yield batch

    def _say(self, sentences: list[Sentence], lexicon: Lexicon | None) -> Iterator[Phrasing]:
        # Every list here has a row for each word of the batch, in spoken order.
        nodes = [skeleton.nodes[node] for skeleton, order, *_ in sentences for node in order]
        options = self._inflector.options(sentences, lexicon)
        chosen, scores = [forms[0] for forms in options], [0.0] * len(nodes)
        context = Context(sentences, [option.form for option in chosen])
        for row, ranked in self._inflector.choose(context, options).items():
            scores[row] = max(ranked)
            chosen[row] = options[row][ranked.index(scores[row])]
        forms, origins = [o.form for o in chosen], [o.origin for o in chosen]
        free = [
            "" if o.origin == "given" and is_fixed(n) else o.form
            for o, n in zip(chosen, nodes, strict=True)
        ]
        joined = self._fuser.joined(context, free, [node.upos for node in nodes])
        spaces = self._typography.spaces(context)
        _leave_split_words(forms, nodes)
        self._add_capitals(forms, free, origins, context, sentences)
        start = 0
        for _, order, *_ in sentences:
            rows = [0] * len(order)
            for row, node in enumerate(order, start):
                rows[node] = row
            yield Phrasing(
                [forms[row] for row in rows],
                [origins[row] for row in rows],
                [scores[row] for row in rows],
                self._tokens(order, start, forms, joined, spaces),
            )
            start += len(order)

    def _add_capitals(
        self,
        forms: list[str],
        free: list[str],
        origins: list[str],
        context: Context,
        sentences: list[Sentence],
    ) -> None:
        rows = np.array([row for row, form in enumerate(free) if can_recase(form)], np.intp)
        cases = self._typography.cases(context, rows)
        opening = context.fact("opens")[rows] > 0
        phrases, start = set(), 0
        for skeleton, order, *_ in sentences:
            if is_phrase(skeleton, order):
                phrases.add(start)
            start += len(order)
        for n in np.flatnonzero(opening | (cases != AS_IT_IS)).tolist():
            row = int(rows[n])
            case = AS_IT_IS if origins[row] == "given" or row in phrases else int(cases[n])
            if opening[n] and self._typography.opens_with_capital and row not in phrases:
                case = max(case, CAPITAL)
            forms[row] = recase(forms[row], case)

    def _tokens(
        self,
        order: Sequence[int],
        start: int,
        forms: list[str],
        joined: set[int],
        spaces: list[bool],
    ) -> list[Token]:
        tokens, first = [], start
        for row, node in enumerate(order, start):
            if row in joined and row - first + 1 < MOST_WORDS:
                continue
            if row == first:
                tokens.append(Token(forms[row], (node,), spaces[row]))
            else:
                nodes = tuple(order[first - start : row + 1 - start])
                tokens.append(Token(self._fuser.spell(forms[first : row + 1]), nodes, spaces[row]))
            first = row + 1
        return tokens


def _leave_split_words(forms: list[str], nodes: list[Node]) -> None:
    """UD gives the first part of "light house" the whole lemma. Its end is not to be said twice."""
    rest = ""
    for row in reversed(range(len(nodes))):
        if nodes[row].relation == "goeswith" and nodes[row].verbatim:
            rest = fold(forms[row]) + rest
        elif rest:
            if fold(forms[row][1:]).endswith(rest) and not is_fixed(nodes[row]):
                forms[row] = forms[row][: -len(rest)].rstrip()
            rest = ""
