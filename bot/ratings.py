"""OpenSkill ratings, with each AI level as a fixed point on the scale."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.engine.laws import SEATS, BySeat, Seat
from bot.engine.rules import Mode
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


# From `python -m benchmarks.ai_ratings`; docs/ai.md has the method. A game of `plus` is one round,
# which leaves more to luck, so the levels stand closer there.
AI_MU = {
    Mode.CLASSIC: {Level.EASY: 15.0, Level.NORMAL: 25.0, Level.HARD: 30.8, Level.EXPERT: 33.6},
    Mode.PLUS: {Level.EASY: 22.6, Level.NORMAL: 25.0, Level.HARD: 27.8, Level.EXPERT: 28.4},
}
AI_SIGMA = 1.0


def ai_rating(mode: Mode, level: Level) -> Rating:
    return Rating(AI_MU[mode][level], AI_SIGMA)


def rate(humans: Mapping[Seat, Rating], ai: Rating, places: BySeat) -> dict[Seat, Rating]:
    """The humans' ratings after a game. Every other seat is rated as the AI."""
    before = [humans.get(seat, ai) for seat in SEATS]
    after = MODEL.rate([[MODEL.rating(*rating)] for rating in before], ranks=list(places))

    def capped(seat: Seat) -> Rating:
        strongest = max(before[other].mu for other in SEATS if other != seat)
        ceiling = max(before[seat].mu, strongest + REACH)
        return Rating(min(after[seat][0].mu, ceiling), after[seat][0].sigma)

    return {seat: capped(seat) for seat in humans}
