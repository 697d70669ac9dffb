"""How a game came out. A table publishes this, and whatever keeps score reads it."""

from enum import StrEnum
from typing import NamedTuple

from bot.domain.setup import Setup
from bot.engine.seats import BySeat, Seat


class Ending(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    """By the players, or by the last of them leaving."""
    ABANDONED = "abandoned"
    CALLED_OFF = "called-off"
    """By a moderator. No fault of the players."""
    CANCELLED = "cancelled"
    """In the lobby."""


class Result(NamedTuple):
    """One human's part in a game, if they finished it or forfeited it."""

    player_id: int
    seat: Seat
    place: int
    forfeited: bool
    rounds: int
    points: int
    moons: int


class Outcome(NamedTuple):
    table_id: int
    setup: Setup
    at: float
    ending: Ending
    rounds: int
    totals: BySeat
    places: BySeat
    seated: tuple[int | None, ...]
    """By seat, the player's id; None for the AI or a guest."""
    had_guest: bool
    results: tuple[Result, ...]


class PastGame(NamedTuple):
    """A line of someone's history."""

    table_id: int
    setup: Setup
    at: float
    rounds: int
    total: int
    place: int | None
    """None if they neither finished nor forfeited."""
    is_voided: bool = False


def margin(points: BySeat, seat: Seat) -> float:
    """How many points fewer than the other seats' average.

    >>> margin((2, 8, 13, 3), seat=0)
    6.0
    """
    return (sum(points) - points[seat]) / (len(points) - 1) - points[seat]
