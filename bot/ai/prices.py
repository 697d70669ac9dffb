"""What one choice costs against another, roughly: a hundred times as quick as a comparison.

The errors are large for one decision, but even out over a game.
"""

import numpy as np

from bot.ai.beliefs import deal_hidden_hands
from bot.ai.choices import Choice
from bot.ai.network import Network
from bot.ai.simulator import after_each, play_out
from bot.ai.standings import UNITS_A_ROUND
from bot.ai.world import Worlds

WORLDS = 8
FURTHER_CHOICES = 4
"""Asked at once, the critic misses a fifth of what a choice costs."""


def price(
    network: Network, seen: Worlds, better: Choice, worse: Choice, rng: np.random.Generator
) -> float:
    """In worth, on the scale of points."""
    worlds = after_each([better, worse], deal_hidden_hands(network, seen, WORLDS, rng))
    play_out(worlds, network.best_cards, FURTHER_CHOICES)
    worths = network.outlook(worlds)[:, seen["turn"][0]].reshape(2, WORLDS)
    unit = seen["rules"]["penalty_points"][0] / UNITS_A_ROUND
    return float(unit * (worths[0] - worths[1]).mean())
