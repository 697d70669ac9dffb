"""The networks in PyTorch, for training. `bot.ai.network` is the same arithmetic in NumPy."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from bot.ai.features import CARD_WIDTH, VIEW_WIDTH, WORLD_WIDTH, encode_choices, encode_worlds
from bot.ai.network import BELIEFS, BLOCKS
from bot.ai.simulator import Worlds
from bot.lab.saving import replacing

WIDTH = 256
SCORER_WIDTH = 96
ILLEGAL = -1e4
"""A logit whose probability is exactly zero. Minus infinity would make gradients NaN."""


class Trunk(nn.Module):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.entry = nn.Linear(inputs, WIDTH)
        self.ups = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(BLOCKS))
        self.downs = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(BLOCKS))

    def forward(self, inputs: Tensor) -> Tensor:
        state: Tensor = self.entry(inputs)
        for up, down in zip(self.ups, self.downs, strict=True):
            state = down(up(state).relu_()).add_(state)
        return state.relu_()


class Player(nn.Module):
    """A trunk reads the view; then one small scorer, shared by all cards, rates each legal one."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = Trunk(VIEW_WIDTH)
        self.suits = nn.Linear(WIDTH, 4 * SCORER_WIDTH)
        self.facts = nn.Linear(CARD_WIDTH, SCORER_WIDTH)
        self.mix = nn.Linear(SCORER_WIDTH, SCORER_WIDTH)
        self.score = nn.Linear(SCORER_WIDTH, 1)
        self.belief = nn.Linear(WIDTH, 52 * BELIEFS)

    def forward(self, worlds: Worlds) -> tuple[Tensor, Tensor]:
        """Logits by world and card, and the trunk's output, from which `belief` reads."""
        views, facts, decision, card = (to_tensor(part, self) for part in encode_choices(worlds))
        trunk = self.trunk(_padded(views))
        by_suit = self.suits(trunk).view(-1, SCORER_WIDTH)
        context = by_suit.index_select(0, _padded(4 * decision + card // 13))
        hidden = self.mix(self.facts(_padded(facts)).add_(context).relu_()).relu_()
        scores = self.score(hidden)[: len(card), 0].float()
        logits = scores.new_full((len(worlds), 52), ILLEGAL)
        return logits.index_put_((decision, card), scores), trunk


class Critic(nn.Module):
    """Sees all hands. Gives each seat's advantage still to come, from the seat on turn."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = Trunk(WORLD_WIDTH)
        self.value = nn.Linear(WIDTH, 4)

    def forward(self, worlds: Worlds) -> Tensor:
        value: Tensor = self.value(self.trunk(_padded(to_tensor(encode_worlds(worlds), self))))
        return value[: len(worlds)].float()


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.player = Player()
        self.critic = Critic()

    def export(self, file: Path) -> None:
        arrays: dict[str, Any] = {k: v.cpu().half().numpy() for k, v in self.state_dict().items()}
        with replacing(file) as stream:
            np.savez_compressed(stream, **arrays)

    def start_from(self, file: Path) -> None:
        with np.load(file) as saved:
            self.load_state_dict({name: torch.from_numpy(saved[name]) for name in saved})


def to_tensor(array: NDArray[Any], beside: nn.Module) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array)).to(next(beside.parameters()).device)


def _padded(rows: Tensor) -> Tensor:
    """With zeros, to one of a few lengths: PyTorch compiles a CPU kernel for each new shape."""
    grain = max(32, 1 << len(rows).bit_length() >> 4)
    lowered = rows.is_floating_point() and torch.is_autocast_enabled(rows.device.type)
    shape = (-(-len(rows) // grain) * grain, *rows.shape[1:])
    padded = rows.new_empty(shape, dtype=torch.bfloat16 if lowered else rows.dtype)
    padded[: len(rows)], padded[len(rows) :] = rows, 0
    return padded


def fast_arithmetic(module: nn.Module) -> torch.autocast:
    """bfloat16 is four times as fast where the hardware has it, and far slower where not."""
    device = next(module.parameters()).device.type
    native = torch.cuda.is_bf16_supported() if device == "cuda" else _cpu_has_bfloat16()
    return torch.autocast(device, torch.bfloat16, enabled=native)


def _cpu_has_bfloat16() -> bool:
    features = torch.cpu.get_capabilities()
    return any(features.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))
