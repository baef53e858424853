"""Learning to fill in the features that a tree leaves out."""

from collections import Counter
from typing import Any

import numpy as np

from treesay.language import Language
from treesay.training.wording.corpus import Corpus
from treesay.training.wording.ranker import fit_questions
from treesay.wording.agreement import feature_question, learnt_features
from treesay.wording.cues import Cues, values_of
from treesay.wording.tags import Tagset

# Agreement is plain to see in so many words, and in so many lessons of each feature.
_WORDS, _LESSONS = 200_000, 12_000
# Past so many repeats, one set of cues counts for ever less, which leaves room for the rare ones.
_REPEATS = 4


def learn_agreement(
    corpus: Corpus, tagset: Tagset, language: Language, rng: np.random.Generator
) -> Any:
    learnt = learnt_features(tagset)
    cases: dict[tuple[str, str], Counter[tuple[tuple[str, ...], str]]] = {}
    for skeleton, _, tags, *_ in corpus.sentences[:: 1 + len(corpus.nodes) // _WORDS]:
        cues = Cues(skeleton, [tag.feats for tag in tags], language)
        for node, (upos, _, feats) in enumerate(tags):
            if feats and upos in learnt:
                found, values = cues.of(node), values_of(feats)
                for name in learnt[upos]:
                    cases.setdefault((upos, name), Counter())[found, values.get(name, "")] += 1
    lessons = []
    for (upos, name), counts in cases.items():
        shown = [case for case, n in counts.items() for _ in range(_softened(n))]
        for place in rng.permutation(len(shown))[:_LESSONS]:
            found, value = shown[place]
            lessons.append((feature_question(upos, name, learnt[upos][name], found), value))
    return fit_questions(lessons, rng, rate=0.25, dropout=0.1)


def _softened(count: int) -> int:
    return count if count <= _REPEATS else round((_REPEATS * count) ** 0.5)
