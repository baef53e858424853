"""The wording stage: inflect, contract, case, fuse and space the words of ordered trees."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from treesay.errors import shorten
from treesay.language import Language
from treesay.modelfile import Part
from treesay.trees.skeleton import Node, Skeleton
from treesay.wording.context import Context, Sentence
from treesay.wording.contractions import Contractor
from treesay.wording.edits import fold
from treesay.wording.fusion import MOST_WORDS, Fuser
from treesay.wording.inflection import Inflector, is_fixed
from treesay.wording.lexicon import Lexicon
from treesay.wording.marks import Token, absorb_marks, requoted
from treesay.wording.paradigms import Paradigms, Vocabulary
from treesay.wording.style import DEFAULT_STYLE, Note, Style
from treesay.wording.tagging import Tagger
from treesay.wording.tags import Entry, Tag
from treesay.wording.typography import Typography

_BATCH_WORDS = 4000


class Phrasing(NamedTuple):
    """A sentence's wording. `tokens` is in spoken order, and the other lists go by node."""

    forms: list[str]
    # "seen" in training, "guessed", or "given" by the tree or the user's lexicon.
    origins: list[str]
    # The logarithm of each form's probability among the forms that were considered.
    scores: list[float]
    tokens: list[Token]
    style: Style
    notes: list[Note]


class _Words(NamedTuple):
    """A batch's words, inflected. Every list has a row for each, in spoken order."""

    context: Context
    nodes: list[Node]
    forms: list[str]
    origins: list[str]
    # For a word that had a choice or is a guess, each folded form's log probability.
    chances: dict[int, dict[str, float]]
    scores: list[float]
    # The words that have shrunk, and are written onto the one before.
    clitics: list[int]


