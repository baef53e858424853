"""The ordering network: an encoder of unordered trees, and a scorer of pairs within a family."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from treesay.ordering.neural.decoding import MAX_LIFT
from treesay.ordering.neural.families import PAIR_KINDS
from treesay.ordering.neural.features import PATHS
from treesay.ordering.neural.lattice import PAIR_SCORES
from treesay.training.neural.settings import Settings


class Dropout(nn.Module):
    """Dropout that cuts its masks from one long mask. On a CPU, drawing them costs far more."""

    mask: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        mask = (torch.rand(1 << 20) >= rate) / (1 - rate)
        self.register_buffer("mask", mask, persistent=False)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        mask = self.mask
        if 2 * values.numel() > len(mask):
            mask = mask.repeat(1 + 2 * values.numel() // len(mask))
        start = int(torch.randint(len(mask) - values.numel(), ()))
        return values * mask[start : start + values.numel()].view(values.shape)


class Layer(nn.Module):
    """Attention biased by the tree path between two words, then a block that sees the head too."""

    def __init__(self, settings: Settings, dropout: Dropout) -> None:
        super().__init__()
        width, self.views = settings.width, settings.attention_heads
        self.view_width = width // self.views
        self.attention_norm, self.block_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query, self.key, self.value, self.merge = (
            nn.Linear(width, width, bias=False) for _ in range(4)
        )
        self.path_bias = nn.Parameter(_first_path_bias(self.views))
        self.expand = nn.Linear(width, settings.hidden)
        self.expand_head = nn.Linear(width, settings.hidden, bias=False)
        self.contract = nn.Linear(settings.hidden, width, bias=False)
        self.dropout = dropout

    def forward(self, words: Tensor, heads: Tensor, paths: Tensor) -> Tensor:
        words = words + self.dropout(self._attend(self.attention_norm(words), paths))
        normed = self.block_norm(words)
        hidden = self.expand(normed) + self.expand_head(normed.index_select(0, heads))
        return words + self.dropout(self.contract(hidden.relu_()))  # type: ignore[no-any-return]

    def _attend(self, words: Tensor, paths: Tensor) -> Tensor:
        """`paths` is one-hot: a product with it is much quicker to train than a look-up."""
        trees, length = paths.shape[:2]
        query, key, value = (
            project(words).view(trees, length, self.views, self.view_width).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        padding = torch.tensor([[-1e4]] + [[0.0]] * (PATHS - 1), device=words.device)
        bias = (paths @ (self.path_bias + padding)).permute(0, 3, 1, 2)
        weights = (query @ key.transpose(2, 3) * self.view_width**-0.5 + bias).softmax(dim=3)
        return self.merge((weights @ value).transpose(1, 2).reshape(words.shape))  # type: ignore[no-any-return]


def _first_path_bias(views: int) -> Tensor:
    """Start the views off on siblings, on dependents, on all below, and on the family at large."""
    bias = torch.zeros(PATHS, views)
    for view in range(views):
        favoured = ([(1, 1)], [(0, 1)], [(0, 1), (0, 2), (0, 3)], [(1, 1), (1, 2), (2, 1), (2, 0)])
        for up, down in [(0, 0), *favoured[view % 4]]:
            bias[2 + 4 * up + down, view] = 4.0 if view % 4 < 3 else 2.0
    return bias


class Encoder(nn.Module):
    """Gives each word a vector and its chances of being lifted. It is told no positions."""

    def __init__(self, features: int, settings: Settings) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(features, settings.width) * settings.first_scale)
        self.embedding.data[0] = 0
        self.input_dropout = Dropout(settings.input_dropout)
        dropout = Dropout(settings.dropout)
        self.layers = nn.ModuleList(Layer(settings, dropout) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(settings.width)
        self.lift = nn.Linear(settings.width, MAX_LIFT + 1)
        self.lift.bias.data[0] = 5.0

    def forward(self, features: Tensor, heads: Tensor, paths: Tensor) -> tuple[Tensor, Tensor]:
        trees, length = paths.shape[:2]
        words = self.input_dropout(self._embed(features.flatten(0, 1)))
        paths = torch.eye(PATHS, device=paths.device)[paths]
        for layer in self.layers:
            words = layer(words, heads, paths)
        words = self.norm(words).view(trees, length, -1)
        return words, self.lift(words).log_softmax(dim=2)

    def _embed(self, features: Tensor) -> Tensor:
        if not self.training:  # ONNX has no bags.
            return self.embedding[features].sum(dim=1)
        present = features > 0
        counts = present.sum(dim=1)
        starts = counts.cumsum(0) - counts
        return functional.embedding_bag(features[present], self.embedding, starts, mode="sum")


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


class OrderingNetwork(nn.Module):
    """Both halves. They are exported apart, because lifting happens between them."""

    def __init__(self, features: int, settings: Settings) -> None:
        super().__init__()
        self.encoder = Encoder(features, settings)
        self.scorer = Scorer(settings)
