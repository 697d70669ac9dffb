"""Leaderboards."""

from dataclasses import dataclass

from bot.domain.standings import (
    POINTS_PER_MU,
    PROVISIONAL_GAMES,
    BoardQuery,
    Measure,
    Page,
    Standing,
)
from bot.store.database import Database
from bot.store.moderation import NOT_EXCLUDED

PAGE_SIZE = 10

_ON_LADDER = "guild_id = :guild_id AND season = :season AND mode = :mode"


def _from_results(value: str, condition: str, provisional: str) -> str:
    return f"""SELECT player_id, {value} AS value, count(*) AS games, {provisional} AS provisional
        FROM results r INDEXED BY results_by_server
        WHERE {_ON_LADDER} AND finished_at >= :since AND NOT voided AND {condition}
        GROUP BY player_id"""


def _from_ratings(column: str) -> str:
    return f"""(SELECT {column} FROM ratings WHERE {_ON_LADDER} AND player_id = r.player_id)"""


_IS_PROVISIONAL = _from_ratings(f"games < {PROVISIONAL_GAMES}")
_RATING = _from_ratings(f"round(mu * {POINTS_PER_MU})")

# For each measure: the values, and which end is the best.
_BOARDS = {
    Measure.RATING: (_from_results(_RATING, "ranked", _IS_PROVISIONAL), "DESC"),
    Measure.WINS: (_from_results("sum(place = 1)", "TRUE", "FALSE"), "DESC"),
    Measure.POINTS: (
        _from_results("1.0 * sum(points) / sum(rounds)", "ranked AND rounds", _IS_PROVISIONAL),
        "ASC",
    ),
    Measure.MOONS: (_from_results("sum(moons)", "ranked", _IS_PROVISIONAL), "DESC"),
    Measure.DAILY: (
        """SELECT player_id, margin AS value, 1 AS games, FALSE AS provisional
        FROM entries JOIN scores USING (player_id, contest)
        WHERE guild_id = :guild_id AND contest = :contest""",
        "DESC",
    ),
}


@dataclass(frozen=True)
class Rankings:
    _database: Database

    async def page(self, query: BoardQuery, number: int, viewer_id: int) -> Page:
        """One page, counted from 1, and the viewer's own row wherever it is."""
        values, best_first = _BOARDS[query.measure]
        rows = await self._database.report(
            f"""WITH board AS MATERIALIZED (
                SELECT row_number() OVER standing AS position, rank() OVER standing AS place,
                    player_id, user_id, value, games, provisional
                FROM ({values}) JOIN identities USING (player_id)
                WHERE value IS NOT NULL AND {NOT_EXCLUDED}
                WINDOW standing AS (ORDER BY provisional, value {best_first})),
            size AS (SELECT (count(*) + {PAGE_SIZE - 1}) / {PAGE_SIZE} AS pages, count(*) AS listed
                FROM board)
            SELECT position, place, user_id, name, value, games, provisional, pages, listed
            FROM board CROSS JOIN size
            LEFT JOIN names ON names.player_id = board.player_id AND guild_id = :guild_id
            WHERE user_id = :viewer OR (position - 1) / {PAGE_SIZE} = min(:page, pages) - 1
            ORDER BY position""",
            query._asdict() | {"page": number, "viewer": viewer_id},
        )
        last = rows[0]["pages"] if rows else 1
        number = min(number, last)
        standings = [Standing(*row[:-2]) for row in rows]
        return Page(
            number,
            last,
            [row for row in standings if (row.position - 1) // PAGE_SIZE == number - 1],
            next((row for row in standings if row.user_id == viewer_id), None),
            listed=rows[0]["listed"] if rows else 0,
        )
