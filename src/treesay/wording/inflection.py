"""Choosing each word's form, with its neighbours and the tree in view."""

from collections.abc import Sequence

import numpy as np

from treesay.modelfile import Part
from treesay.trees.skeleton import Node, Skeleton
from treesay.wording.agreement import Agreement
from treesay.wording.context import Context, Sentence, Templates
from treesay.wording.edits import fold, is_literal
from treesay.wording.guessing import Guesser
from treesay.wording.lexicon import Lexicon
from treesay.wording.paradigms import Option, Paradigms, Vocabulary
from treesay.wording.ranker import Choices, Indices, Ranker
from treesay.wording.tables import Memo
from treesay.wording.tags import Entry, Tag, without

# A form may depend on the next word's form, and on nothing but the lemmas and tags of the others.
FORM_FEATURES = Templates(
    *("", "lemma", "ending", "tag", "xpos", "relation", "lemma xpos", "lemma tag"),
    *("lemma relation side", "quote", "opens", "root.xpos", "last.lemma last.xpos"),
    *("next.first", "next.first2", "next.first3", "next.first4", "next.form", "next.upos"),
    *("next.first_sound", "next.tag", "next.shape", "next.form next2.lemma"),
    *("lemma next.form", "lemma next.upos"),
    *("prev.lemma", "prev.upos", "prev.tag", "prev.lemma prev.feats", "prev.upos prev.relation"),
    *("lemma prev.lemma", "prev.lemma prev2.upos", "prev.lemma next.upos", "prev.lemma xpos"),
    *("head.lemma", "head.tag", "head.relation relation"),
    *("subject.lemma", "subject.feats", "lemma subject.feats", "speaker.lemma"),
)
# A change of form is passed back along the sentence this many words at most.
_ROUNDS = 5


def form_choices(context: Context, rows: Indices, options: Sequence[Sequence[Option]]) -> Choices:
    return Choices(
        context.features(FORM_FEATURES, rows),
        np.array([len(forms) for forms in options], np.intp),
        np.array([option.label for forms in options for option in forms], np.uint32),
        np.array([option.prior for forms in options for option in forms], np.float64),
    )


def is_fixed(node: Node) -> bool:
    """Whether a word is spoken exactly as it was given."""
    return node.verbatim or is_literal(node.lemma)


def stated_tag(node: Node) -> Tag:
    """A node's tag. A typo is not a thing to reproduce."""
    feats = without(node.feats, ("Typo=",)) if "Typo=" in node.feats else node.feats
    return Tag(node.upos, node.xpos, feats)


def _meet_demands(sentences: Sequence[Sentence], options: list[list[Option]]) -> None:
    start = 0
    for _, order, _, demand in sentences:
        if demand:
            row = start + order.index(demand[0])
            options[row] = [option for option in options[row] if fold(option.form) == demand[1]]
        start += len(order)


class Inflector:
    def __init__(self, part: Part, guesser: Guesser | None = None) -> None:
        self.vocabulary = Vocabulary(part)
        self._paradigms = Paradigms(part, self.vocabulary, guesser)
        self._agreement = Agreement(part, self.vocabulary.tagset)
        self._ranker = Ranker(part, "form-weights")
        self._entries, self._readings, self._options = Memo(), Memo(), Memo()

    def tags(self, skeleton: Skeleton) -> list[Tag]:
        """The tag by which each node is inflected."""
        known = self._readings.get
        readings = [known(node[2:]) or self._read(node) for node in skeleton.nodes]
        if max(map(len, readings)) > 1:
            return self._agreement.settle(skeleton, readings)
        return [options[0] for options in readings]

    def _read(self, node: Node) -> tuple[Tag, ...]:
        entries, base = self._entries_of(node.lemma), self.vocabulary.base(node.lemma)
        readings = self.vocabulary.tagset.readings(stated_tag(node), entries, base)
        self._readings.keep(node[2:], readings)
        return readings

    def _entries_of(self, lemma: str) -> list[Entry]:
        entries: list[Entry] | None = self._entries.get(lemma)
        if entries is None:
            entries = self.vocabulary.entries(lemma)
            self._entries.keep(lemma, entries)
        return entries

    def options(self, sentences: Sequence[Sentence], lexicon: Lexicon | None) -> list[list[Option]]:
        """The forms open to each word, in spoken order."""
        options: list[list[Option]] = []
        missing: dict[tuple[str, Tag], list[int]] = {}
        for skeleton, order, tags, _ in sentences:
            for n in order:
                node = skeleton.nodes[n]
                key = node.lemma, tags[n]
                given = node.lemma if is_fixed(node) else lexicon and lexicon.form(node, tags[n])
                found = [Option(given, 0, 0.0, "given")] if given else self._options.get(key)
                if found is None:
                    missing.setdefault(key, []).append(len(options))
                options.append(found or [])
        words = [(lemma, tag, self._entries_of(lemma)) for lemma, tag in missing]
        for key, evidence in zip(missing, self._paradigms.evidence(words), strict=True):
            found = self._paradigms.options(key[0], evidence)
            self._options.keep(key, found)
            for row in missing[key]:
                options[row] = found
        _meet_demands(sentences, options)
        return options

    def choose(self, context: Context, options: list[list[Option]]) -> dict[int, list[float]]:
        """The log probabilities of the options, for each word that has several.

        The context starts with each word's first option, and ends with its likeliest.
        """
        scores: dict[int, list[float]] = {}
        chosen: dict[int, int] = {}
        rows = [row for row, forms in enumerate(options) if len(forms) > 1]
        for _ in range(_ROUNDS):
            if not rows:
                break
            choices = form_choices(context, np.array(rows), [options[row] for row in rows])
            ranked = self._ranker.rank(choices).tolist()
            changed = []
            for row, start in zip(rows, choices.starts.tolist(), strict=True):
                own = scores[row] = ranked[start : start + len(options[row])]
                if (best := own.index(max(own))) != chosen.get(row, 0):
                    chosen[row] = best
                    changed.append(row)
            if changed:
                forms = [options[row][chosen[row]].form for row in changed]
                context.set_forms(np.array(changed), forms)
            followed = context.has_next()
            rows = [row - 1 for row in changed if row - 1 in scores and followed[row - 1]]
        return scores
