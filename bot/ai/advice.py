"""What the coach has to say, as data. Only the user interface puts it into words."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from bot.ai.choices import Choice
from bot.engine.views import SeatView


class Topic(IntEnum):
    """What rollouts count for each choice. All but `POINTS` are chances."""

    WINNING = 0
    """The game."""
    THEIR_MOON = auto()
    OWN_MOON = auto()
    QUEEN = auto()
    """Taking her, other than in a moon."""
    JACK = auto()
    TRICK = auto()
    """Taking this one."""
    POINTS = auto()
    """Those of the whole round."""


class Figure(NamedTuple):
    mean: float
    error: float
    """The standard error."""


class Difference(NamedTuple):
    topic: Topic
    better: Figure
    worse: Figure


class Reason(NamedTuple):
    """Why one choice is better than another."""

    view: SeatView
    better: Choice
    worse: Choice | None = None
    """None if there is no real choice."""
    difference: Difference | None = None
    """The one that accounts for most of the gap. None if they are about equal."""


class Mistake(NamedTuple):
    reason: Reason
    worth: float
    """What it cost, for ranking: points, with the chance of winning reckoned in."""
    points: float | None
    """None if the standings were what made it a mistake."""


class Habit(Enum):
    PASSING = auto()
    LETTING_MOONS_THROUGH = auto()
    KEEPING_THE_QUEEN = auto()
    PLAYING_HIGH_SPADES = auto()
    NOT_DUCKING = auto()
    KEEPING_HIGH_CARDS = auto()
    LEADING = auto()
    DISCARDING = auto()


class Review(NamedTuple):
    given_away: float | None
    """Points a round. None if the player chose nothing."""
    habits: list[tuple[Habit, float]]
    """With the points a round that each cost, the costliest first."""
    mistakes: list[Mistake]
