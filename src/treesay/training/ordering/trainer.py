"""From a treebank's trees to the neural engine's part of a model file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import torch

from treesay.errors import TreesayError
from treesay.evaluation.metrics import corpus_scores
from treesay.modelfile import Contents, Part
from treesay.progress import Progress, silent
from treesay.stages.derivation import spoken_order
from treesay.stages.ordering.neural.decoding import derive
from treesay.stages.ordering.neural.seams import NO_SEAMS, Seams
from treesay.training.networks.batching import (
    MAX_TREE,
    common_features,
    in_batches,
    least_shown,
    plan_epoch,
)
from treesay.training.networks.checkpoint import Checkpoint
from treesay.training.networks.epochs import run_epochs, shown_sample
from treesay.training.networks.export import ENCODER_AXES, export_graph
from treesay.training.networks.learner import torch_set_up
from treesay.training.networks.settings import Settings, ordering_settings, student_settings
from treesay.training.ordering.crf import loss_and_gradient
from treesay.training.ordering.learner import OrderLearner
from treesay.training.ordering.lessons import (
    OrderLesson,
    batch_of,
    has_order,
    lesson_of,
    typical_trees,
    versions_of,
)
from treesay.training.ordering.seams import count_seams
from treesay.training.ordering.silver import SilverLearner, blocks_of
from treesay.training.ordering.teachers import Teachers
from treesay.training.reuse import network_checksum
from treesay.training.text.silver import Silver
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Example, Skeleton

_NO_LIFTS = 1.0
_LIFT_THRESHOLDS = (_NO_LIFTS, 0.5, 0.35)
_TEMPERATURES = (1.0, 1.2, 1.4, 1.7, 2.0, 2.4, 3.0)


def train_neural(
    sentences: Sequence[Sequence[Example]],
    dev: Sequence[Example],
    *,
    silver: Silver | None = None,
    teachers: Sequence[Part] = (),
    epochs: int | None = None,
    width: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    checkpoint: Path | None = None,
    progress: Progress = silent,
) -> Contents:
    """Train the ordering network on sentences, each given as its tree in one release or several.

    It learns from `silver` and from `teachers` too. `dev` decides how sure it is, and how readily
    it lifts words.
    """
    show = partial(progress, "neural")
    show(0.0, "")
    random = Random(seed)
    editions = ([skeleton for skeleton, _ in trees if has_order(skeleton)] for trees in sentences)
    lessons = [versions_of(skeletons, random) for skeletons in editions if skeletons]
    if not lessons:
        cause = f"no tree has from 2 to {MAX_TREE} words, so there is no order to learn"
        raise TreesayError(cause, "give whole sentences, or use --engine grammar")
    trees = [lesson.skeleton for versions in lessons for lesson in versions]
    sizes = [len(versions[0].skeleton) for versions in lessons]
    settings = (student_settings if teachers else ordering_settings)(sum(sizes), width, epochs)
    if silver and silver.words > sum(sizes):  # There is less to learn by heart.
        settings = replace(settings, dropout=settings.dropout / 2)
    # Other silver trees or teachers make another training, as another seed does.
    run = seed + (silver.checksum if silver else 0) + sum(map(network_checksum, teachers))
    saved = Checkpoint(checkpoint, trees, settings, run) if checkpoint else None
    seams = count_seams(_with_silver([versions[0].skeleton for versions in lessons], silver))
    sample = shown_sample(dev)
    with torch_set_up(seed, jobs):
        learner = _learner(lessons, settings, silver, seed)
        learner.teachers = Teachers(teachers, learner.vocabulary.keys) if teachers else None
        run_epochs(
            learner, sizes, seed, saved, show, lambda: f"dev {_bleu(learner, 0.5, sample):.1f}"
        )
        learner.network.scorer.cool(_temperature(learner, _lessons(dev)))
        bleu = {threshold: _bleu(learner, threshold, dev, seams) for threshold in _LIFT_THRESHOLDS}
        threshold = max(bleu, key=bleu.__getitem__)
        graphs = _graphs(learner)
    show(
        1.0, f"dev BLEU with true forms {bleu[threshold]:.2f}; {bleu[_NO_LIFTS]:.2f} without lifts"
    )
    arrays = {
        "vocabulary": learner.vocabulary.keys,
        "seams": seams.keys,
        "seam-bonuses": seams.bonuses,
    }
    return {**arrays, "lift_threshold": threshold, **graphs}


def _learner(
    lessons: list[list[OrderLesson]], settings: Settings, silver: Silver | None, seed: int
) -> OrderLearner:
    vocabulary = common_features(
        _with_silver(typical_trees(lessons), silver), least_shown(settings)
    )
    if silver:
        return SilverLearner(lessons, vocabulary, settings, silver, seed)
    return OrderLearner(lessons, vocabulary, settings)


def _with_silver(trees: Sequence[Skeleton], silver: Silver | None) -> Iterator[Batch]:
    """The treebanks come last, so that a full tally forgets least of them."""
    yield from map(Batch, blocks_of(silver) if silver else ())
    yield from in_batches(trees)


def _lessons(examples: Sequence[Example]) -> list[OrderLesson]:
    return [lesson_of(skeleton) for skeleton, _ in examples if has_order(skeleton)]


def _temperature(learner: OrderLearner, dev: Sequence[OrderLesson]) -> float:
    """The temperature at which dev's true orders are likeliest."""
    losses = np.zeros(len(_TEMPERATURES))
    sizes = [len(lesson.skeleton) for lesson in dev]
    for indexes in plan_epoch(sizes, 1000, np.random.default_rng(0)) if dev else ():
        batch = batch_of([dev[index] for index in indexes], learner.vocabulary)
        starts, before, pairs = batch.families
        vectors = learner.encode(batch.inputs)[0]
        scores = learner.score(vectors.reshape(-1, vectors.shape[2]), pairs)
        cooled = (scores / np.float32(temperature) for temperature in _TEMPERATURES)
        losses += [loss_and_gradient(s, starts, before, batch.truth, 0.0)[0] for s in cooled]
    return _TEMPERATURES[losses.argmin()]


def _bleu(
    learner: OrderLearner, lift_threshold: float, dev: Sequence[Example], seams: Seams = NO_SEAMS
) -> float:
    """BLEU when every word gets its true form, so that only the order counts."""
    trees = Batch(example.skeleton for example in dev)
    derivations = (
        derive(learner, learner.vocabulary.keys, lift_threshold, trees, 1, seams)[0] if dev else []
    )
    outputs, references = [], []
    for (skeleton, tree), derivation in zip(dev, derivations, strict=True):
        forms = [word.form for word in tree.words]
        outputs.append(" ".join(forms[skeleton.rows[node]] for node in spoken_order(derivation)))
        references.append(" ".join(forms))
    return corpus_scores(outputs, references)["bleu"] if dev else 0.0


def _graphs(learner: OrderLearner) -> Contents:
    network = learner.network.cpu()
    batch = batch_of([learner.sentences[0][0], learner.sentences[-1][0]], learner.vocabulary)
    inputs = {name: torch.from_numpy(array) for name, array in batch.inputs.items()}
    encoder = export_graph(network.encoder, inputs, ["vectors", "lifts"], ENCODER_AXES)
    pairs = {"vectors": network.encoder(**inputs)[0].detach().flatten(0, 1)}
    pairs |= {name: torch.from_numpy(array) for name, array in batch.families.pairs.items()}
    scorer = export_graph(network.scorer, pairs, ["scores"], {name: [0] for name in pairs})
    return {"encoder": encoder, "scorer": scorer}
