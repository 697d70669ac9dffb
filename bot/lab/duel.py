"""A quick match between two networks, all in the simulator."""

import numpy as np
import torch
from torch import Tensor

from bot.ai.simulator import advance, blank_worlds, deal, write_points
from bot.engine.rules import MAX_PLAYERS, Rules
from bot.engine.seats import NOBODY
from bot.lab import device
from bot.lab.model import Model
from bot.lab.statistics import Estimate, estimate
from bot.levels import Aim


def duel(ours: Model, theirs: Model, rules: Rules, pairs: int, seed: int) -> Estimate:
    """Our margin at four seats, two against two, each deal played from both sides."""
    each = pairs // len(rules.cycle)
    blanks = [blank_worlds(rules, direction, Aim.POINTS, each) for direction in rules.cycle]
    deals = np.concatenate(blanks, dtype=blanks[0].dtype)
    deal(deals, np.random.default_rng(seed).random((len(deals), 52), np.float32))
    # Every seating counts alike. Sitting across only would reward hurting one's neighbours.
    seats = torch.arange(4, device=device.DEVICE)
    partners = 1 + torch.arange(len(deals), device=device.DEVICE) % 3
    with_seat_zero = (seats == 0) | (seats == partners[:, None])
    margins = []
    for our_seats in (with_seat_zero, ~with_seat_zero):
        points = _played_out(device.to_tensor(deals), ours, theirs, our_seats)[:, :4]
        margins.append(torch.where(our_seats, -points, points).sum(1) / 2)
    return estimate(torch.stack(margins).mean(0).tolist())


@torch.no_grad()
def _played_out(worlds: Tensor, ours: Model, theirs: Model, our_seats: Tensor) -> Tensor:
    turns = device.field(worlds, "turn")
    while (turns != NOBODY).any():
        for model, seats in ((ours, our_seats), (theirs, ~our_seats)):
            its_turn = seats.gather(1, turns.clamp(min=0)[:, None])[:, 0] & (turns != NOBODY)
            if len(rounds := its_turn.nonzero()[:, 0]):
                open_ = worlds[rounds]
                with device.fast_arithmetic():
                    device.run(advance, open_, model.best_cards(open_))
                worlds[rounds] = open_
    points: Tensor = ours.written(write_points, worlds, MAX_PLAYERS)
    return points
