"""The Muon optimiser. PyTorch's own always uses bfloat16, which is 60 times slower on many CPUs."""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

from bot.lab.device import has_bfloat16

MOMENTUM = 0.9
WEIGHT_DECAY = 0.02
ADAM_STEP_SIZE = 0.2
"""The root mean square of a typical Adam step, so that both can share a learning rate."""

_QUINTIC = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    """Steps each matrix along its gradient's directions, all by about the same amount."""

    def __init__(self, matrices: Iterable[Tensor]) -> None:
        # Matrices of one shape are stepped together, which on a GPU costs no more than one.
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        super().__init__([{"params": alike} for alike in by_shape.values()], {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices, rate = group["params"], group["lr"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(gradients))
            momentum.lerp_(gradients, 1 - MOMENTUM)
            directions = _evened(gradients.lerp_(momentum, MOMENTUM))
            size = rate * ADAM_STEP_SIZE * max(matrices[0].shape) ** 0.5
            torch._foreach_mul_(matrices, 1 - rate * WEIGHT_DECAY)
            torch._foreach_add_(matrices, directions.unbind(), alpha=-size)


def _evened(matrices: Tensor) -> Tensor:
    """With their singular values pushed towards 1, by Newton-Schulz iteration."""
    if matrices.shape[1] > matrices.shape[2]:
        return _evened(matrices.mT).mT
    a, b, c = _QUINTIC
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    if has_bfloat16():
        matrices = matrices.bfloat16()
    for _ in range(4):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=b, alpha=c)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=a)
    return matrices.float()
