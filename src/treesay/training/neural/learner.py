"""A network in training: its optimisers, its steps, and its view as the decoder's `Network`."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from treesay.ordering.neural.decoding import Floats, Inputs
from treesay.training.neural.crf import loss_and_gradient
from treesay.training.neural.lessons import Batch
from treesay.training.neural.muon import Muon
from treesay.training.neural.network import OrderingNetwork
from treesay.training.neural.settings import Settings

_WARM_UP = 0.03


class Learner:
    def __init__(self, features: int, settings: Settings) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network = OrderingNetwork(features, settings).to(self.device)
        self._settings = settings
        self._optimisers = _optimisers(self.network, settings)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["peak"] = group["lr"]

    def learn(self, batch: Batch, done: float) -> float:
        """Take one step, when the fraction `done` of all steps is behind. Returns the order loss."""
        self.network.train()
        vectors, lifts = self.network.encoder(**self._tensors(batch.inputs))
        scores = self.network.scorer(vectors.flatten(0, 1), **self._tensors(batch.families.pairs))
        starts, before, _ = batch.families
        loss, gradient = loss_and_gradient(
            _array(scores), starts, before, batch.truth, self._settings.margin
        )
        heights = self._tensor(batch.heights).flatten()
        lifting = functional.nll_loss(lifts.flatten(0, 1), heights, ignore_index=-1, reduction="sum")
        # This has the loss's gradient, which the kernel worked out, though not its value.
        ordering = (scores * self._tensor(gradient)).sum()
        ((ordering + lifting) / self._settings.batch_words).backward()  # type: ignore[no-untyped-call]
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(0.05 + done / _WARM_UP, 1 - done)
            optimiser.step()
            optimiser.zero_grad()
        return loss

    @torch.no_grad()
    def encode(self, inputs: Inputs) -> tuple[Floats, Floats]:
        vectors, lifts = self.network.encoder.eval()(**self._tensors(inputs))
        return _array(vectors), _array(lifts)

    @torch.no_grad()
    def score(self, vectors: Floats, pairs: Inputs) -> Floats:
        return _array(self.network.scorer.eval()(self._tensor(vectors), **self._tensors(pairs)))

    def state(self) -> list[dict[str, Any]]:
        return [holder.state_dict() for holder in (self.network, *self._optimisers)]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for holder, saved in zip((self.network, *self._optimisers), state, strict=True):
            holder.load_state_dict(saved)

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def _tensors(self, arrays: Inputs) -> dict[str, Tensor]:
        return {name: self._tensor(array) for name, array in arrays.items()}


def _array(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().cpu().numpy()


def _optimisers(network: OrderingNetwork, settings: Settings) -> list[torch.optim.Optimizer]:
    embedding = network.encoder.embedding
    others = [weights for weights in network.parameters() if weights is not embedding]
    matrices = [w for w in others if w.dim() == 2 and min(w.shape) >= settings.width]
    small = [w for w in others if all(w is not matrix for matrix in matrices)]
    groups = [
        {"params": [embedding], "weight_decay": settings.embedding_decay},
        {"params": small, "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, settings.embedding_rate, betas=(0.9, 0.99), fused=True)
    return [adam, Muon(matrices, settings.matrix_rate, settings.weight_decay)]
