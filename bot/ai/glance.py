"""`hard`'s short look ahead, where the network errs most and a rollout costs least."""

import numpy as np

from bot.ai.beliefs import deal_hidden_hands
from bot.ai.candidates import Hunches
from bot.ai.choices import Choice
from bot.ai.compiled import compiled
from bot.ai.network import Network
from bot.ai.simulator import after_each, play_out
from bot.ai.standings import write_worths
from bot.ai.world import Worlds, can_shoot, untaken
from bot.engine.rules import MAX_PLAYERS

# Cards left, in the hands and the open trick.
FEWEST_CARDS = 13
MOST_CARDS = 20
MOST_CARDS_WITH_A_MOON_ON = 28

WORLDS = 6
MOST_CHOICES = 3
WORTH_PER_LOG_CHANCE = 0.015


@compiled
def is_worth_a_glance(seen: Worlds) -> bool:
    world, shooters = seen[0], 0
    for side in range(world["rules"].sides):
        shooters += can_shoot(world, side)
    most = MOST_CARDS_WITH_A_MOON_ON if shooters == 1 else MOST_CARDS
    return FEWEST_CARDS <= untaken(world).bit_count() <= most


def best_at_a_glance(
    network: Network, seen: Worlds, candidates: Hunches, rng: np.random.Generator
) -> Choice:
    """The network's favourites are played to the end, in a few guessed worlds."""
    choices = list(candidates)[:MOST_CHOICES]
    if len(choices) == 1:
        return choices[0]
    worlds = after_each(choices, deal_hidden_hands(network, seen, WORLDS, rng))
    play_out(worlds, network.best_cards)
    worths = network.written(write_worths, worlds, MAX_PLAYERS)[:, seen["turn"][0]]
    hunches = WORTH_PER_LOG_CHANCE * np.array([candidates[choice] for choice in choices])
    return choices[int((worths.reshape(-1, WORLDS).mean(axis=1) + hunches).argmax())]
