"""A quick match between two networks, all in the simulator."""

import numpy as np

from bot.ai.network import Network
from bot.ai.simulator import Ints, Worlds, blank_worlds, deal, play_out, points
from bot.engine.rules import Rules
from bot.lab.statistics import Estimate, estimate


def duel(ours: Network, theirs: Network, rules: Rules, pairs: int, seed: int) -> Estimate:
    """Our margin, two seats against two, each deal played from both sides."""
    deals = np.concatenate([blank_worlds(rules, rules.direction(n), pairs // 4) for n in range(4)])
    deal(deals, np.random.default_rng(seed))
    margins = [_margins(deals.copy(), ours, theirs, side) for side in (0, 1)]
    return estimate(np.mean(margins, axis=0).tolist())


def _margins(worlds: Worlds, ours: Network, theirs: Network, side: int) -> list[float]:
    def choose(open_: Worlds) -> Ints:
        our_turn = open_["turn"] % 2 == side
        cards = np.empty(len(open_), np.int64)
        cards[our_turn] = ours.best_cards(open_[our_turn])
        cards[~our_turn] = theirs.best_cards(open_[~our_turn])
        return cards

    play_out(worlds, choose)
    scored = points(worlds)
    return list(scored[:, 1 - side :: 2].mean(axis=1) - scored[:, side::2].mean(axis=1))
