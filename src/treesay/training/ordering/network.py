"""The ordering network: an encoder of trees, and a scorer of pairs within a family."""

import torch
from torch import Tensor, nn

from treesay.stages.ordering.neural.decoding import MAX_LIFT
from treesay.stages.ordering.neural.families import PAIR_KINDS
from treesay.stages.ordering.neural.lattice import PAIR_SCORES
from treesay.training.networks.encoder import Dropout, Embedding, path_inputs, stack
from treesay.training.networks.settings import Settings


class Encoder(nn.Module):
    """Gives each word a vector and its chances of being lifted."""

    def __init__(self, features: int, settings: Settings) -> None:
        super().__init__()
        self.embedding = Embedding(features, settings)
        self.layers = stack(settings)
        self.norm = nn.LayerNorm(settings.width)
        self.lift = nn.Linear(settings.width, MAX_LIFT + 1)
        self.lift.bias.data[0] = 5.0

    def forward(self, features: Tensor, heads: Tensor, paths: Tensor) -> tuple[Tensor, Tensor]:
        trees, length = paths.shape[:2]
        words, paths = self.embedding(features), path_inputs(paths)
        for layer in self.layers:
            words = layer(words, heads, paths)
        words = self.norm(words).view(trees, length, -1)
        return words, self.lift(words).log_softmax(dim=2)


class Scorer(nn.Module):
    """Scores ordered pairs of a family's members."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.width = settings.pair_width
        self.dropout = Dropout(settings.dropout)
        # Each gives two vectors: for the word as a dependent, and as a head.
        self.as_first = nn.Linear(settings.width, 2 * self.width)
        self.as_second = nn.Linear(settings.width, 2 * self.width)
        self.kind = nn.Parameter(torch.zeros(PAIR_KINDS, self.width))
        self.of_sum = nn.Linear(self.width, PAIR_SCORES, bias=False)
        self.of_product = nn.Linear(self.width, PAIR_SCORES, bias=False)
        nn.init.zeros_(self.of_product.weight)

    def forward(self, vectors: Tensor, first: Tensor, second: Tensor, kinds: Tensor) -> Tensor:
        vectors = self.dropout(vectors)
        former = self.as_first(vectors).view(-1, self.width).index_select(0, first)
        latter = self.as_second(vectors).view(-1, self.width).index_select(0, second)
        summed = (former + latter + self.kind.index_select(0, kinds)).relu_()
        return self.of_sum(summed) + self.of_product(former * latter)  # type: ignore[no-any-return]

    @torch.no_grad()
    def cool(self, temperature: float) -> None:
        """Divide all scores. That changes the orders' probabilities, and not their ranks."""
        self.of_sum.weight /= temperature
        self.of_product.weight /= temperature


class OrderingNetwork(nn.Module):
    """Both halves. They are exported apart, because lifting happens between them."""

    def __init__(self, features: int, settings: Settings) -> None:
        super().__init__()
        self.encoder = Encoder(features, settings)
        self.scorer = Scorer(settings)
