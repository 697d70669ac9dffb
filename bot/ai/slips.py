"""The `normal` level's mistakes: many, and all small."""

import numpy as np

from bot.ai.beliefs import deal_hidden_hands
from bot.ai.network import Network
from bot.ai.simulator import after_each
from bot.ai.world import Worlds
from bot.engine.cards import DECK, Card, CardSet, each

# In units of worth, of which one is 6.5 points in classic.
LARGEST_SLIP = {3: 0.12, 4: 0.12, 5: 0.045, 6: 0.045}
"""By players, as the player prices a card against its favourite. At a large table less separates
the best play from a beginner's, so there is less to give away."""
LARGEST_ON_SECOND_THOUGHT = 0.2
"""As the critic does, who is better at rare positions with much at stake, but noisier."""
SECOND_THOUGHT_WORLDS = 20


def fallible_card(network: Network, seen: Worlds, sound: CardSet, rng: np.random.Generator) -> Card:
    """At random, any of the `sound` cards that is not much worse than the network's favourite."""
    logits, edges = network.by_card(_under_each_aim(seen))
    unsound = each(DECK & ~sound)
    logits[:, unsound] = edges[:, unsound] = -np.inf
    favourite = int(logits[0].argmax())
    costs = (edges[:, favourite, None] - edges).max(axis=0)
    largest = LARGEST_SLIP[seen["rules"]["players"][0]]
    card = int(rng.choice(np.flatnonzero(costs <= largest)))
    if card == favourite or seen["picks_left"][0]:
        return card
    affordable = _second_thought(network, seen, favourite, card, rng) <= LARGEST_ON_SECOND_THOUGHT
    return card if affordable else favourite


def _second_thought(
    network: Network, seen: Worlds, favourite: Card, card: Card, rng: np.random.Generator
) -> float:
    """How much less the card is worth, in a few guessed worlds."""
    worlds = _under_each_aim(deal_hidden_hands(network, seen, SECOND_THOUGHT_WORLDS, rng))
    after = after_each([(favourite,), (card,)], worlds)
    worths = network.outlook(after)[:, seen["turn"][0]].reshape(2, -1, SECOND_THOUGHT_WORLDS)
    return float((worths[0] - worths[1]).mean(axis=1).max())


def _under_each_aim(worlds: Worlds) -> Worlds:
    """In a game that is as good as decided every card is cheap, so its points count as well."""
    both = np.tile(worlds, 2 if worlds["to_win"][0] else 1)
    both["to_win"][len(worlds) :] = False
    return both
