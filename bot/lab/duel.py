"""A quick match between two networks, all in the simulator."""

import numpy as np
import torch
from torch import Tensor

from bot.ai.simulator import advance, blank_worlds, deal, write_points
from bot.engine.rules import MAX_PLAYERS, Rules
from bot.engine.seats import NOBODY
from bot.lab import device
from bot.lab.model import Model, by_card
from bot.lab.statistics import Estimate, estimate
from bot.levels import Aim


def duel(ours: Model, theirs: Model, rules: Rules, pairs: int, seed: int) -> Estimate:
    """Our margin, the even seats against the odd, each deal played from both sides."""
    each = pairs // len(rules.cycle)
    blanks = [blank_worlds(rules, direction, Aim.POINTS, each) for direction in rules.cycle]
    deals = np.concatenate(blanks, dtype=blanks[0].dtype)
    deal(deals, np.random.default_rng(seed).random((len(deals), 52), np.float32))
    margins = []
    for side, models in enumerate([(ours, theirs), (theirs, ours)]):
        points = _played_out(device.to_tensor(deals), models)[:, : rules.players]
        margins.append(points[:, 1 - side :: 2].mean(1) - points[:, side::2].mean(1))
    return estimate(torch.stack(margins).mean(0).tolist())


@torch.no_grad()
def _played_out(worlds: Tensor, models: tuple[Model, Model]) -> Tensor:
    turns = device.field(worlds, "turn")
    while (turns != NOBODY).any():
        for side, model in enumerate(models):
            if len(rounds := ((turns != NOBODY) & (turns % 2 == side)).nonzero()[:, 0]):
                open_ = worlds[rounds]
                with device.fast_arithmetic():
                    opinion = model.opinion(open_)
                device.run(advance, open_, by_card(opinion, opinion.logit).argmax(1))
                worlds[rounds] = open_
    points: Tensor = models[0].written(write_points, worlds, MAX_PLAYERS)
    return points
