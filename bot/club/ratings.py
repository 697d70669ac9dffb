"""What a game does to a rating: OpenSkill's Plackett-Luce, with each AI level as a fixed point."""

from collections.abc import Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.domain.standings import Rating
from bot.engine.rules import Mode
from bot.levels import Level

REACH = 4.0
"""How far above its strongest opponent a game can lift a player, in mu."""

MODEL = PlackettLuce(*Rating())

# From `python -m benchmarks.ai_ratings`; docs/ai.md has the method. A game of `plus` is one round,
# which leaves more to luck, so the levels stand closer there.
AI_MU = {
    Mode.CLASSIC: {Level.EASY: 17.4, Level.NORMAL: 25.0, Level.HARD: 33.0, Level.EXPERT: 34.8},
    Mode.PLUS: {Level.EASY: 22.7, Level.NORMAL: 25.0, Level.HARD: 27.0, Level.EXPERT: 27.6},
}
AI_SIGMA = 1.0


class Opponent(NamedTuple):
    rating: Rating
    place: int


def after_placing(own: Rating, place: int, opponents: Sequence[Opponent]) -> Rating:
    """A tie pays the mean of every way in which it could have been broken.

    >>> def paid(place, *others):
    ...     opponents = [Opponent(Rating(25, AI_SIGMA), other) for other in others]
    ...     return after_placing(Rating(), place, opponents).shown
    >>> paid(1, 2, 3, 4) > paid(1, 1, 3, 4) > paid(2, 1, 3, 4)
    True
    """
    ties: dict[int, list[Rating | None]] = {place: [None]}
    for opponent in opponents:
        ties.setdefault(opponent.place, []).append(opponent.rating)
    # The order of those who came behind makes no difference.
    behind = [rating for other, tie in ties.items() if other > place for rating in tie]
    ahead = [dict.fromkeys(permutations(ties[other])) for other in sorted(ties) if other <= place]
    rated = [_after_order(own, [*chain(*order), *behind]) for order in product(*ahead)]
    ceiling = max(own.mu, *(opponent.rating.mu + REACH for opponent in opponents))
    return Rating(min(fmean(r.mu for r in rated), ceiling), fmean(r.sigma for r in rated))


def after_forfeiting(own: Rating, opponents: Sequence[Opponent]) -> Rating:
    """A clear last, behind the order of the others in which that costs most: strongest first."""
    return _after_order(own, [*sorted((o.rating for o in opponents), reverse=True), None])


def _after_order(own: Rating, first_to_last: Sequence[Rating | None]) -> Rating:
    """None marks the player's own place."""
    teams = [[MODEL.rating(*(rating or own))] for rating in first_to_last]
    (after,) = MODEL.rate(teams)[first_to_last.index(None)]
    return Rating(after.mu, after.sigma)
