"""The strengths at which the AI plays."""

from enum import StrEnum


class Level(StrEnum):
    """Weakest first."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
