"""Guesses at the hidden hands: likely by the network's lights, and never impossible."""

import numpy as np
from numpy.typing import NDArray

from bot.ai.compiled import compiled
from bot.ai.features import chair_at
from bot.ai.network import BELIEFS, Network
from bot.ai.plausibility import log_plausibility
from bot.ai.simulator import as_seen
from bot.ai.world import Floats, Worlds, hand_size, incoming, may_hold, seat_after, unseen_by
from bot.engine.cards import NO_CARD, holds, lowest
from bot.engine.rules import PASS_SIZE
from bot.engine.views import SeatView
from bot.levels import Aim

Doubles = NDArray[np.float64]

_SUREST_LOGIT = 20


def sample_worlds(
    network: Network, view: SeatView, aim: Aim, count: int, rng: np.random.Generator
) -> tuple[Worlds, Floats]:
    """Guesses at a view's world, each with the log of the weight that it deserves."""
    worlds = deal_hidden_hands(network, as_seen(view, aim), count, rng)
    return worlds, log_plausibility(network, view, worlds)


def deal_hidden_hands(
    network: Network, seen: Worlds, count: int, rng: np.random.Generator
) -> Worlds:
    """Fill in the one world of `seen`, from `as_seen`, in `count` ways."""
    passing = seen["picks_left"][0] > 0
    logits = np.zeros((52, BELIEFS)) if passing else network.beliefs(network.opinion(seen))[0]
    odds = np.exp(logits.clip(-_SUREST_LOGIT, _SUREST_LOGIT), dtype=np.float64)
    worlds = seen.repeat(count)
    _deal_unseen(worlds, odds, rng.random((count, 52)))
    if seen["steps"][0, 0] and not passing:
        _guess_passes(worlds, odds[:, 0] / rng.exponential(size=(count, 52)))
    return worlds


@compiled
def _deal_unseen(worlds: Worlds, odds: Doubles, dice: Doubles) -> None:
    """Each deal that fits the hand sizes comes up in proportion to the product of its odds."""
    seen, me = worlds[0], worlds[0]["turn"]
    others, unseen = seen["rules"].players - 1, unseen_by(seen, me)
    cards = np.empty(unseen.bit_count(), np.int64)
    for i in range(len(cards)):
        cards[i] = lowest(unseen)
        unseen &= unseen - 1

    # The room left in the others' hands is one number, with a digit for each hand but the last,
    # which takes what remains. `digit[other]` is that digit's place value.
    weights, digit, room = np.zeros((len(cards), others)), np.zeros(others, np.int64), 0
    for other in range(others):
        seat = seat_after(seen, me, other + 1)
        for i in range(len(cards)):
            if holds(may_hold(seen, me, seat), cards[i]):
                weights[i, other] = odds[cards[i], chair_at(seen, other + 1)]
        if other < others - 1:
            digit[other] = room + 1
            room += digit[other] * (hand_size(seen) - seen["played_by"][seat].bit_count())
    has_room = np.ones((room + 1, others), np.bool_)
    for other in range(others - 1):
        next_digit = digit[other + 1] or room + 1
        for state in range(room + 1):
            has_room[state, other] = state % next_digit >= digit[other]

    # ways[i, state]: the weight of all the ways to fill that room with the cards from i on.
    ways = np.zeros((len(cards) + 1, room + 1))
    ways[len(cards), 0] = 1
    for i in range(len(cards) - 1, -1, -1):
        for state in range(room + 1):
            for other in range(others):
                if has_room[state, other]:
                    ways[i, state] += weights[i, other] * ways[i + 1, state - digit[other]]

    for w in range(len(worlds)):
        state = room
        for i in range(len(cards)):
            roll, holder = dice[w, i] * ways[i, state], 0
            for other in range(others):
                if has_room[state, other] and roll >= 0:
                    weight = weights[i, other] * ways[i + 1, state - digit[other]]
                    roll, holder = roll - weight, other if weight else holder
            state -= digit[holder]
            worlds[w]["hands"][seat_after(seen, me, holder + 1)] |= 1 << cards[i]


@compiled
def _guess_passes(worlds: Worlds, keys: Doubles) -> None:
    """The others know what they passed each other, so the networks that play them must too."""
    for w in range(len(worlds)):
        world = worlds[w]
        for giver in range(world["rules"].players):
            for order in range(PASS_SIZE):
                if world["passes"][giver, order] == NO_CARD:
                    receiver = seat_after(world, giver, world["steps"][order])
                    held = world["hands"][receiver] | world["played_by"][receiver]
                    free = held & ~incoming(world, receiver)
                    best = lowest(free)
                    for card in range(52):
                        if holds(free, card) and keys[w, card] > keys[w, best]:
                            best = card
                    world["passes"][giver, order] = best
