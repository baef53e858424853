"""From pairs of trees to the completion's part of a model file."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np
import torch
from torch import Tensor

from treesay.errors import TreesayError
from treesay.modelfile import Contents, Part
from treesay.progress import Progress, silent
from treesay.stages.completion.learnt import Labels, complete
from treesay.stages.completion.plans import STEPS
from treesay.stages.inventory import take_inventory
from treesay.stages.network.running import Floats, Inputs
from treesay.training.completion.lessons import Lesson, make_lessons
from treesay.training.completion.network import CompletionNetwork
from treesay.training.completion.pairs import TreePair
from treesay.training.completion.teachers import Teacher
from treesay.training.networks.batching import MAX_TREE, hide_features, padded, vocabulary_of
from treesay.training.networks.checkpoint import Checkpoint
from treesay.training.networks.epochs import run_epochs, shown_sample
from treesay.training.networks.export import ENCODER_AXES, export_graph
from treesay.training.networks.learner import Learner, array_of, torch_set_up
from treesay.training.networks.settings import Settings, completion_settings
from treesay.trees.batch import Batch
from treesay.trees.skeleton import Skeleton


class CompletionLearner(Learner):
    def __init__(self, lessons: Sequence[Lesson], labels: Labels, settings: Settings) -> None:
        self.lessons, self.labels = lessons, labels
        self.teachers: list[Teacher] = []
        self.vocabulary = vocabulary_of([lesson.skeleton for lesson in lessons])
        self.network = CompletionNetwork(len(self.vocabulary.keys), labels.sizes, settings)
        super().__init__(self.network, settings)

    def loss(self, lessons: list[int], random: np.random.Generator) -> Tensor:
        inputs, grid = padded([self.lessons[n].skeleton for n in lessons], self.vocabulary)
        hide_features(inputs, self.vocabulary, self.settings, random)
        labels = np.vstack([*(self.lessons[n].labels for n in lessons), [-1] * len(STEPS)])
        truth = labels[grid.ravel()]
        steps = self.network(**self.tensors(inputs), truth=self.tensor(truth))
        beliefs = [teacher.beliefs(inputs, truth) for teacher in self.teachers]
        losses = [
            self.cross_entropy(scores, true, taught)
            for scores, true, *taught in zip(steps, truth.T, *beliefs, strict=True)
        ]
        return torch.stack(losses).sum()

    @torch.no_grad()
    def decide(self, inputs: Inputs) -> Sequence[Floats]:
        return [array_of(step) for step in self.network.eval()(**self.tensors(inputs))]


def train_completion(
    pairs: Sequence[TreePair],
    dev: Sequence[TreePair],
    *,
    teachers: Sequence[Part] = (),
    seed: int = 0,
    jobs: int = 1,
    checkpoint: Path | None = None,
    progress: Progress = silent,
) -> Contents:
    """Train the network that gives a deep tree its relations, features and function words."""
    show = partial(progress, "completion")
    show(0.0, "")
    pairs = [pair for pair in pairs if len(pair.deep) <= MAX_TREE]
    if not pairs:
        raise TreesayError(f"every deep tree has over {MAX_TREE} nodes", "give single sentences")
    lessons, labels = make_lessons(pairs)
    trees = [lesson.skeleton for lesson in lessons]
    sizes = [len(tree) for tree in trees]
    settings = completion_settings(sum(sizes), bool(teachers))
    run = seed + sum(crc32(teacher.raw("network")) for teacher in teachers)
    saved = Checkpoint(checkpoint, trees, settings, run) if checkpoint else None
    sample = shown_sample(dev)
    with torch_set_up(seed, jobs):
        own = Part.of("completion", labels)
        learner = CompletionLearner(lessons, Labels(own), settings)
        learner.teachers = [Teacher(part, own, learner.vocabulary.keys) for part in teachers]
        run_epochs(learner, sizes, seed, saved, show, lambda: _dev_score(learner, sample))
        learner.network.encourage()
        show(1.0, _dev_score(learner, dev))
        inputs, _ = padded([trees[0], max(trees, key=len)], learner.vocabulary)
        tensors = {name: torch.from_numpy(array) for name, array in inputs.items()}
        graph = export_graph(learner.network, tensors, STEPS, ENCODER_AXES)
    return {
        "vocabulary": learner.vocabulary.keys,
        "network": graph,
        **labels,
        **take_inventory(trees, [pair.shallow for pair in pairs]),
    }


def _dev_score(learner: CompletionLearner, dev: Sequence[TreePair]) -> str:
    """F1 over words, each with its relation and its head's lemma."""
    if not dev:
        return ""
    trees = Batch(pair.deep for pair in dev)
    found = complete(learner.decide, learner.vocabulary.keys, learner.labels, trees, 1)
    shared = total = 0
    for pair, (completion,) in zip(dev, found, strict=True):
        ours, theirs = _edges(completion.skeleton), _edges(pair.shallow)
        shared, total = shared + (ours & theirs).total(), total + ours.total() + theirs.total()
    return f"dev F1 on edges {200 * shared / total:.1f}"


def _edges(tree: Skeleton) -> Counter[tuple[str, str, str]]:
    heads = ["" if head < 0 else tree.nodes[head].lemma for head in tree.heads]
    return Counter((n.lemma, n.relation, head) for n, head in zip(tree.nodes, heads, strict=True))
