"""The completion network. Each decision is fed back into its node before the next is taken."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from treesay.stages.completion.plans import FIRST_ADDING_STEP, STEPS
from treesay.training.networks.encoder import Dropout, Embedding, path_inputs, stack
from treesay.training.networks.settings import Settings

# One of the last layers runs before each of these steps, so that a node knows its relatives'
# decisions: a passive verb makes for "by", and a plural noun for a plural adjective.
_STEPS_AFTER_A_LAYER = (1, 3)
# In these steps, a trained network's log odds of adding nothing are lowered by so much.
EAGER_STEPS, EAGERNESS = range(FIRST_ADDING_STEP + 1, len(STEPS)), 0.8


class StepLayer(nn.Module):
    def __init__(self, labels: int, settings: Settings, dropout: Dropout) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(settings.width)
        self.inner = nn.Linear(settings.width, settings.width)
        self.labels = nn.Linear(settings.width, labels)
        # The last row is for a label too rare to have a number.
        self.label_vectors = nn.Parameter(torch.zeros(labels + 1, settings.width))
        self.dropout = dropout

    def forward(self, nodes: Tensor) -> Tensor:
        normed = self.dropout(self.norm(nodes))
        scores: Tensor = self.labels(normed + self.inner(normed).relu())
        return scores.log_softmax(dim=1)


class CompletionNetwork(nn.Module):
    def __init__(self, features: int, labels: Sequence[int], settings: Settings) -> None:
        super().__init__()
        self.embedding = Embedding(features, settings)
        self.layers = stack(settings)
        dropout = Dropout(settings.dropout)
        self._steps = [StepLayer(count, settings, dropout) for count in labels]
        self.steps = nn.ModuleList(self._steps)

    def forward(
        self, features: Tensor, heads: Tensor, paths: Tensor, truth: Tensor | None = None
    ) -> list[Tensor]:
        """Each step's log probabilities, given the true labels so far or else the likeliest."""
        trees, length = paths.shape[:2]
        nodes, paths = self.embedding(features), path_inputs(paths)
        layers = list(self.layers)
        while len(layers) > len(_STEPS_AFTER_A_LAYER):
            nodes = layers.pop(0)(nodes, heads, paths)
        outputs = []
        for number, step in enumerate(self._steps):
            if number in _STEPS_AFTER_A_LAYER:
                nodes = layers.pop(0)(nodes, heads, paths)
            scores = step(nodes)
            chosen = (
                scores.argmax(dim=1) if truth is None else truth[:, number] % (scores.shape[1] + 1)
            )
            nodes = nodes + step.label_vectors.index_select(0, chosen)
            outputs.append(scores.view(trees, length, -1))
        return outputs

    @torch.no_grad()
    def encourage(self) -> None:
        """Lower the odds of adding nothing, which else wins whenever several words might do."""
        for step in EAGER_STEPS:
            self._steps[step].labels.bias[0] -= EAGERNESS
