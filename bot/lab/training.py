"""`discord-hearts train`: PPO self-play, with checkpoints that resume."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor, nn
from torch.nn import functional

from bot.ai.network import BELIEFS, Network
from bot.ai.simulator import Worlds
from bot.engine.rules import Rules
from bot.lab.duel import duel
from bot.lab.model import Critic, Model, Player, fast_arithmetic, to_tensor
from bot.lab.muon import Muon
from bot.lab.past_selves import PastSelves
from bot.lab.saving import replacing
from bot.lab.selfplay import Experience, gather

log = logging.getLogger(__name__)

SAVE_SECONDS = 120
DUEL_PAIRS = 1000

CLIP = 0.2
GAIN_WEIGHT = 3.0
BELIEF_WEIGHT = 0.5
BELIEF_SHARE = 4
"""Beliefs are learned from one decision in this many, which is plenty and saves time."""


@dataclass(frozen=True)
class Plan:
    folder: Path = Path("checkpoints")
    rounds: int = 3_400_000
    seed: int = 0
    start_from: Path | None = None
    threads: int = 2
    learning_rate: float = 1e-3
    entropy: tuple[float, float] = (0.04, 0.008)
    """The bonus at the start and at the end."""
    decay: float = 0.88
    surprise_weight: float = 0.45
    """Under 1, the player trusts the critic more than what happened, which is mostly luck."""
    rounds_a_step: int = 1024
    minibatch: int = 4096


class Learner:
    """One network and its optimisers: Muon for the hidden layers' matrices, Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self.network = network
        named = dict(network.named_parameters())
        matrices = [name for name, p in named.items() if p.dim() == 2 and min(p.shape) > 4]
        self.optimisers: list[torch.optim.Optimizer] = [
            Muon([named.pop(name) for name in matrices]),
            torch.optim.Adam(named.values()),
        ]

    def learn(
        self, batches: list[Experience], loss_of: Callable[[Experience], Tensor], rate: float
    ) -> None:
        for batch in batches:
            with fast_arithmetic(self.network):
                loss = loss_of(batch)
            self.network.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()


