"""Free decoding: the network reads a tree of either track, and its words are taken as they come."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from treesay.errors import shorten
from treesay.language import Language
from treesay.modelfile import Model
from treesay.morphology.edits import fold
from treesay.morphology.lexicon import Lexicon
from treesay.morphology.tags import Tag
from treesay.stages.hypotheses import Hypotheses, Hypothesis, Request
from treesay.stages.network.running import Floats
from treesay.stages.style import DROPPED, INVENTED, Note
from treesay.stages.text2text.alignment import align, as_said
from treesay.stages.text2text.constraints import Subwords
from treesay.stages.text2text.engine import Text2TextEngine
from treesay.stages.text2text.search import BEAM, beam_search
from treesay.stages.wording.stage import Wording
from treesay.trees.batch import Batch, Lexeme
from treesay.trees.marks import WORD, kind_of
from treesay.trees.skeleton import Node, Skeleton

# The share of the network's positions that a tree may take. The rest of a longer one is dropped.
_TREE_SHARE = 0.75
_FIX = "decode with constraints, and each word is said once"


class Transcript(NamedTuple):
    """Free words as a tree: its nodes in spoken order, their forms, and what went wrong."""

    skeleton: Skeleton
    order: list[int]
    words: list[str]
    origins: list[str]
    notes: list[Note]


class _AsWritten(Lexicon):
    """Makes the wording leave every word as it is, and only fuse and space them."""

    def form(self, word: Lexeme, tag: Tag) -> str:
        return word.lemma


class FreeWriting:
    """One stage in the place of completion, ordering and wording."""

    def __init__(self, model: Model, language: Language, engine: Text2TextEngine) -> None:
        self._engine = engine
        self._spacing = Wording(model.part("wording"), language, _AsWritten("", {}), None)
        self._function_words = frozenset(model.part("text2text").json("function-words"))

    def __call__(self, request: Request, hypotheses: Hypotheses) -> Hypotheses:
        said, members = list[Transcript](), list[Hypothesis]()
        trees = zip(request.trees.skeletons, self._engine.forms(request.trees), strict=True)
        for source, (skeleton, forms) in enumerate(trees):
            deep = request.deep[source]
            for words, score in self._write(skeleton, deep)[: request.n_best]:
                said.append(self.compare(skeleton, forms, words, deep))
                members.append(Hypothesis(source, None, score, order=said[-1].order))
        written = Hypotheses(Batch(map(_with_forms_for_lemmas, said)), members)
        spaced = self._spacing(request._replace(n_best=1), written)
        phrasings = spaced.phrasings
        assert phrasings is not None
        phrasings.origins[:] = [origin for own in said for origin in own.origins]
        for number, own in enumerate(said):
            phrasings.notes.setdefault(number, []).extend(own.notes)
        ranking = [_distinct([phrasings.text(n) for n in own], own) for own in spaced.ranking]
        return replace(spaced, trees=Batch(own.skeleton for own in said), ranking=ranking)

    def _write(self, skeleton: Skeleton, deep: bool) -> list[tuple[list[str], float]]:
        """The sentences found, each as its words and its log probability, the best first."""
        tuned, notation = self._engine.tuned, self._engine.tuned.notation
        *tree, cue = notation.source(skeleton, deep)
        source = [*tree[: int(_TREE_SHARE * tuned.positions)], cue]
        # A sentence has about half the tokens of its tree. A longer one is going round in circles.
        moves = partial(self._moves, min(len(source), tuned.positions - len(source) - 1))
        start: Subwords = ()
        found = beam_search(tuned.network, source, start, moves, notation.end)
        return [(_words(notation.text(subwords[:-1]), skeleton), p) for p, subwords in found]

    def _moves(self, most: int, draft: Subwords, chances: Floats) -> list[tuple[int, Subwords]]:
        notation = self._engine.tuned.notation
        if len(draft) >= most:
            return [(notation.end, (*draft, notation.end))]
        likeliest = np.argpartition(-chances[: notation.first_label], BEAM)[:BEAM].tolist()
        return [(token, (*draft, token)) for token in likeliest if draft or token != notation.end]

    def compare(
        self, skeleton: Skeleton, forms: list[list[str]], words: list[str], deep: bool
    ) -> Transcript:
        """Find a tree's nodes among some words. `forms` are the engine's for that tree."""
        seen = [
            {fold(form) for own in self._engine.seen.get(node.lemma, {}).values() for form in own}
            for node in skeleton.nodes
        ]
        known = [
            {fold(node.lemma), *map(fold, own), *others}
            for node, own, others in zip(skeleton.nodes, forms, seen, strict=True)
        ]
        places = align(skeleton, known, words)
        taken = {place: node for node, place in places.items()}
        added = {place: _added(word) for place, word in enumerate(words) if place not in taken}
        notes = [
            Note(DROPPED, f"{shorten(node.lemma)} was not said", _FIX, 0)
            for number, node in enumerate(skeleton.nodes)
            if number not in places and not (deep and node.is_silent)
        ]
        notes += [
            Note(INVENTED, f"{shorten(word.lemma)} is not in the tree", _FIX, 0)
            for word in added.values()
            if not (deep and word.lemma.lower() in self._function_words)
        ]
        origins = [
            "seen" if place in taken and fold(word) in seen[taken[place]] else "guessed"
            for place, word in enumerate(words)
        ]
        return Transcript(*as_said(skeleton, places, added), words, origins, notes)


def _words(text: str, skeleton: Skeleton) -> list[str]:
    """A text's words, at least one. A lemma with spaces in it, such as "10 000", stays whole."""
    words = "".join(letter if letter.isprintable() else " " for letter in text).split()
    for parts in (node.lemma.split() for node in skeleton.nodes if " " in node.lemma):
        for start in range(len(words)):
            if list(map(fold, run := words[start : start + len(parts)])) == list(map(fold, parts)):
                words[start : start + len(parts)] = [" ".join(run)]
    return words or ["_"]


def _added(word: str) -> Node:
    relation, upos = ("dep", "X") if kind_of(word) == WORD else ("punct", "PUNCT")
    return Node(relation, 0, word, upos, "", "", False)


def _with_forms_for_lemmas(said: Transcript) -> Skeleton:
    forms = dict(zip(said.order, said.words, strict=True))
    nodes = [node._replace(lemma=forms[n]) for n, node in enumerate(said.skeleton.nodes)]
    return replace(said.skeleton, nodes=nodes)


def _distinct(texts: Sequence[str], numbers: Sequence[int]) -> list[int]:
    return [number for place, number in enumerate(numbers) if texts[place] not in texts[:place]]
