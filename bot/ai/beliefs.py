"""Guesses at the hidden hands: likely by the network's lights, and never impossible."""

import numpy as np
from numpy.typing import NDArray

from bot.ai.compiled import compiled
from bot.ai.network import BELIEFS, Network
from bot.ai.simulator import Worlds, incoming, may_hold, unseen_by
from bot.engine.cards import NO_CARD, holds, lowest

Doubles = NDArray[np.float64]

_SUREST_LOGIT = 12


def sample_worlds(network: Network, seen: Worlds, count: int, rng: np.random.Generator) -> Worlds:
    """Fill in the one world of `seen`, from `as_seen`, in `count` ways."""
    before_any_play = seen["picks_left"][0] > 0
    logits = np.zeros((52, BELIEFS)) if before_any_play else network.beliefs(seen)[0]
    odds = np.exp(logits.clip(-_SUREST_LOGIT, _SUREST_LOGIT), dtype=np.float64)
    worlds = seen.repeat(count)
    _deal_unseen(worlds, odds, rng.random((count, 52)))
    if seen["steps"][0, 0] and not before_any_play:
        _guess_passes(worlds, odds[:, 3] / rng.exponential(size=(count, 52)))
    return worlds


@compiled
def _deal_unseen(worlds: Worlds, odds: Doubles, dice: Doubles) -> None:
    """Each deal that fits the hand sizes comes up in proportion to the product of its odds."""
    seen, me = worlds[0], worlds[0]["turn"]
    unseen = unseen_by(seen, me)
    cards = np.empty(unseen.bit_count(), np.int64)
    weights, room = np.zeros((len(cards), 3)), np.empty(3, np.int64)
    for i in range(len(cards)):
        cards[i] = lowest(unseen)
        unseen &= unseen - 1
    for other in range(3):
        seat = (me + 1 + other) % 4
        room[other] = 13 - seen["played_by"][seat].bit_count()
        for i in range(len(cards)):
            weights[i, other] = odds[cards[i], other] * holds(may_hold(seen, me, seat), cards[i])

    # ways[i, a + 1, b + 1]: the weight of all ways to deal the cards from i on, with a of them to
    # the first other seat and b to the second. Row and column 0 stand for an overfull hand.
    ways = np.zeros((len(cards) + 1, 15, 15))
    ways[len(cards), 1, 1] = 1
    for i in range(len(cards) - 1, -1, -1):
        for a in range(1, 15):
            for b in range(1, 15):
                ways[i, a, b] = (
                    weights[i, 0] * ways[i + 1, a - 1, b]
                    + weights[i, 1] * ways[i + 1, a, b - 1]
                    + weights[i, 2] * ways[i + 1, a, b]
                )

    for w in range(len(worlds)):
        a, b = room[0] + 1, room[1] + 1
        for i in range(len(cards)):
            roll = dice[w, i] * ways[i, a, b]
            first = weights[i, 0] * ways[i + 1, a - 1, b]
            second = weights[i, 1] * ways[i + 1, a, b - 1]
            other = 0 if roll < first else 1 if roll < first + second else 2
            a, b = a - (other == 0), b - (other == 1)
            worlds[w]["hands"][(me + 1 + other) % 4] |= 1 << cards[i]


@compiled
def _guess_passes(worlds: Worlds, keys: Doubles) -> None:
    """The others know what they passed each other, so the networks that play them must too."""
    for w in range(len(worlds)):
        world = worlds[w]
        for giver in range(4):
            for order in range(3):
                if world["passes"][giver, order] == NO_CARD:
                    receiver = (giver + world["steps"][order]) % 4
                    held = world["hands"][receiver] | world["played_by"][receiver]
                    free = held & ~incoming(world, receiver)
                    best = lowest(free)
                    for card in range(52):
                        if holds(free, card) and keys[w, card] > keys[w, best]:
                            best = card
                    world["passes"][giver, order] = best
