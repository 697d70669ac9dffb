"""The strengths at which the AI plays."""

from enum import StrEnum

EXPERT_ROLLOUTS = 600
"""The search budget for one decision: a count, not a time, so that a seed repeats it."""


class Level(StrEnum):
    """Weakest first."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


class Aim(StrEnum):
    """What the AI plays for."""

    WIN = "win"
    """First place in the game, given the totals."""
    POINTS = "points"
    """This round's points, whatever the totals: for deals that people are compared on."""
