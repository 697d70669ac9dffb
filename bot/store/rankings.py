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

PAGE_SIZE = 10


def _from_results(value: str, condition: str, provisional: str) -> str:
    return f"""SELECT player_id, {value} AS value, count(*) AS games, {provisional} AS provisional
        FROM results r WHERE guild_id = :guild_id AND mode = :mode AND finished_at >= :since
        AND {condition} GROUP BY player_id"""


def _from_ratings(column: str) -> str:
    return f"""(SELECT {column} FROM ratings WHERE guild_id = :guild_id AND mode = :mode
        AND player_id = r.player_id)"""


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
                WINDOW standing AS (ORDER BY provisional, value {best_first})),
            size AS (SELECT (count(*) + {PAGE_SIZE - 1}) / {PAGE_SIZE} AS pages FROM board)
            SELECT position, place, user_id, name, value, games, provisional, pages
            FROM board CROSS JOIN size
            LEFT JOIN names ON names.player_id = board.player_id AND guild_id = :guild_id
            WHERE user_id = :viewer OR (position - 1) / {PAGE_SIZE} = min(:page, pages) - 1
            ORDER BY position""",
            query._asdict() | {"page": number, "viewer": viewer_id},
        )
        last = rows[0]["pages"] if rows else 1
        number = min(number, last)
        standings = [Standing(*row[:-1]) for row in rows]
        return Page(
            number,
            last,
            [row for row in standings if (row.position - 1) // PAGE_SIZE == number - 1],
            next((row for row in standings if row.user_id == viewer_id), None),
        )
