"""Learning which words take capitals that their lemmas lack."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treesay.modelfile.hashing import Codes
from treesay.morphology.edits import fold
from treesay.morphology.ranker import Floats
from treesay.morphology.vocabulary import Vocabulary
from treesay.stages.wording.context import Context, Templates
from treesay.stages.wording.typography import (
    ALL_CAPITALS,
    AS_IT_IS,
    CAPITAL,
    CASE_PRIORS,
    NAMEABLE,
    can_recase,
)
from treesay.training.wording.corpus import SpokenCorpus
from treesay.training.wording.ranker import alike, fit
from treesay.trees.batch import Column, Indices

# The share of sentences that are shown with their names in lower case.
_LOWER_CASE = 0.25
# A common word's capital is learnt against a weaker habit than it will be used with. So it gets one
# only where that is likely by far, for a wrong capital damages what was given.
_CASE_HABIT = 0.5
_NAME_USES, _MANY = 4, 20
_PLAIN_SHARE = 0.25


class CaseLessons(NamedTuple):
    """A row for each word that could be given capitals."""

    features: Codes
    cases: Indices
    # For each case but `AS_IT_IS`.
    priors: Floats
    # For each file, how many more sentences open with a capital than without.
    leads: Counter[str | None]


def names_of(corpus: SpokenCorpus, forms: list[str], vocabulary: Vocabulary) -> list[str]:
    """The words whose lemmas have capitals nearly every time, as *French* has, and *USA*."""
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for node, form, sound in zip(corpus.nodes, forms, corpus.sound, strict=True):
        if sound and node.upos in NAMEABLE and form.isalpha():
            spellings[node.upos, fold(form)][form] += 1
    return sorted(
        f"{upos}\t{name}"
        for (upos, folded), found in spellings.items()
        for name, count in found.most_common(1)
        if name != folded and count >= max(_NAME_USES, 4 * found[folded])
        # "Democratic" is only the commoner of two words.
        if not vocabulary.dictionary.lists(folded, upos) or (count >= _MANY and not found[folded])
    )


def case_lessons(
    corpus: SpokenCorpus, forms: list[str], context: Context, templates: Templates, random: Random
) -> CaseLessons:
    """What a corpus teaches, given its `forms` as inflection leaves them."""
    context.set_forms(np.arange(context.size), Column.of(forms := _lowered(corpus, forms, random)))
    rows = [row for row, form in enumerate(forms) if corpus.sound[row] and can_recase(form)]
    cases = np.array([_case(corpus.forms[row]) for row in rows], np.intp)
    places = np.array(rows, np.intp)
    opens = context.fact("opens")[places] > 0
    leads: Counter[str | None] = Counter()
    for row, case in zip(places[opens].tolist(), cases[opens].tolist(), strict=True):
        leads[corpus.files[row]] += 1 if case else -1
    is_name = np.array([corpus.nodes[row].upos in ("PROPN", "NUM", "X") for row in rows], np.bool_)
    priors = np.outer(np.where(is_name, 1, _CASE_HABIT), CASE_PRIORS[1:])
    return CaseLessons(context.features(templates, places), cases, priors, leads)


def thinned(lessons: CaseLessons, rng: np.random.Generator) -> CaseLessons:
    """With only a share of the many words that have no capitals, and priors that allow for that."""
    features, cases, priors, leads = lessons
    kept = (cases != AS_IT_IS) | (rng.random(len(cases)) < _PLAIN_SHARE)
    return CaseLessons(features[kept], cases[kept], priors[kept] - np.log(_PLAIN_SHARE), leads)


def opens_with_capital(lessons: CaseLessons) -> bool:
    """Transcripts of speech have no capitals, and must not outvote a treebank of writing."""
    return max(lessons.leads.values(), default=0) >= 0


def learn_cases(lessons: Sequence[CaseLessons], rng: np.random.Generator) -> NDArray[np.int8]:
    features, cases, priors = (np.concatenate([own[n] for own in lessons]) for n in range(3))
    return fit(alike(features, *priors.T), cases, rng)


def _lowered(corpus: SpokenCorpus, forms: list[str], random: Random) -> list[str]:
    """The forms, in some sentences as a lemmatiser would leave them that drops capitals."""
    lowered: list[str] = []
    for sentence in corpus.sentences:
        share = random.choice([0.3, 1.0]) if random.random() < _LOWER_CASE else 0.0
        for row in range(len(lowered), len(lowered) + len(sentence.order)):
            is_lowered = corpus.nodes[row].upos in ("PROPN", "PRON") and random.random() < share
            lowered.append(fold(forms[row]) if is_lowered else forms[row])
    return lowered


def _case(form: str) -> int:
    if form[0].islower():
        return AS_IT_IS
    return ALL_CAPITALS if form.isupper() and len(form) > 1 else CAPITAL
