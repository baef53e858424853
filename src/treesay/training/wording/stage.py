"""Training the wording stage. It needs no torch."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from treesay.modelfile import Contents, Part
from treesay.training.progress import Progress, silent
from treesay.training.wording.corpus import Corpus, read_corpus
from treesay.training.wording.forms import learn_forms
from treesay.training.wording.fusion import learn_fusions
from treesay.training.wording.ranker import fit
from treesay.trees.skeleton import Example
from treesay.wording.agreement import Cues
from treesay.wording.context import Context, Sentence
from treesay.wording.edits import fold, with_capitals
from treesay.wording.inflection import FORM_FEATURES, form_choices, is_fixed
from treesay.wording.paradigms import Option, Paradigms, Vocabulary
from treesay.wording.tables import pack_table
from treesay.wording.tags import Tag, Tagset
from treesay.wording.typography import (
    ALL_CAPITALS,
    AS_IT_IS,
    CAPITAL,
    can_recase,
    case_choices,
    space_choices,
)

# The share of sentences that are shown without XPOS, as users' trees often come.
_WITHOUT_XPOS = 0.15
# A learning rate and a dropout. How the next word begins is a rule (a, an), and is learnt fast.
# All else is mostly style, and easily learnt by heart.
_SOUND, _STYLE = (0.8, 0.0), (0.07, 0.3)
# Agreement is plain to see in this many sentences.
_AGREEMENT_SAMPLE = 6000


def train_wording(
    examples: Sequence[Example], *, seed: int = 0, progress: Progress = silent
) -> Contents:
    """Learn forms, multiword tokens, capitals and spacing from trees in their spoken order."""
    rng = np.random.default_rng(seed)
    progress("wording", 0.0, "lexicon")
    corpus = read_corpus(examples)
    contents = learn_forms(corpus.sightings(), rng)
    part = Part.of("wording", contents)
    vocabulary = Vocabulary(part)
    contents |= _count_cues(corpus.sentences, vocabulary.tagset)
    progress("wording", 0.4, "forms in context")
    # The forms as inflection gives them: with the lemma's capitals, and no others.
    forms = [
        node.lemma if is_fixed(node) else with_capitals(fold(form), node.lemma)
        for node, form in zip(corpus.nodes, corpus.forms, strict=True)
    ]
    shown = [_blanked(s) if rng.random() < _WITHOUT_XPOS else s for s in corpus.sentences]
    context = Context(shown, forms)
    contents["form-weights"] = _learn_choice(corpus, context, vocabulary, part, rng)
    progress("wording", 0.7, "capitals and spaces")
    contents["case-weights"], capitals = _learn_cases(corpus, context, forms, rng)
    contents["habits"] += ["capitals"] * capitals
    contents["space-weights"] = _learn_spaces(corpus, context, rng)
    contents |= learn_fusions(corpus, context, rng)
    progress("wording", 1.0, "")
    return contents


def _blanked(sentence: Sentence) -> Sentence:
    return sentence._replace(tags=[Tag(upos, "", feats) for upos, _, feats in sentence.tags])


def _count_cues(sentences: list[Sentence], tagset: Tagset) -> dict[str, Any]:
    counts: Counter[tuple[int, tuple[str, ...]]] = Counter()
    numbers = {tag: tagset.numbers[tag.cell] for tag in tagset.tags if tag.feats}
    for skeleton, _, tags, _ in sentences[:: 1 + len(sentences) // _AGREEMENT_SAMPLE] * bool(
        numbers
    ):
        cues = Cues(skeleton, [tag.feats for tag in tags])
        counts.update((numbers[tag], cues.of(n)) for n, tag in enumerate(tags) if tag in numbers)
    table: dict[str, Counter[int]] = defaultdict(Counter)
    for (cell, found), count in counts.items():
        for cue in ("", *found):
            table[cue][cell] += count
    return pack_table("cues", {c: sorted(n.items()) for c, n in table.items() if n.total() > 2})


def _learn_choice(
    corpus: Corpus, context: Context, vocabulary: Vocabulary, part: Part, rng: np.random.Generator
) -> Any:
    """Learn to choose among a word's forms, each time as if that use of it had not been seen."""
    paradigms = Paradigms(part, vocabulary)
    uses: dict[tuple[str, Tag], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, node in enumerate(corpus.nodes):
        if corpus.sound[row]:
            uses[node.lemma, corpus.tags[row]][fold(corpus.forms[row])].append(row)
    entries = {lemma: vocabulary.entries(lemma) for lemma in {lemma for lemma, _ in uses}}
    found = paradigms.evidence([(lemma, tag, entries[lemma]) for lemma, tag in uses])
    rows: list[int] = []
    options: list[list[Option]] = []
    right: list[int] = []
    for ((lemma, _), places), evidence in zip(uses.items(), found, strict=True):
        if len(evidence.sightings.keys() | evidence.guesses.keys()) < 2:
            continue
        for form, own in places.items():
            others = {f: n - (f == form) for f, n in evidence.sightings.items()}
            rest = evidence._replace(sightings={f: n for f, n in others.items() if n > 0.01})
            offered = paradigms.options(lemma, rest)
            folded = [fold(option.form) for option in offered]
            if len(offered) > 1 and form in folded:
                rows += own
                options += [offered] * len(own)
                right += [folded.index(form)] * len(own)
    paces = [_SOUND if "next.first" in text else _STYLE for text in FORM_FEATURES.texts]
    choices = form_choices(context, np.array(rows, np.intp), options)
    return fit(choices, right, rng, [rate for rate, _ in paces], [hidden for _, hidden in paces])


def _learn_cases(
    corpus: Corpus, context: Context, forms: list[str], rng: np.random.Generator
) -> tuple[Any, bool]:
    """The weights, and whether sentences begin with a capital."""
    rows = [row for row, form in enumerate(forms) if corpus.sound[row] and can_recase(form)]
    cases = np.array([_case(corpus.forms[row]) for row in rows], np.intp)
    places = np.array(rows, np.intp)
    opening = cases[context.fact("opens")[places] > 0]
    capitals = 2 * np.count_nonzero(opening) >= len(opening)
    return fit(case_choices(context, places), cases, rng), bool(capitals)


def _case(form: str) -> int:
    if form[0].islower():
        return AS_IT_IS
    return ALL_CAPITALS if form.isupper() and len(form) > 1 else CAPITAL


def _learn_spaces(corpus: Corpus, context: Context, rng: np.random.Generator) -> Any:
    known = np.array([space is not None for space in corpus.spaces])
    tight = np.array([not space for space in corpus.spaces], np.intp)
    rows = np.flatnonzero(known & context.has_next())
    return fit(space_choices(context, rows), tight[rows], rng)
