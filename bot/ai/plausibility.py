"""How well each guessed world explains what the other seats have played.

The beliefs place each card by itself. This judges whole hands: a seat that took a trick with its
king probably had no lower club, whichever clubs those might have been.
"""

import numpy as np

from bot.ai.compiled import compiled
from bot.ai.network import Network
from bot.ai.world import Floats, Ints, Worlds, legal_cards, play_card
from bot.engine.cards import NO_CARD
from bot.engine.views import SeatView

ODD_PLAY = 0.1
"""The share of their cards that the others are taken to choose at random."""
TEMPER = 0.3
"""The power to which the chance of their plays is raised, since they are not the network."""


def log_plausibility(network: Network, view: SeatView, worlds: Worlds) -> Floats:
    """By world, the tempered log of the chance that the network would have played as they did."""
    plays = np.array(view.public.plays, np.int64).reshape(-1, 2)
    choices, cards, which = _retrace(worlds, plays, view.seat)
    total = np.zeros(len(worlds), np.float32)
    if len(choices):
        logits, _ = network.by_card(choices)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        by_judgement = odds[np.arange(len(cards)), cards] / odds.sum(axis=1)
        at_random = 1 / np.isfinite(logits).sum(axis=1)
        np.add.at(total, which, np.log((1 - ODD_PLAY) * by_judgement + ODD_PLAY * at_random))
    return TEMPER * total


@compiled
def _retrace(worlds: Worlds, plays: Ints, me: int) -> tuple[Worlds, Ints, Ints]:
    """Each real choice of another seat's: the world before it, the card, and which world."""
    most = len(worlds) * len(plays)
    choices, found = np.empty(most, worlds.dtype), 0
    cards, which = np.empty(most, np.int64), np.empty(most, np.int64)
    rewound = worlds.copy()
    for w in range(len(rewound)):
        world = rewound[w]
        for seat in range(world["rules"].players):
            world["hands"][seat] |= world["played_by"][seat]
            world["played_by"][seat] = world["taken"][seat] = world["ruled_out"][seat] = 0
        world["played"] = world["leads"] = world["discards"] = world["ducks"] = world["trick"] = 0
        world["led"] = NO_CARD
        for i in range(len(plays)):
            world["turn"] = plays[i, 0]
            if plays[i, 0] != me and legal_cards(world).bit_count() > 1:
                choices[found], cards[found], which[found] = world, plays[i, 1], w
                found += 1
            play_card(world, plays[i, 1])
    return choices[:found], cards[:found], which[:found]
