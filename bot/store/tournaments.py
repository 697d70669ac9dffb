"""Tournaments: the contests that a server opens for itself."""

import sqlite3
from dataclasses import dataclass

from bot.domain.contests import Contest, RoundRecord, Tournament, tournament_name
from bot.engine.rules import Rules
from bot.store.contests import insert_contest, read_contest
from bot.store.database import Database
from bot.store.moderation import NOT_EXCLUDED

_SELECT = """SELECT *, (SELECT count(*) FROM tables WHERE deals = name) AS tries,
        EXISTS (SELECT * FROM tables WHERE deals = name AND opener_id != t.opener_id) AS has_others
    FROM tournaments t JOIN contests USING (name) LEFT JOIN identities ON player_id = opener_id"""


@dataclass(frozen=True)
class Tournaments:
    _database: Database

    async def create(
        self,
        guild_id: int,
        channel_id: int,
        opener_id: int,
        rules: Rules,
        closes_at: float,
        language: str,
    ) -> int:
        async with self._database.transaction() as transaction:
            next_id = "SELECT coalesce(max(id), 0) + 1 FROM tournaments"
            ((number,),) = await transaction.execute_fetchall(next_id)
            await insert_contest(transaction, Contest(tournament_name(number), rules, closes_at))
            await transaction.execute(
                """INSERT INTO tournaments (id, name, guild_id, channel_id, opener_id, language)
                VALUES (?, ?, ?, ?, ?, ?)""",
                (number, tournament_name(number), guild_id, channel_id, opener_id, language),
            )
        return int(number)

    async def numbered(self, number: int) -> Tournament | None:
        rows = await self._database.read(f"{_SELECT} WHERE id = ?", (number,))
        return _read(rows[0]) if rows else None

    async def unannounced(self, guild_id: int | None = None) -> list[int]:
        rows = await self._database.read(
            "SELECT id FROM tournaments WHERE NOT announced AND guild_id = coalesce(?, guild_id)",
            (guild_id,),
        )
        return [number for (number,) in rows]

    async def count_open(self, guild_id: int, now: float) -> int:
        ((count,),) = await self._database.read(
            """SELECT count(*) FROM tournaments JOIN contests USING (name)
            WHERE NOT announced AND guild_id = ? AND closes_at > ?""",
            (guild_id, now),
        )
        return int(count)

    async def close_early(self, tournament: Tournament, now: float, embargo: float) -> None:
        name = tournament.contest.name
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "UPDATE contests SET closes_at = ? WHERE name = ?", (now, name)
            )
            await transaction.execute(
                "UPDATE tables SET embargo = ? WHERE deals = ?", (embargo, name)
            )
            await transaction.execute(
                "UPDATE tournaments SET ended_early = TRUE WHERE id = ?", (tournament.number,)
            )

    async def mark_announced(self, number: int) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "UPDATE tournaments SET announced = 1 WHERE id = ?", (number,)
            )
            await transaction.execute(
                "DELETE FROM tournament_messages WHERE table_id = ?", (number,)
            )

    async def extremes(self, tournament: Tournament, *, best: bool) -> list[RoundRecord]:
        """By round. Of several with the same score, the one who finished first."""
        rows = await self._database.report(
            f"""SELECT margin, user_id, name, alike FROM (
                SELECT *, row_number() OVER (
                        PARTITION BY round ORDER BY margin {"DESC" if best else "ASC"}, id
                    ) AS position, count(*) OVER (PARTITION BY round, margin) AS alike
                FROM round_scores JOIN identities USING (player_id)
                WHERE contest = :contest AND {NOT_EXCLUDED}
            ) AS ranked
            LEFT JOIN names ON names.player_id = ranked.player_id AND guild_id = :guild_id
            WHERE position = 1 ORDER BY round""",
            {"contest": tournament.contest.name, "guild_id": tournament.guild_id},
        )
        return [RoundRecord(*row) for row in rows]


def _read(row: sqlite3.Row) -> Tournament:
    return Tournament(
        *(row["id"], read_contest(row), row["guild_id"], row["channel_id"], row["user_id"]),
        tries=row["tries"],
        others_have_begun=bool(row["has_others"]),
        ended_early=bool(row["ended_early"]),
        is_announced=bool(row["announced"]),
        language=row["language"],
    )
