"""The kind of lapse that a choice was, so that a review can add up like with like."""

from bot.ai.advice import Habit, Reason
from bot.ai.contrast import HIGH_SPADES, QUEEN, Contrast

THREATENING = 0.15
"""The share of the penalty points from which having them all looks like a moon."""


def habit_behind(reason: Reason) -> Habit:
    it = Contrast(reason)
    if it.public.is_passing:
        return Habit.PASSING
    if it.better & it.queen and not it.tops(it.better):
        return Habit.KEEPING_THE_QUEEN
    if _helps_a_shooter(it):
        return Habit.LETTING_MOONS_THROUGH
    if it.queen and it.worse & (QUEEN | HIGH_SPADES) and it.tops(it.worse):
        return Habit.PLAYING_HIGH_SPADES
    if it.is_lead:
        return Habit.LEADING
    if it.is_discard:
        return Habit.DISCARDING
    return Habit.KEEPING_HIGH_CARDS if it.better_is_higher else Habit.NOT_DUCKING


def _helps_a_shooter(it: Contrast) -> bool:
    penalties = it.rules.penalties
    is_threat = max(it.public.points) >= THREATENING * it.rules.penalty_points
    feeds_them = it.is_discard and it.worse & penalties
    spares_them = it.tops(it.better) and it.trick & penalties
    return it.rival_has_every_point and is_threat and bool(feeds_them or spares_them)
