"""Choosing each word's form, with its neighbours and the tree in view."""

from collections.abc import Sequence

import numpy as np

from treesay.language import Language
from treesay.modelfile import Part
from treesay.trees.skeleton import Node
from treesay.wording.context import Context, Sentence, Templates
from treesay.wording.edits import fold, is_literal
from treesay.wording.lexicon import Lexicon
from treesay.wording.paradigms import Option, Paradigms, Vocabulary
from treesay.wording.ranker import Choices, Codes, Ranker
from treesay.wording.tables import Memo
from treesay.wording.tags import Tag
from treesay.wording.variants import Variants

# A change of form is passed back along the sentence this many words at most.
_ROUNDS = 5
# How far past quotes, brackets and symbols the next sound is looked for.
_LOOK_AHEAD = 4


def form_choices(features: Codes, options: Sequence[Sequence[Option]]) -> Choices:
    return Choices(
        features,
        np.array([len(forms) for forms in options], np.intp),
        np.array([option.label for forms in options for option in forms], np.uint32),
        np.array([option.prior for forms in options for option in forms], np.float64),
    )


def is_fixed(node: Node) -> bool:
    """Whether a word is spoken exactly as it was given."""
    return node.verbatim or is_literal(node.lemma)


class Inflector:
    def __init__(
        self, part: Part, vocabulary: Vocabulary, paradigms: Paradigms, language: Language
    ) -> None:
        self._vocabulary, self._paradigms = vocabulary, paradigms
        self._variants = Variants(language, vocabulary.alphabet)
        self._templates, self._ranker = Templates(part, "form"), Ranker(part, "form-weights")
        self._options = Memo()

    def options(self, sentences: Sequence[Sentence], lexicon: Lexicon | None) -> list[list[Option]]:
        """The forms open to each word, in spoken order."""
        options: list[list[Option]] = []
        missing: dict[tuple[str, Tag], list[int]] = {}
        for skeleton, order, tags, *_ in sentences:
            for n in order:
                node = skeleton.nodes[n]
                key = node.lemma, tags[n]
                given = node.lemma if is_fixed(node) else lexicon and lexicon.form(node, tags[n])
                found = [Option(given, 0, 0.0, "given")] if given else self._options.get(key)
                if found is None:
                    missing.setdefault(key, []).append(len(options))
                options.append(found or [])
        words = [(lemma, tag, self._vocabulary.entries(lemma)) for lemma, tag in missing]
        for key, evidence in zip(missing, self._paradigms.evidence(words), strict=True):
            found = self._paradigms.options(key[0], evidence)
            self._options.keep(key, found)
            for row in missing[key]:
                options[row] = found
        start = 0
        for sentence in sentences:
            self._narrow(sentence, options, start)
            start += len(sentence.order)
        return options

    def _narrow(self, sentence: Sentence, options: list[list[Option]], start: int) -> None:
        """Apply the language's rules for neighbours, and the sentence's demand."""
        skeleton, order, tags, demand, _ = sentence
        for row, n in enumerate(order, start):
            if self._variants.rule(skeleton.nodes[n]) and options[row][0].origin != "given":
                before = (options[row - 1][0].form, tags[order[row - start - 1]])
                after = options[row + 1 : min(row + 1 + _LOOK_AHEAD, start + len(order))]
                options[row] = self._variants.options(
                    skeleton.nodes[n], before if row > start else None, [o[0].form for o in after]
                )
        if demand:
            row = start + order.index(demand[0])
            options[row] = [o for o in options[row] if fold(o.form) == demand[1]] or options[row]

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
            features = context.features(self._templates, np.array(rows))
            choices = form_choices(features, [options[row] for row in rows])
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
