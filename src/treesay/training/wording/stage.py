"""Training the wording stage. It needs no torch."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from treesay.language import Language, language_of
from treesay.modelfile import Contents, Part
from treesay.morphology.edits import fold, with_capitals
from treesay.morphology.paradigms import Form, Paradigms
from treesay.morphology.slots import LEXICAL
from treesay.morphology.tags import Tag, without
from treesay.morphology.vocabulary import Vocabulary
from treesay.progress import Progress, silent
from treesay.stages.wording.context import Context, Speech, Templates
from treesay.stages.wording.inflection import form_choices, is_fixed
from treesay.stages.wording.typography import space_priors
from treesay.training.conventions import rehung
from treesay.training.wording.agreement import learn_agreement
from treesay.training.wording.capitals import (
    case_lessons,
    learn_cases,
    names_of,
    opens_with_capital,
    thinned,
)
from treesay.training.wording.contractions import learn_contracting, spell_out
from treesay.training.wording.corpus import Said, SpokenCorpus, other_lemmas, read_corpus
from treesay.training.wording.forms import learn_forms
from treesay.training.wording.fusion import learn_fusions
from treesay.training.wording.ranker import alike, fit
from treesay.training.wording.resources import Resources
from treesay.training.wording.tables import learn_tables
from treesay.training.wording.templates import TEMPLATES
from treesay.trees.batch import Batch, Column
from treesay.trees.skeleton import Example

# The shares of sentences that are shown without XPOS, as users' trees often come, and with their
# marks hung elsewhere.
_WITHOUT_XPOS, _REHUNG = 0.2, 0.3
# The share that is shown without the features that other treebanks leave out.
_OTHER_HABITS, _HABITUAL = 0.15, (*LEXICAL, "Clitic=", "Poss=", "VerbForm=", "Voice=")
# A learning rate and a dropout. How the next word begins is a rule (a, an), and is learnt fast.
# All else is mostly style, and easily learnt by heart.
_SOUND, _STYLE = (0.8, 0.0), (0.07, 0.3)


def train_wording(
    sentences: Sequence[Sequence[Example]],
    resources: Resources,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> tuple[Contents, dict[str, Any]]:
    """Learn forms, multiword tokens, capitals and spacing from sentences, each with its editions.

    Also gives what the model is to hold of its language.
    """
    rng, random = np.random.default_rng(seed), Random(seed)
    progress("wording", 0.0, "lexicon")
    corpus = read_corpus([editions[0] for editions in sentences])
    tables = learn_tables(corpus, resources.tables)
    language, full = language_of(tables), spell_out(corpus)
    sightings = full.sightings()
    known = {(fold(lemma), tag.cell) for lemma, tag, _ in sightings}
    for (lemma, tag, form), count in (other_lemmas(sentences) + resources.silver).items():
        if (fold(lemma), tag.cell) not in known:
            sightings[lemma, tag, form] = count
    contents = learn_forms(sightings, resources, language, rng)
    contents["templates"] = TEMPLATES | {"form": (*TEMPLATES["form"], *language.form_rules)}
    vocabulary = Vocabulary(part := Part.of("wording", contents), language)
    progress("wording", 0.3, "agreement")
    contents["agreement-weights"] = learn_agreement(corpus, vocabulary.tagset, language, rng)
    progress("wording", 0.5, "forms in context")
    speech, context = _shown(corpus, _inflected(full, vocabulary), vocabulary, random)
    contents["form-weights"] = _learn_choice(full, context, vocabulary, part, language, rng)
    features = partial(context.features, Templates(part, "contraction"))
    contents["contraction-weights"] = learn_contracting(
        corpus, full, speech, features, language, rng
    )
    progress("wording", 0.7, "capitals and spaces")
    context.set_forms(np.arange(context.size), Column.of(forms := _inflected(corpus, vocabulary)))
    contents["space-weights"] = _learn_spaces(corpus, context, Templates(part, "space"), rng)
    contents |= learn_fusions(corpus, speech, context, Templates(part, "fusion"), rng)
    # Of two spellings the later counts, and so the treebank's.
    contents["names"] = [f"PROPN\t{name}" for name in sorted(resources.names)]
    contents["names"] += names_of(corpus, forms, vocabulary)
    templates = Templates(part, "case")
    lessons = [case_lessons(corpus, forms, context, templates, random)]
    for text in resources.text():
        forms = _inflected(text, vocabulary)
        _, context = _shown(text, forms, vocabulary, random)
        lessons.append(thinned(case_lessons(text, forms, context, templates, random), rng))
    contents["case-weights"], capitals = learn_cases(lessons, rng), opens_with_capital(lessons[0])
    contents["habits"] += ["contractions", "doubt", "inference", *["capitals"] * capitals]
    progress("wording", 1.0, "")
    return contents, tables


def _inflected(corpus: SpokenCorpus, vocabulary: Vocabulary) -> list[str]:
    """The forms as inflection gives them: with the lemma's capitals, and marks as their lemmas."""
    return [
        node.lemma
        if is_fixed(node) or (node.upos == "PUNCT" and not any(map(str.isalnum, node.lemma)))
        else with_capitals(fold(form), vocabulary.script.cased(node.lemma))
        for node, form in zip(corpus.nodes, corpus.forms, strict=True)
    ]


