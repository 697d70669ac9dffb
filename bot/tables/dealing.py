"""Where a round's cards come from."""

from random import Random

from bot.engine.round import shuffled_hands
from bot.engine.rules import Rules
from bot.engine.seats import BySeat


def hands_for(rules: Rules, round_number: int, secret: str | None, rng: Random) -> BySeat:
    """With a series' secret, the same at every table; without, shuffled."""
    return shuffled_hands(rules, Random(f"{secret} {round_number}") if secret else rng)
