"""`discord-hearts train`: self-play, with checkpoints that resume."""

import logging
import time
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from bot.engine.rules import Rules
from bot.lab import device, losses
from bot.lab.duel import duel
from bot.lab.games import Games
from bot.lab.model import WIDTH, Model
from bot.lab.muon import Muon
from bot.lab.opponents import Seating
from bot.lab.saving import replacing
from bot.lab.selfplay import Experience, gather

log = logging.getLogger(__name__)

SAVE_SECONDS = 120
WARM_UP_STEPS = 4
"""The learning rate rises over these, while the optimisers have no momentum yet."""

_ON_GPU = device.DEVICE.type == "cuda"


@dataclass(frozen=True)
class Plan:
    folder: Path = Path("checkpoints")
    rounds: int = 6_000_000
    minutes: float | None = None
    """With both, the schedule follows whichever runs out first."""
    seed: int = 0
    start_from: Path | None = None
    width: int = WIDTH
    learning_rate: tuple[float, float] = (1e-3, 0.0)
    """At the start and at the end."""
    entropy: tuple[float, float] = (0.025, 0.004)
    """The bonus, likewise."""
    decay: float = 0.88
    rounds_a_step: int = 65_536 if _ON_GPU else 1024
    minibatch: int = 32_768 if _ON_GPU else 4096


class Trainer:
    def __init__(self, plan: Plan) -> None:
        torch.manual_seed(plan.seed)
        self.plan = plan
        self.rounds = 0
        self.seconds = 0.0
        self.weights = plan.folder / "weights.npz"
        self._checkpoint = plan.folder / "checkpoint.pt"
        resuming = self._checkpoint.exists()
        begin_with = self.weights if resuming else plan.start_from
        self.model = Model.read(begin_with) if begin_with else Model(plan.width)
        self._optimisers = _optimisers(self.model)
        if resuming:
            self._resume()
        rng = np.random.default_rng([plan.seed, self.rounds])
        torch.manual_seed(int(rng.integers(1 << 62)))
        self._games = Games(plan.rounds_a_step, rng)

    @property
    def progress(self) -> float:
        by_time = self.seconds / 60 / self.plan.minutes if self.plan.minutes else 0
        return max(self.rounds / self.plan.rounds, by_time)

    def step(self) -> dict[str, float]:
        """Play a batch of rounds and learn from them. Returns the mean losses."""
        plan, began = self.plan, time.monotonic()
        rounds = self._games.next_rounds()
        experience = gather(self.model, rounds, Seating.drawn(len(rounds)), plan.decay)

        warmth = min(1, (1 + self.rounds / plan.rounds_a_step) / WARM_UP_STEPS)
        rate = warmth * float(np.interp(self.progress, (0, 1), plan.learning_rate))
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
        weights = losses.weights(float(np.interp(self.progress, (0, 1), plan.entropy)))
        order = torch.randperm(len(experience.cards), device=device.DEVICE)
        batches = order.tensor_split(max(1, len(order) // plan.minibatch))
        seen = [self._learn(experience.rows(batch), weights) for batch in batches]
        means = {name: torch.stack([one[name] for one in seen]).mean().item() for name in weights}
        self.rounds += len(rounds)
        self.seconds += time.monotonic() - began
        return means

    def save(self) -> None:
        state = {
            "rounds": self.rounds,
            "seconds": self.seconds,
            "model": self.model.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }
        self.model.export(self.weights)
        with replacing(self._checkpoint) as stream:
            torch.save(state, stream)

    def _learn(self, batch: Experience, weights: dict[str, float]) -> dict[str, Tensor]:
        with device.fast_arithmetic():
            parts = losses.losses(self.model, batch)
        self.model.zero_grad()
        torch.autograd.backward([weights[name] * part for name, part in parts.items()])
        for network in (self.model.player, self.model.critic):
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimiser in self._optimisers:
            optimiser.step()
        return {name: part.detach() for name, part in parts.items()}

    def _resume(self) -> None:
        state = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
        self.rounds, self.seconds = state["rounds"], state["seconds"]
        self.model.load_state_dict(state["model"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)


def train(plan: Plan) -> Path:
    """Train until the plan's rounds or minutes are spent. Returns where the weights are."""
    trainer = Trainer(plan)
    at_first = deepcopy(trainer.model)
    log.info("Training on the %s", "GPU" if _ON_GPU else "CPU")
    while trainer.progress < 1:
        save_at, means = trainer.seconds + SAVE_SECONDS, trainer.step()
        while trainer.progress < 1 and trainer.seconds < save_at:
            means = trainer.step()
        trainer.save()
        log.info(
            "%d rounds in %.1f minutes; %s. Margin over the weights that this run began with: %s",
            *(trainer.rounds, trainer.seconds / 60),
            ", ".join(f"{name} {mean:.4f}" for name, mean in means.items()),
            duel(trainer.model, at_first, Rules(), plan.rounds_a_step, plan.seed),
        )
    return trainer.weights


def _optimisers(model: Model) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers' matrices, and Adam for the rest."""
    named = dict(model.named_parameters())
    matrices = [name for name, p in named.items() if p.dim() == 2 and min(p.shape) > 8]
    muon = Muon([named.pop(name) for name in matrices])
    return [muon, torch.optim.Adam(named.values(), fused=True)]
