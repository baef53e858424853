"""A network in training, with its optimisers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from treesay.training.networks.muon import Muon
from treesay.training.networks.precision import HAS_BFLOAT16
from treesay.training.networks.settings import TRUST, Settings

_WARM_UP = 0.03


class Learner(ABC):
    """A subclass holds the lessons, and says what a batch of them costs."""

    def __init__(self, network: nn.Module, settings: Settings) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.settings = settings
        self._network = network.to(self.device)
        self._optimisers = _optimisers(network, settings)
        self._stateful: list[nn.Module | torch.optim.Optimizer] = [network, *self._optimisers]
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["peak"] = group["lr"]

    @abstractmethod
    def loss(self, lessons: list[int], random: np.random.Generator) -> Tensor:
        """The summed loss of the lessons with these indexes."""

    def steps(
        self, epoch: int, batches: list[list[int]], random: np.random.Generator
    ) -> Iterator[tuple[float, list[int]]]:
        """An epoch's batches, each with the share of the epoch that is then behind."""
        return ((step / len(batches), batch) for step, batch in enumerate(batches))

    def learn(self, lessons: list[int], done: float, random: np.random.Generator) -> None:
        """Take one step, when the fraction `done` of all steps is behind."""
        self._network.train()
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            loss = self.loss(lessons, random)
        torch.autograd.backward(loss / self.settings.batch_words)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(0.05 + done / _WARM_UP, 1 - done)
            optimiser.step()
            optimiser.zero_grad()

    def cross_entropy(
        self, scores: Tensor, truth: NDArray[np.int64], beliefs: Sequence[NDArray[np.float32]]
    ) -> Tensor:
        """The summed loss of log probabilities, by tree, word and label. A truth of -1 is none.

        `beliefs` are teachers' chances of the labels. The true label gets all that they leave.
        """
        wanted = np.zeros((len(truth), scores.shape[2]), np.float32)
        for chances in beliefs:
            wanted += chances * np.float32(TRUST / len(beliefs))
        wanted[np.arange(len(truth)), truth] += 1 - wanted.sum(axis=1)
        wanted[truth < 0] = 0
        return -(scores.flatten(0, 1) * self.tensor(wanted)).sum()

    def state(self) -> list[dict[str, Any]]:
        return [holder.state_dict() for holder in self._stateful]

    def restore(self, state: list[dict[str, Any]]) -> None:
        for holder, saved in zip(self._stateful, state, strict=True):
            holder.load_state_dict(saved)

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def tensors(self, arrays: Mapping[str, NDArray[Any]]) -> dict[str, Tensor]:
        return {name: self.tensor(array) for name, array in arrays.items()}


def array_of(tensor: Tensor) -> NDArray[np.float32]:
    return tensor.detach().float().cpu().numpy()


def _optimisers(network: nn.Module, settings: Settings) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices, and Adam for the tables of features and labels and the rest."""
    embeddings, matrices, others = [], [], []
    for name, weights in network.named_parameters():
        if "embedding" in name:
            embeddings.append(weights)
        elif weights.dim() == 2 and min(weights.shape) >= settings.width and "label" not in name:
            matrices.append(weights)
        else:
            others.append(weights)
    groups = [
        {"params": embeddings, "weight_decay": settings.embedding_decay},
        {"params": others, "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, settings.embedding_rate, betas=(0.9, 0.99), fused=True)
    return [adam, Muon(matrices, settings.matrix_rate, settings.weight_decay)]


def seeded(seed: int, stage: int) -> np.random.Generator:
    """Seed torch and numpy anew for each epoch, so that a resumed training draws the same."""
    random = np.random.default_rng([seed % 2**64, stage])
    torch.manual_seed(int(random.integers(2**62)))
    return random


@contextmanager
def torch_set_up(seed: int, jobs: int) -> Iterator[None]:
    """Set torch's global state for a training, and leave it to the caller as it was."""
    threads = torch.get_num_threads()
    torch.set_num_threads(jobs)
    # Weights that decay towards zero would slow every product down.
    torch.set_flush_denormal(True)
    try:
        with torch.random.fork_rng(), torch.enable_grad():
            seeded(seed, 0)
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)
