"""Ratings, records and leaderboards."""

from enum import StrEnum
from typing import NamedTuple

from bot.engine.rules import Mode
from bot.engine.seats import BySeat, Seat

POINTS_PER_MU = 40
PROVISIONAL_GAMES = 5


class Rating(NamedTuple):
    """OpenSkill's estimate of a player's strength, and its doubt."""

    mu: float = 25
    sigma: float = 25 / 3

    @property
    def shown(self) -> int:
        """A newcomer has 1000."""
        return round(self.mu * POINTS_PER_MU)


class RatingChange(NamedTuple):
    before: int
    after: int


class Rated(NamedTuple):
    """Someone whose rating a game moves."""

    player_id: int
    seat: Seat
    forfeited: bool


class RankedGame(NamedTuple):
    """All that rating a game takes, as it was stored when the game ended."""

    table_id: int
    ai_mu: float
    places: BySeat
    seated: tuple[int | None, ...]
    had_guest: bool
    rated: tuple[Rated, ...]
    last_result_id: int


class Ladder(NamedTuple):
    """Ratings are kept apart for each of these."""

    guild_id: int
    season: int
    mode: Mode


class CountedGame(NamedTuple):
    """A game that has results, as an admin is shown it."""

    table_id: int
    ladder: Ladder
    at: float
    user_ids: tuple[int | None, ...]
    is_voided: bool


class Record(NamedTuple):
    """A player's results in one mode, added up."""

    mode: Mode
    games: int
    wins: int
    average_place: float
    rounds: int
    points: int
    moons: int


class Measure(StrEnum):
    RATING = "rating"
    WINS = "wins"
    POINTS = "points a round"
    MOONS = "moons"
    DAILY = "daily"


class BoardQuery(NamedTuple):
    guild_id: int
    mode: Mode
    measure: Measure
    season: int = 1
    since: float = 0
    contest: str | None = None


class Standing(NamedTuple):
    position: int
    place: int
    """Ties share a place, though not a position."""
    user_id: int
    name: str | None
    value: float
    games: int
    provisional: bool


class Page(NamedTuple):
    number: int
    last: int
    rows: list[Standing]
    own: Standing | None
    listed: int
