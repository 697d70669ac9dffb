"""What a round's points are worth, given the totals and how much of the game is left."""

import numpy as np

from bot.ai.simulator import Floats
from bot.engine.views import SeatView
from bot.levels import Aim

# In units of a seat's fair share of a round: 6.5 points in classic.
TOP_TOTAL_GROWTH = 1.3
"""How fast the highest total nears the target, a round."""
LUCK = 0.97
"""The scale of a logistic model of who wins, with one round to go."""
WORTH_OF_A_WIN = 12.0

WORTH_OF_A_POINT = 0.1
"""Keeps the play sensible once the game is as good as won or lost."""


def may_end_the_game(view: SeatView) -> bool:
    public = view.public
    most_points = public.rules.penalty_points
    return public.rules.ends_game(public.number, tuple(s + most_points for s in public.scores))


def worth(view: SeatView, points: Floats, aim: Aim) -> Floats:
    """For each row of four seats' points. Early in a game, a point is worth about 1."""
    fair_share = view.public.rules.fair_share
    advantage = points.mean(axis=1) - points[:, view.seat]
    if aim is Aim.POINTS:
        return advantage  # type: ignore[no-any-return]
    winning = win_chances(view, points)
    return WORTH_OF_A_POINT * advantage + WORTH_OF_A_WIN * fair_share * winning  # type: ignore[no-any-return]


def win_chances(view: SeatView, points: Floats) -> Floats:
    public = view.public
    rules, fair_share = public.rules, public.rules.fair_share
    totals = points + np.array(public.scores, np.float32)
    rounds_left = np.full(len(totals), rules.rounds - public.number if rules.rounds else np.inf)
    if rules.target:
        short = rules.target - totals.max(axis=1)
        to_target = np.where(short > 0, 1 + short / (TOP_TOTAL_GROWTH * fair_share), 0)
        rounds_left = np.minimum(rounds_left, to_target)

    behind = totals - totals.min(axis=1, keepdims=True)
    spread = LUCK * fair_share * np.sqrt(np.maximum(rounds_left, 1))
    strength = np.exp(-behind / spread[:, None])
    chances = strength[:, view.seat] / strength.sum(axis=1)
    return np.asarray(np.where(rounds_left > 0, chances, behind[:, view.seat] == 0), np.float32)
