"""OpenSkill ratings, with each AI level as a fixed point on the scale."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.engine.laws import SEATS, BySeat, Seat
from bot.levels import Level

PROVISIONAL_GAMES = 5
POINTS_PER_MU = 40

REACH = 4.0
"""How far above its strongest opponent a game can lift a player, in mu."""

MODEL = PlackettLuce()


class Rating(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def shown(self) -> int:
        """A newcomer has 1000."""
        return round(self.mu * POINTS_PER_MU)


# From `python -m benchmarks.ai_ratings`; docs/ai.md has the method.
AI_RATINGS = {
    Level.EASY: Rating(17.1, 1.0),
    Level.NORMAL: Rating(25.0, 1.0),
    Level.HARD: Rating(32.5, 1.0),
    Level.EXPERT: Rating(33.2, 1.0),
}


def rate(humans: Mapping[Seat, Rating], level: Level, places: BySeat) -> dict[Seat, Rating]:
    """The humans' ratings after a game. Every other seat is rated as the AI."""
    before = [humans.get(seat, AI_RATINGS[level]) for seat in SEATS]
    after = MODEL.rate([[MODEL.rating(*rating)] for rating in before], ranks=list(places))

    def capped(seat: Seat) -> Rating:
        strongest = max(before[other].mu for other in SEATS if other != seat)
        ceiling = max(before[seat].mu, strongest + REACH)
        return Rating(min(after[seat][0].mu, ceiling), after[seat][0].sigma)

    return {seat: capped(seat) for seat in humans}
