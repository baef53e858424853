"""Training the preorder engine. It needs no torch."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile import Contents, Part
from treesay.morphology.edits import fold
from treesay.morphology.ranker import Ranker
from treesay.morphology.vocabulary import Vocabulary
from treesay.progress import Progress
from treesay.stages.preorder.drafting import draft_form, draft_order, pair_features, side_features
from treesay.stages.preorder.language_model import count_ngrams
from treesay.stages.preorder.translation import LONGEST_PHRASE
from treesay.training.wording.corpus import is_storable
from treesay.training.wording.ranker import alike, fit
from treesay.trees.skeleton import Example, Skeleton

_WIDEST = 12
_Phrase = tuple[tuple[int, ...], tuple[str, ...]]


def train_preorder(
    examples: Sequence[Example], vocabulary: Vocabulary, seed: int, progress: Progress
) -> Contents:
    progress("preorder", 0.0, "classifiers")
    trees, random = [skeleton for skeleton, _ in examples], np.random.default_rng(seed)
    sides = [
        (side_features(tree, node), tree.rows[node] < tree.rows[tree.heads[node]])
        for tree in trees
        for node in range(1, len(tree))
    ]
    weights = {"sides": _fitted(sides, random)}
    weights["pairs"] = _fitted([lesson for tree in trees for lesson in _pairs(tree)], random)
    progress("preorder", 0.5, "phrases")
    rankers = [Ranker(Part.of("preorder", weights), name) for name in ("sides", "pairs")]
    sentences = [[fold(word.form or word.lemma) for word in tree.words] for _, tree in examples]
    counts: dict[str, Counter[_Phrase]] = defaultdict(Counter)
    for tree, words in zip(trees, sentences, strict=True):
        order = draft_order(tree, *rankers)
        draft = [draft_form(tree.nodes[node], vocabulary) for node in order]
        for source, target in _phrases(draft, [tree.rows[node] for node in order], words):
            counts[source][target] += 1
    phrases = {
        source: [[*target, count] for target, count in own.most_common(5)]
        for source, own in counts.items()
        if own.total() > 1
    }
    progress("preorder", 1.0, f"{len(phrases):,} phrases")
    return {**weights, "phrases": phrases, **count_ngrams(sentences)}


def _fitted(lessons: list[tuple[list[int], bool]], random: np.random.Generator) -> NDArray[np.int8]:
    features = np.array([own for own, _ in lessons], np.uint32, ndmin=2)[: len(lessons)]
    return fit(alike(features, np.zeros(len(lessons))), [int(a) for _, a in lessons], random, 0.1)


def _pairs(tree: Skeleton) -> Iterator[tuple[list[int], bool]]:
    rows = tree.rows
    for head, dependents in enumerate(tree.dependents):
        for first, second in combinations(dependents[:_WIDEST], 2):
            if (is_before := rows[first] < rows[head]) == (rows[second] < rows[head]):
                yield pair_features(tree, first, second, is_before), rows[first] < rows[second]


def _phrases(draft: list[str], rows: list[int], words: list[str]) -> Iterator[tuple[str, _Phrase]]:
    """Each run of the draft that is a run of the sentence too. Which word is which is known."""
    for start in range(len(draft)):
        for end in range(start + 1, min(start + LONGEST_PHRASE, len(draft)) + 1):
            own = rows[start:end]
            forms = tuple(words[min(own) : max(own) + 1])
            if len(forms) == len(own) and is_storable(" ".join([*forms, *draft[start:end]])):
                order = tuple(sorted(range(len(own)), key=own.__getitem__))
                yield "\t".join(draft[start:end]), (order, forms)
