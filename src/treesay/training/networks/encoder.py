"""An encoder of unordered trees. It is told no positions, only the paths between words."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from treesay.stages.network.features import PATHS
from treesay.training.networks.settings import Settings

_FIRST_SCALE = 0.05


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

    padding: Tensor

    def __init__(self, settings: Settings, dropout: Dropout) -> None:
        super().__init__()
        width, self.views = settings.width, settings.attention_heads
        self.view_width = width // self.views
        self.attention_norm, self.block_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query, self.key, self.value, self.merge = (
            nn.Linear(width, width, bias=False) for _ in range(4)
        )
        self.path_bias = nn.Parameter(_first_path_bias(self.views))
        padding = torch.tensor([[-1e4]] + [[0.0]] * (PATHS - 1))
        self.register_buffer("padding", padding, persistent=False)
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
        trees, length = paths.shape[0], paths.shape[2]
        query, key, value = (
            project(words).view(trees, length, self.views, self.view_width).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        table = (self.path_bias + self.padding).T
        bias = (table @ paths.flatten(2)).view(trees, self.views, length, length)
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


class Embedding(nn.Module):
    """The sum of the vectors of each word's features. Feature 0 is none."""

    def __init__(self, features: int, settings: Settings) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(features, settings.width) * _FIRST_SCALE)
        self.vectors.data[0] = 0
        self.dropout = Dropout(settings.dropout)

    def forward(self, features: Tensor) -> Tensor:
        features = features.flatten(0, 1)
        if not self.training:  # ONNX has no bags.
            return functional.embedding(features, self.vectors).sum(dim=1)
        present = features > 0
        counts = present.sum(dim=1)
        starts = counts.cumsum(0) - counts
        summed = functional.embedding_bag(features[present], self.vectors, starts, mode="sum")
        return self.dropout.forward(summed)


def stack(settings: Settings) -> nn.ModuleList:
    dropout = Dropout(settings.dropout)
    return nn.ModuleList(Layer(settings, dropout) for _ in range(settings.layers))


def path_inputs(paths: Tensor) -> Tensor:
    """One-hot paths, by tree, path and pair of words. A product is quicker than a look-up."""
    numbers = torch.arange(PATHS, dtype=torch.int32, device=paths.device)
    return (paths.int()[:, None] == numbers[:, None, None]).float()
