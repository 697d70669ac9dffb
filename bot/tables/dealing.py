"""Where a round's cards come from."""

from random import Random

from bot.engine.round import Round, shuffled_hands
from bot.engine.rules import Rules
from bot.engine.seats import BySeat
from bot.tables.events import By, Event, Moved, SetOut


def setting_out(position: Round) -> list[Event]:
    """The events that bring a new table to this position."""
    public = position.public
    moves = [Moved(*move, By.NOBODY) for _, move in position.history()]
    return [SetOut(position.dealt, public.direction, public.scores), *moves]


def hands_for(rules: Rules, round_number: int, secret: str | None, rng: Random) -> BySeat:
    """With a series' secret, the same at every table; without, shuffled."""
    return shuffled_hands(rules, Random(f"{secret} {round_number}") if secret else rng)
