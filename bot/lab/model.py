"""The networks' weights in PyTorch, for training."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bot.ai.compiled import Kernel
from bot.ai.features import CARD_WIDTH, CHAIRS, VIEW_WIDTH, WORLD_WIDTH
from bot.ai.network import BELIEFS, BLOCKS, Architecture, Opinion
from bot.errors import HostError
from bot.lab import device
from bot.lab.saving import replacing

WIDTH = 256
ILLEGAL = -1e4
"""A logit whose probability is exactly zero. Minus infinity would make gradients NaN."""


def _trunk(inputs: int, width: int) -> nn.Module:
    ups, downs = (nn.ModuleList(nn.Linear(width, width) for _ in range(BLOCKS)) for _ in range(2))
    return nn.ModuleDict({"entry": nn.Linear(inputs, width), "ups": ups, "downs": downs})


class Model(nn.Module, Architecture[Tensor]):
    def __init__(self, width: int = WIDTH) -> None:
        super().__init__()
        scorer = 64 + width // 8
        self.player = nn.ModuleDict(
            {
                "trunk": _trunk(VIEW_WIDTH, width),
                "suits": nn.Linear(width, 4 * scorer),
                "facts": nn.Linear(CARD_WIDTH, scorer),
                "mix": nn.Linear(scorer, scorer),
                "score": nn.Linear(scorer, 2),
                "belief": nn.Linear(width, 52 * BELIEFS),
            }
        )
        self.critic = nn.ModuleDict(
            {"trunk": _trunk(WORLD_WIDTH, width), "value": nn.Linear(width, CHAIRS)}
        )
        self._layers = dict(self.named_modules())
        self.to(device.DEVICE)

    @classmethod
    def read(cls, file: Path) -> Model:
        try:
            with np.load(file) as saved:
                model = cls(width=len(saved["player.trunk.entry.bias"]))
                model.load_state_dict({name: torch.from_numpy(saved[name]) for name in saved})
        except ValueError, KeyError, RuntimeError, EOFError:
            raise HostError(f"{file} does not hold weights for this network.") from None
        return model

    def export(self, file: Path) -> None:
        arrays: dict[str, Any] = {k: v.cpu().half().numpy() for k, v in self.state_dict().items()}
        with replacing(file) as stream:
            np.savez_compressed(stream, **arrays)

    def best_cards(self, worlds: Tensor) -> Tensor:
        opinion = self.opinion(worlds)
        return by_card(opinion, opinion.logit).argmax(1)

    def run(self, kernel: Kernel, *arrays: Tensor) -> None:
        device.run(kernel, *arrays)

    def turns(self, worlds: Tensor) -> Tensor:
        return device.field(worlds, "turn")

    def _layer(self, name: str, inputs: Tensor) -> Any:
        rows = len(inputs)
        if inputs.is_cpu:
            # PyTorch compiles a CPU kernel for each new shape, so pad to one of a few lengths.
            grain = max(32, 1 << rows.bit_length() >> 4)
            return self._layers[name](nn.functional.pad(inputs, (0, 0, 0, -rows % grain)))[:rows]
        return self._layers[name](inputs)

    def _relu(self, values: Tensor) -> Tensor:
        return values.relu_()

    def _zeros(self, rows: int, columns: int, dtype: str) -> Tensor:
        return torch.zeros(rows, columns, dtype=getattr(torch, dtype), device=device.DEVICE)

    def _nonzero(self, mask: Tensor) -> Any:
        return mask.nonzero().T.contiguous()

    def _rows(self, table: Tensor, index: Tensor) -> Tensor:
        return table.index_select(0, index)

    def _columns(self, table: Tensor, index: Tensor) -> Tensor:
        return table.gather(1, index)


def by_card(opinion: Opinion[Tensor], values: Tensor, otherwise: float = ILLEGAL) -> Tensor:
    """One value for each legal card, spread over a table of worlds by cards."""
    table = torch.full((len(opinion.summary), 52), float(otherwise), device=values.device)
    return table.index_put_((opinion.decision, opinion.card), values.float())