def _shown(
    corpus: SpokenCorpus, forms: list[str], vocabulary: Vocabulary, random: Random
) -> tuple[Speech, Context]:
    """A corpus as the wording would meet it, some of it under other treebanks' habits."""
    shown = [_varied(sentence, random) for sentence in corpus.sentences]
    trees, orders = Batch(said.skeleton for said in shown), [said.order for said in shown]
    speech = Speech(trees, orders, vocabulary.language.quotes)
    tags = Column.of(said.tags[node] for said in shown for node in said.order)
    return speech, Context(speech, tags, Column.of(forms), vocabulary.alphabet)


def _varied(sentence: Said, random: Random) -> Said:
    skeleton, order, tags, *_ = sentence
    if random.random() < _WITHOUT_XPOS:
        tags = [Tag(upos, "", feats) for upos, _, feats in tags]
    if random.random() < _OTHER_HABITS:
        tags = [Tag(upos, xpos, without(feats, _HABITUAL)) for upos, xpos, feats in tags]
    if random.random() < _REHUNG:
        skeleton = rehung(skeleton, random)
        tags, order = [tags[order[row]] for row in skeleton.rows], skeleton.row_order()
    return Said(skeleton, order, tags)


def _learn_choice(
    corpus: SpokenCorpus,
    context: Context,
    vocabulary: Vocabulary,
    part: Part,
    language: Language,
    rng: np.random.Generator,
) -> Any:
    """Learn to choose among a word's forms, each time as if that use of it had not been seen."""
    paradigms = Paradigms(part, vocabulary)
    uses: dict[tuple[str, Tag], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, node in enumerate(corpus.nodes):
        if corpus.sound[row]:
            uses[node.lemma, corpus.tags[row]][fold(corpus.forms[row])].append(row)
    found = paradigms.witnesses.evidence(list(uses))
    rows: list[int] = []
    options: list[list[Form]] = []
    right: list[int] = []
    for ((lemma, tag), places), evidence in zip(uses.items(), found, strict=True):
        if len({*evidence.sightings, *evidence.guesses, *evidence.listed}) < 2:
            continue
        for form, own in places.items():
            others = {f: n - (f == form) for f, n in evidence.sightings.items()}
            rest = evidence._replace(sightings={f: n for f, n in others.items() if n > 0.01})
            offered = paradigms.options(lemma, tag, rest)
            folded = [fold(option.form) for option in offered]
            if len(offered) > 1 and form in folded:
                rows += own
                options += [offered] * len(own)
                right += [folded.index(form)] * len(own)
    templates = Templates(part, "form")
    paces = [
        _SOUND if "next.first" in text or text in language.form_rules else _STYLE
        for text in templates.texts
    ]
    choices = form_choices(context.features(templates, np.array(rows, np.intp)), options)
    return fit(choices, right, rng, [rate for rate, _ in paces], [hidden for _, hidden in paces])


def _learn_spaces(
    corpus: SpokenCorpus, context: Context, templates: Templates, rng: np.random.Generator
) -> Any:
    known = np.array([space is not None for space in corpus.spaces])
    tight = np.array([not space for space in corpus.spaces], np.intp)
    rows = np.flatnonzero(known & context.has_next())
    return fit(
        alike(context.features(templates, rows), space_priors(context)[rows]), tight[rows], rng
    )