class Wording:
    """Words trees. It may be shared by threads, and a sentence never depends on its batch."""

    def __init__(self, part: Part, language: Language, seq2seq: Part | None = None) -> None:
        guesser = None
        if seq2seq is not None:
            from treesay.wording.seq2seq import Reinflector

            guesser = Reinflector(seq2seq)
        self.vocabulary = Vocabulary(part, language)
        paradigms = Paradigms(part, self.vocabulary, guesser)
        self._tagger = Tagger(part, self.vocabulary, paradigms, language)
        self._inflector = Inflector(part, self.vocabulary, paradigms, language)
        self.contractor = Contractor(part, language.contractions)
        self._typography = Typography(part, self.vocabulary.words)
        self._fuser = Fuser(part)
        self._quotes = language.quotes

    def knows(self, lemma: str) -> bool:
        """Whether a lemma was seen in the treebank."""
        return self.vocabulary.knows(normalize("NFC", lemma))

    def entries(self, lemma: str) -> list[Entry]:
        """The forms in which a lemma was seen, folded, with their tags and counts."""
        return self.vocabulary.entries(normalize("NFC", lemma))

    def tags(self, skeleton: Skeleton) -> list[Tag]:
        """The tag by which each node is inflected: its own, mended and filled in."""
        return self._tagger.tags(skeleton)

    def say(
        self,
        skeletons: Sequence[Skeleton],
        orders: Sequence[Sequence[int]],
        lexicon: Lexicon | None = None,
        style: Style = DEFAULT_STYLE,
        demands: Sequence[tuple[int, str]] = (),
    ) -> list[Phrasing]:
        """Word each tree, whose nodes are spoken in the order given.

        `demands` names, for each tree, a node and the one of its `chances` that it must take.
        """
        batches = self._batches(skeletons, orders, style, demands)
        return [phrasing for batch in batches for phrasing in self._say(batch, lexicon)]

    def chances(
        self,
        skeletons: Sequence[Skeleton],
        orders: Sequence[Sequence[int]],
        lexicon: Lexicon | None = None,
        style: Style = DEFAULT_STYLE,
    ) -> list[list[dict[str, float]]]:
        """For each node of each tree, the folded forms considered, with their log probabilities."""
        found = []
        for batch in self._batches(skeletons, orders, style):
            words = self._inflect(batch, lexicon)
            chances = (words.chances.get(n) or {fold(f): 0.0} for n, f in enumerate(words.forms))
            for _, order, *_ in batch:
                by_node = {node: next(chances) for node in order}
                found.append([by_node[node] for node in range(len(order))])
        return found

    def _batches(
        self,
        skeletons: Sequence[Skeleton],
        orders: Sequence[Sequence[int]],
        style: Style,
        demands: Sequence[tuple[int, str]] = (),
    ) -> Iterator[list[Sentence]]:
        batch, words = [], 0
        for skeleton, order, demand in zip_longest(skeletons, orders, demands):
            batch.append(Sentence(skeleton, order, self._tagger.tags(skeleton), demand, style))
            words += len(order)
            if words >= _BATCH_WORDS:
                yield batch
                batch, words = [], 0
        if batch:
            yield batch

    def _inflect(self, sentences: list[Sentence], lexicon: Lexicon | None) -> _Words:
        nodes = [skeleton.nodes[node] for skeleton, order, *_ in sentences for node in order]
        options = self._inflector.options(sentences, lexicon)
        chosen = [forms[0] for forms in options]
        context = Context(sentences, [option.form for option in chosen], self.vocabulary.alphabet)
        ranked = {row: [0.0] for row, option in enumerate(chosen) if option.doubt}
        chances, scores = {}, [0.0] * len(nodes)
        for row, own in (ranked | self._inflector.choose(context, options)).items():
            chosen[row] = options[row][own.index(max(own))]
            scores[row] = max(own) + chosen[row].doubt
            chances[row] = {
                fold(o.form): s + o.doubt for o, s in zip(options[row], own, strict=True)
            }
        forms, origins = [o.form for o in chosen], [o.origin for o in chosen]
        free = ["" if origin == "given" else f for f, origin in zip(forms, origins, strict=True)]
        clitics = []
        for row, site, made, odds in self.contractor.decide(sentences, context, free):
            for place, short in ((row - 1, site.host), (row, site.clitic)):
                if short != forms[place]:
                    pairs = zip((fold(forms[place]), fold(short)), odds, strict=True)
                    chances[place] = {form: score for form, score in pairs if score > -np.inf}
            scores[row] = odds[made]
            if made:
                forms[row - 1 : row + 1] = site.host, site.clitic
                clitics.append(row)
        changed = [*clitics, *(row - 1 for row in clitics)]
        context.set_forms(np.array(changed, np.intp), [forms[row] for row in changed])
        return _Words(context, nodes, forms, origins, chances, scores, clitics)

    def _say(self, sentences: list[Sentence], lexicon: Lexicon | None) -> Iterator[Phrasing]:
        context, nodes, forms, origins, _, scores, clitics = self._inflect(sentences, lexicon)
        free = [
            "" if origin == "given" and is_fixed(node) else form
            for form, origin, node in zip(forms, origins, nodes, strict=True)
        ]
        joined = self._fuser.joined(context, free, [node.upos for node in nodes])
        spaces = self._typography.spaces(context)
        for row in clitics:
            spaces[row - 1] = False
        _leave_split_words(forms, nodes)
        self._typography.add_capitals(forms, free, origins, context, sentences)
        quotes = context.fact("quote").tolist()
        starts = accumulate((len(sentence.order) for sentence in sentences), initial=0)
        for (skeleton, order, _, _, style), start in zip(sentences, starts, strict=False):
            rows = [0] * len(order)
            for row, node in enumerate(order, start):
                rows[node] = row
            tokens = self._tokens(order, start, forms, joined, spaces)
            if style.quotes:
                for n, (form, own, space) in enumerate(tokens):
                    if free[row := rows[own[0]]]:
                        form = requoted(form, style.quotes, quotes[row], self._quotes)
                        tokens[n] = Token(form, own, space)
                for row in filter(free.__getitem__, rows):
                    forms[row] = requoted(forms[row], style.quotes, quotes[row], self._quotes)
            tokens, stranded = absorb_marks(tokens)
            idle = self._tagger.idle_features(skeleton)
            notes = [note for note in idle if origins[rows[note.node]] != "given"]
            yield Phrasing(
                [forms[row] for row in rows],
                [origins[row] for row in rows],
                [scores[row] for row in rows],
                tokens,
                style,
                notes + [_stranded(skeleton, node) for node in stranded],
            )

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


def _stranded(skeleton: Skeleton, node: int) -> Note:
    cause = f"the mark {shorten(skeleton.nodes[node].lemma)} sets nothing off, and was not written"
    return Note(
        "stranded mark", cause, "remove it, or hang it on the phrase that it sets off", node
    )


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
