"""Leaderboards."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.engine.rules import Mode
from bot.ratings import POINTS_PER_MU, PROVISIONAL_GAMES, Rating
from bot.store.database import Database

PAGE_SIZE = 10


class Measure(StrEnum):
    RATING = "rating"
    WINS = "wins"
    POINTS = "points"
    MOONS = "moons"
    DAILY = "daily"


class Standing(NamedTuple):
    position: int
    place: int
    """Ties share a place, though not a position."""
    discord_id: int
    name: str
    value: float
    games: int
    provisional: bool


class Page(NamedTuple):
    number: int
    last: int
    rows: list[Standing]
    own: Standing | None


class BoardQuery(NamedTuple):
    guild_id: int
    mode: Mode
    measure: Measure
    since: float
    day: date


def _from_results(value: str, condition: str, provisional: str) -> str:
    return f"""SELECT player_id, {value} AS value, count(*) AS games, {provisional} AS provisional
        FROM results r WHERE guild_id = :guild_id AND mode = :mode AND finished_at >= :since
        AND {condition} GROUP BY player_id"""


def _rated(column: str, otherwise: float) -> str:
    return f"""coalesce((SELECT {column} FROM ratings WHERE guild_id = :guild_id AND mode = :mode
        AND player_id = r.player_id), {otherwise})"""


_IS_PROVISIONAL = f"{_rated('games', 0)} < {PROVISIONAL_GAMES}"
_RATING = f"round({_rated('mu', Rating().mu)} * {POINTS_PER_MU})"

# For each measure: the values, and which end is the best.
_BOARDS = {
    Measure.RATING: (_from_results(_RATING, "TRUE", _IS_PROVISIONAL), "DESC"),
    Measure.WINS: (_from_results("sum(place = 1)", "TRUE", "FALSE"), "DESC"),
    Measure.POINTS: (
        _from_results("1.0 * sum(points) / sum(rounds)", "ranked AND rounds", _IS_PROVISIONAL),
        "ASC",
    ),
    Measure.MOONS: (_from_results("sum(moons)", "ranked", _IS_PROVISIONAL), "DESC"),
    Measure.DAILY: (
        """SELECT player_id, margin AS value, 1 AS games, FALSE AS provisional
        FROM daily_entries JOIN daily_tries USING (player_id, day)
        WHERE guild_id = :guild_id AND day = :day AND margin IS NOT NULL""",
        "DESC",
    ),
}


@dataclass(frozen=True)
class Rankings:
    database: Database

    async def page(self, query: BoardQuery, number: int, viewer_id: int) -> Page:
        """One page, counted from 1, and the viewer's own row wherever it is."""
        values, best_first = _BOARDS[query.measure]
        rows = await self.database.report(
            f"""WITH board AS MATERIALIZED (
                SELECT row_number() OVER standing AS position, rank() OVER standing AS place,
                    discord_id, name, value, games, provisional
                FROM ({values}) JOIN players ON id = player_id WHERE discord_id IS NOT NULL
                WINDOW standing AS (ORDER BY provisional, value {best_first})),
            size AS (SELECT (count(*) + {PAGE_SIZE - 1}) / {PAGE_SIZE} AS pages FROM board)
            SELECT board.*, pages FROM board, size
            WHERE discord_id = :viewer OR (position - 1) / {PAGE_SIZE} = min(:page, pages) - 1
            ORDER BY position""",
            query._asdict() | {"day": query.day.isoformat(), "page": number, "viewer": viewer_id},
        )
        last = rows[0]["pages"] if rows else 1
        number = min(number, last)
        standings = [Standing(*row[:-1]) for row in rows]
        return Page(
            number,
            last,
            [row for row in standings if (row.position - 1) // PAGE_SIZE == number - 1],
            next((row for row in standings if row.discord_id == viewer_id), None),
        )
