"""The daily's cards, which follow from a secret that never leaves the database."""

from random import Random

from bot.engine.laws import BySeat
from bot.engine.round import shuffled_hands

DAILY_SEAT = 2


def daily_hands(secret: str, round_number: int) -> BySeat:
    return shuffled_hands(Random(f"{secret} {round_number}"))
