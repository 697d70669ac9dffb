"""The strengths at which the AI plays."""

from enum import StrEnum

EXPERT_ROLLOUTS = 400
"""The search budget for one decision: a count, not a time, so that a seed repeats it."""


class Level(StrEnum):
    """Weakest first."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
