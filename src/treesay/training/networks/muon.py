"""Muon (Jordan and others, 2024): momentum whose steps are made nearly orthogonal.

PyTorch's own always computes in bfloat16, which many CPUs only emulate.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from treesay.training.networks.precision import FAST_FLOAT

_MOMENTUM = 0.9
_ROUNDS = 3


class Muon(torch.optim.Optimizer):
    """An optimiser for matrices."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for matrix in group["params"]:
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                direction = _orthogonal(matrix.grad.lerp_(momentum, _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                # Scaled so that a rate means about what it does for Adam.
                matrix.sub_(direction, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Push the singular values towards 1, by a Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = (matrix / (matrix.norm() + 1e-7)).to(FAST_FLOAT)
    for _ in range(_ROUNDS):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
