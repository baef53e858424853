"""From a treebank's trees to the neural engine's part of a model file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import torch

from treesay.errors import TreesayError
from treesay.evaluation.metrics import corpus_scores
from treesay.modelfile import Contents
from treesay.ordering.derivation import spoken_order
from treesay.ordering.neural.decoding import derive
from treesay.training.export import export_graph
from treesay.training.neural.checkpoint import Checkpoint
from treesay.training.neural.learner import Learner
from treesay.training.neural.lessons import (
    MAX_TREE,
    Lesson,
    Vocabulary,
    batch_of,
    lesson_of,
    noisy_batches,
    plan_epoch,
    vocabulary_of,
)
from treesay.training.neural.settings import Settings, settings_for
from treesay.training.progress import Progress, silent
from treesay.trees.skeleton import Example

_NO_LIFTS = 1.0
_LIFT_THRESHOLDS = (_NO_LIFTS, 0.5, 0.35)
# After each epoch, about this many dev trees are scored for the progress bar.
_SHOWN_TREES = 400


def train_neural(
    examples: Sequence[Example],
    dev: Sequence[Example],
    *,
    seed: int = 0,
    jobs: int = 1,
    checkpoint: Path | None = None,
    progress: Progress = silent,
    settings: Settings | None = None,
) -> Contents:
    """Train the ordering network, and let `dev` decide how readily words are lifted."""
    progress("neural", 0.0, "")
    lessons = [lesson_of(skeleton) for skeleton, _ in examples if 1 < len(skeleton) <= MAX_TREE]
    if not lessons:
        cause = f"no tree has from 2 to {MAX_TREE} words, so there is no order to learn"
        raise TreesayError(cause, "give whole sentences, or use --engine grammar")
    settings = settings or settings_for(sum(len(lesson.skeleton) for lesson in lessons))
    vocabulary = vocabulary_of(lessons)
    saved = Checkpoint(checkpoint, lessons, settings, seed) if checkpoint else None
    with _torch_set_up(jobs):
        _random_for(seed, 0)
        learner = Learner(len(vocabulary.keys), settings)
        first = saved.restore(learner) if saved else 0
        score = ", resumed" if first else ""
        for epoch in range(first, settings.epochs):
            for done in _epoch(learner, lessons, vocabulary, settings, epoch, seed):
                progress("neural", done, f"epoch {epoch + 1} of {settings.epochs}{score}")
            if saved:
                saved.save(learner, epoch + 1)
            sample = dev[:: 1 + len(dev) // _SHOWN_TREES]
            score = f", dev order {_order_bleu(learner, vocabulary, 0.5, sample):.1f}"
        bleu = {t: _order_bleu(learner, vocabulary, t, dev) for t in _LIFT_THRESHOLDS}
        threshold = max(bleu, key=bleu.__getitem__)
        graphs = _graphs(learner, lessons, vocabulary)
    remark = f"dev BLEU with true forms {bleu[threshold]:.2f}; {bleu[_NO_LIFTS]:.2f} without lifts"
    progress("neural", 1.0, remark)
    return {"vocabulary": vocabulary.keys, "lift_threshold": threshold, **graphs}


@contextmanager
def _torch_set_up(jobs: int) -> Iterator[None]:
    """Set torch's global state for the training, and leave it to the caller as it was."""
    threads = torch.get_num_threads()
    torch.set_num_threads(jobs)
    # Weights that decay towards zero would slow every product down.
    torch.set_flush_denormal(True)
    try:
        with torch.random.fork_rng(), torch.enable_grad():  # type: ignore[no-untyped-call]
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


def _random_for(seed: int, stage: int) -> np.random.Generator:
    """Seed torch and numpy anew for each epoch, so that a resumed training draws the same."""
    random = np.random.default_rng([seed % 2**64, stage])
    torch.manual_seed(int(random.integers(2**62)))
    return random


def _epoch(
    learner: Learner,
    lessons: Sequence[Lesson],
    vocabulary: Vocabulary,
    settings: Settings,
    epoch: int,
    seed: int,
) -> Iterator[float]:
    """Learn from every lesson once. After each step, yields the share of all training done."""
    random = _random_for(seed, 1 + epoch)
    groups = plan_epoch(lessons, settings.batch_words, random)
    for step, batch in enumerate(noisy_batches(groups, vocabulary, settings, random)):
        done = (epoch + step / len(groups)) / settings.epochs
        learner.learn(batch, done)
        yield done


def _order_bleu(
    learner: Learner, vocabulary: Vocabulary, lift_threshold: float, dev: Sequence[Example]
) -> float:
    """BLEU when every word gets its true form, so that only the order counts."""
    skeletons = [example.skeleton for example in dev]
    derivations = derive(learner, vocabulary.keys, lift_threshold, skeletons, 1)
    outputs, references = [], []
    for (skeleton, tree), derivation in zip(dev, derivations, strict=True):
        forms = [word.form for word in tree.words]
        outputs.append(" ".join(forms[skeleton.rows[node]] for node in spoken_order(derivation)))
        references.append(" ".join(forms))
    return corpus_scores(outputs, references)["bleu"] if dev else 0.0


def _graphs(learner: Learner, lessons: Sequence[Lesson], vocabulary: Vocabulary) -> Contents:
    network = learner.network.cpu()
    batch = batch_of([lessons[0], lessons[-1]], vocabulary)
    inputs = {name: torch.from_numpy(array) for name, array in batch.inputs.items()}
    varying = {"features": [0, 1], "heads": [0], "paths": [0, 1, 2]}
    encoder = export_graph(network.encoder, inputs, ["vectors", "lifts"], varying)
    pairs = {"vectors": network.encoder(**inputs)[0].detach().flatten(0, 1)}
    pairs |= {name: torch.from_numpy(array) for name, array in batch.families.pairs.items()}
    scorer = export_graph(network.scorer, pairs, ["scores"], {name: [0] for name in pairs})
    return {"encoder": encoder, "scorer": scorer}