class Trainer:
    def __init__(self, plan: Plan) -> None:
        torch.manual_seed(plan.seed)
        self.plan = plan
        self.rounds = 0
        self.cpu_seconds = 0.0
        self.model = Model().to("cuda" if torch.cuda.is_available() else "cpu")
        self._learners = Learner(self.model.player), Learner(self.model.critic)
        self._optimisers = [o for learner in self._learners for o in learner.optimisers]
        self._checkpoint = plan.folder / "checkpoint.pt"
        self.weights = plan.folder / "weights.npz"
        self._past_selves = PastSelves(plan.folder / "past", self.model)
        if self._checkpoint.exists():
            self._resume()
        elif plan.start_from:
            self.model.start_from(plan.start_from)

    def step(self, pool: ThreadPoolExecutor) -> None:
        """Play a batch of rounds and learn from them. Both halves split in two, for two cores."""
        plan, began = self.plan, time.process_time()
        rng = np.random.default_rng([plan.seed, self.rounds])
        self._past_selves.keep_if_due(self.rounds // plan.rounds_a_step)
        half = partial(
            gather, self.model, self._past_selves.players, plan.rounds_a_step // 2, plan.decay
        )
        experience = Experience.joined(list(pool.map(half, rng.spawn(2))))
        order = rng.permutation(len(experience.cards))
        whole = order[len(order) % plan.minibatch :].reshape(-1, plan.minibatch)
        batches = [experience.rows(index) for index in whole]

        progress = self.rounds / plan.rounds
        rate = plan.learning_rate * (1 - progress)
        bonus = plan.entropy[0] * (plan.entropy[1] / plan.entropy[0]) ** progress
        losses: list[Callable[[Experience], Tensor]] = [
            lambda batch: _player_loss(self.model.player, batch, plan, bonus),
            lambda batch: _critic_loss(self.model.critic, batch),
        ]
        list(pool.map(lambda l, loss: l.learn(batches, loss, rate), self._learners, losses))  # noqa: E741
        self.rounds += plan.rounds_a_step
        self.cpu_seconds += time.process_time() - began

    def save(self) -> None:
        state = {
            "rounds": self.rounds,
            "cpu_seconds": self.cpu_seconds,
            "model": self.model.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }
        with replacing(self._checkpoint) as stream:
            torch.save(state, stream)
        self.model.export(self.weights)

    def _resume(self) -> None:
        state = torch.load(self._checkpoint, map_location="cpu", weights_only=True)
        self.rounds, self.cpu_seconds = state["rounds"], state["cpu_seconds"]
        self.model.load_state_dict(state["model"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)


def train(plan: Plan) -> Path:
    """Train until the plan's rounds are played. Returns where the weights are."""
    torch.set_num_threads(1)
    trainer = Trainer(plan)
    trainer.save()
    previous = Network(trainer.weights)
    with threadpool_limits(1), ThreadPoolExecutor(plan.threads) as pool:
        while trainer.rounds < plan.rounds:
            save_at = time.monotonic() + SAVE_SECONDS
            while trainer.rounds < plan.rounds and time.monotonic() < save_at:
                trainer.step(pool)
            trainer.save()
            log.info(
                "%d of %d rounds, %.1f CPU-minutes. Margin over the weights that this run began"
                " with: %s",
                *(trainer.rounds, plan.rounds, trainer.cpu_seconds / 60),
                duel(Network(trainer.weights), previous, Rules(), DUEL_PAIRS, plan.seed),
            )
    return trainer.weights


def _player_loss(player: Player, batch: Experience, plan: Plan, entropy_bonus: float) -> Tensor:
    cards, old_chances, edges, surprises = (to_tensor(column, player) for column in batch[1:5])
    logits, trunk = player(batch.worlds)
    log_chances, chances = logits.log_softmax(1), logits.softmax(1)
    ratios = chances.gather(1, cards[:, None]).squeeze(1) / old_chances
    clipped = torch.min(ratios * surprises, ratios.clamp(1 - CLIP, 1 + CLIP) * surprises)
    gain = ((chances * edges).sum(1) + plan.surprise_weight * clipped).mean()
    entropy = -(chances * log_chances).sum(1).mean()
    some = len(cards) // BELIEF_SHARE
    belief = _belief_loss(player, trunk[:some], batch.worlds[:some])
    loss: Tensor = -GAIN_WEIGHT * gain - entropy_bonus * entropy + BELIEF_WEIGHT * belief
    return loss


def _belief_loss(player: Player, trunk: Tensor, worlds: Worlds) -> Tensor:
    others = (worlds["turn"][:, None] + np.arange(1, 4)) % 4
    hands = np.take_along_axis(worlds["hands"], others, axis=1)
    passed = (1 << worlds["passes"].clip(0)).sum(axis=(1, 2)) * (worlds["steps"][:, 0] > 0)
    sets = np.column_stack([hands, passed]) * (worlds["picks_left"] == 0)[:, None]
    truth = to_tensor((sets[:, :, None] >> np.arange(52) & 1).astype(np.float32), player)
    logits = player.belief(trunk).float().view(-1, 52, BELIEFS).transpose(1, 2).contiguous()
    holder = -(logits[:, :3].log_softmax(1) * truth[:, :3]).sum() / truth[:, :3].sum()
    in_play = to_tensor(worlds["picks_left"] == 0, player)
    was_passed = functional.binary_cross_entropy_with_logits(logits[in_play, 3], truth[in_play, 3])
    loss: Tensor = holder + was_passed / 2
    return loss


def _critic_loss(critic: Critic, batch: Experience) -> Tensor:
    errors: Tensor = critic(batch.worlds) - to_tensor(batch.values, critic)
    return errors[to_tensor(batch.learners, critic)].square().mean()
