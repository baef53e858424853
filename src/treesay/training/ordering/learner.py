"""The ordering network in training, which also serves as the decoder's `Network`."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from treesay.stages.network.running import Floats, Inputs
from treesay.training.networks.batching import KnownFeatures, hide_features
from treesay.training.networks.learner import Learner, array_of
from treesay.training.networks.settings import Settings
from treesay.training.ordering.crf import loss_and_gradient
from treesay.training.ordering.lessons import OrderLesson, batch_of, thin_out
from treesay.training.ordering.network import OrderingNetwork
from treesay.training.ordering.teachers import Teachers


class OrderLearner(Learner):
    def __init__(
        self,
        sentences: Sequence[Sequence[OrderLesson]],
        vocabulary: KnownFeatures,
        settings: Settings,
    ) -> None:
        self.sentences, self.vocabulary = sentences, vocabulary
        self.teachers: Teachers | None = None
        self.network = OrderingNetwork(len(self.vocabulary.keys), settings)
        super().__init__(self.network, settings)

    def loss(self, lessons: list[int], random: np.random.Generator) -> Tensor:
        drawn = [self.sentences[n][int(random.integers(len(self.sentences[n])))] for n in lessons]
        batch = batch_of(thin_out(drawn, random), self.vocabulary)
        hide_features(batch.inputs, self.vocabulary, self.settings, random)
        vectors, lifts = self.network.encoder(**self.tensors(batch.inputs))
        starts, before, pairs = batch.families
        scores: Tensor = self.network.scorer(vectors.flatten(0, 1), **self.tensors(pairs))
        margin = self.settings.margin
        _, gradient = loss_and_gradient(array_of(scores), starts, before, batch.truth, margin)
        beliefs: list[Floats] = []
        if self.teachers:
            correction, beliefs = self.teachers.teach(batch)
            gradient -= correction
        lifting = self.cross_entropy(lifts, batch.heights.ravel(), beliefs)
        # This has the CRF loss's gradient, which the kernel worked out, though not its value.
        return (scores * self.tensor(gradient)).sum() + lifting

    @torch.no_grad()
    def encode(self, inputs: Inputs) -> Sequence[Floats]:
        return [array_of(output) for output in self.network.encoder.eval()(**self.tensors(inputs))]

    @torch.no_grad()
    def score(self, vectors: Floats, pairs: Inputs) -> Floats:
        return array_of(self.network.scorer.eval()(self.tensor(vectors), **self.tensors(pairs)))
