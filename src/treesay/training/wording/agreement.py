"""Learning to fill in the features that a tree leaves out."""

from collections import Counter
from typing import Any

import numpy as np

from treesay.grammar.arcs import Arcs
from treesay.grammar.families import grammar_of
from treesay.language import Language
from treesay.morphology.ranker import Question
from treesay.morphology.tags import Tagset, values_of
from treesay.stages.wording.tag_odds import cue_features, cues_of, learnt_features, value_labels
from treesay.training.wording.corpus import SpokenCorpus
from treesay.training.wording.ranker import fit_questions

# Agreement is plain to see in so many words, and in so many lessons of each feature.
_WORDS, _LESSONS = 200_000, 12_000
# Past so many repeats, one set of cues counts for ever less, which leaves room for the rare ones.
_REPEATS = 4


def learn_agreement(
    corpus: SpokenCorpus, tagset: Tagset, language: Language, rng: np.random.Generator
) -> Any:
    learnt, grammar = learnt_features(tagset), grammar_of(language.name)
    cases: dict[tuple[str, str], Counter[tuple[tuple[str, ...], str]]] = {}
    for skeleton, _, tags, *_ in corpus.sentences[:: 1 + len(corpus.nodes) // _WORDS]:
        arcs = Arcs.of(skeleton)
        for node, (upos, _, feats) in enumerate(tags):
            if feats and upos in learnt:
                found, stated = cues_of(arcs, arcs.words[node], grammar), values_of(feats)
                for name in learnt[upos]:
                    cases.setdefault((upos, name), Counter())[found, stated.get(name, "")] += 1
    lessons = []
    for (upos, name), counts in cases.items():
        shown = [case for case, n in counts.items() for _ in range(_softened(n))]
        values = learnt[upos][name]
        labels, priors = value_labels(upos, name, values), [0.0] * len(values)
        for found, value in map(shown.__getitem__, rng.permutation(len(shown))[:_LESSONS]):
            question = Question(values, cue_features(found), labels, priors, [[]] * len(values))
            lessons.append((question, value))
    return fit_questions(lessons, rng, rate=0.25, dropout=0.1)


def _softened(count: int) -> int:
    return count if count <= _REPEATS else round((_REPEATS * count) ** 0.5)
