"""From a treebank's trees to the neural engine's part of a model file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import torch

from treesay.batch.derivation import spoken_order
from treesay.batch.trees import Batch
from treesay.errors import TreesayError
from treesay.evaluation.metrics import corpus_scores
from treesay.modelfile import Contents
from treesay.progress import Progress, silent
from treesay.stages.ordering.neural.decoding import derive
from treesay.training.networks.batching import MAX_TREE, plan_epoch
from treesay.training.networks.checkpoint import Checkpoint
from treesay.training.networks.epochs import run_epochs, shown_sample
from treesay.training.networks.export import ENCODER_AXES, export_graph
from treesay.training.networks.learner import torch_set_up
from treesay.training.networks.settings import ordering_settings
from treesay.training.ordering.crf import loss_and_gradient
from treesay.training.ordering.learner import OrderLearner
from treesay.training.ordering.lessons import OrderLesson, batch_of, lesson_of, versions_of
from treesay.trees.skeleton import Example, Skeleton

_NO_LIFTS = 1.0
_LIFT_THRESHOLDS = (_NO_LIFTS, 0.5, 0.35)
_TEMPERATURES = (1.0, 1.2, 1.4, 1.7, 2.0, 2.4, 3.0)


def train_neural(
    sentences: Sequence[Sequence[Example]],
    dev: Sequence[Example],
    *,
    epochs: int | None = None,
    width: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    checkpoint: Path | None = None,
    progress: Progress = silent,
) -> Contents:
    """Train the ordering network on sentences, each given as its tree in one release or several.

    `dev` decides how sure the network is, and how readily it lifts words.
    """
    show = partial(progress, "neural")
    show(0.0, "")
    random = Random(seed)
    editions = ([skeleton for skeleton, _ in trees if _fits(skeleton)] for trees in sentences)
    lessons = [versions_of(skeletons, random) for skeletons in editions if skeletons]
    if not lessons:
        cause = f"no tree has from 2 to {MAX_TREE} words, so there is no order to learn"
        raise TreesayError(cause, "give whole sentences, or use --engine grammar")
    trees = [lesson.skeleton for versions in lessons for lesson in versions]
    sizes = [len(versions[0].skeleton) for versions in lessons]
    settings = ordering_settings(sum(sizes), width, epochs)
    saved = Checkpoint(checkpoint, trees, settings, seed) if checkpoint else None
    sample = shown_sample(dev)
    with torch_set_up(seed, jobs):
        learner = OrderLearner(lessons, settings)
        run_epochs(
            learner, sizes, seed, saved, show, lambda: f"dev {_bleu(learner, 0.5, sample):.1f}"
        )
        learner.network.scorer.cool(_temperature(learner, _lessons(dev)))
        bleu = {threshold: _bleu(learner, threshold, dev) for threshold in _LIFT_THRESHOLDS}
        threshold = max(bleu, key=bleu.__getitem__)
        graphs = _graphs(learner)
    show(
        1.0, f"dev BLEU with true forms {bleu[threshold]:.2f}; {bleu[_NO_LIFTS]:.2f} without lifts"
    )
    return {"vocabulary": learner.vocabulary.keys, "lift_threshold": threshold, **graphs}


def _fits(skeleton: Skeleton) -> bool:
    return 1 < len(skeleton) <= MAX_TREE


def _lessons(examples: Sequence[Example]) -> list[OrderLesson]:
    return [lesson_of(skeleton) for skeleton, _ in examples if _fits(skeleton)]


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


def _bleu(learner: OrderLearner, lift_threshold: float, dev: Sequence[Example]) -> float:
    """BLEU when every word gets its true form, so that only the order counts."""
    trees = Batch(example.skeleton for example in dev)
    derivations = derive(learner, learner.vocabulary.keys, lift_threshold, trees, 1) if dev else []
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
