"""The Muon optimiser in float32. PyTorch's own uses bfloat16, 60 times slower on many CPUs."""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9
WEIGHT_DECAY = 0.02
ADAM_STEP_SIZE = 0.2
"""The root mean square of a typical Adam step, so that both can share a learning rate."""

_QUINTIC = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    """Steps each matrix along its gradient's directions, all by about the same amount."""

    def __init__(self, matrices: Iterable[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - MOMENTUM)
            direction = _evened(matrix.grad.lerp(momentum, MOMENTUM))
            size = group["lr"] * ADAM_STEP_SIZE * max(matrix.shape) ** 0.5
            matrix.mul_(1 - group["lr"] * WEIGHT_DECAY).sub_(direction, alpha=size)


def _evened(matrix: Tensor) -> Tensor:
    """With its singular values pushed towards 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _evened(matrix.T).T
    a, b, c = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
