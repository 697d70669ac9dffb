"""A server's seasons, the people whom it has excluded, and the games that it has voided."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from bot.domain.standings import CountedGame, Ladder
from bot.engine.rules import Mode
from bot.store.database import Database, Transaction
from bot.store.erasure import keyed_hash
from bot.store.tables import Read

SEASON_NOW = "(SELECT coalesce(max(number), 1) FROM seasons WHERE guild_id = :guild_id)"
NOT_EXCLUDED = """player_id NOT IN (
    SELECT player_id FROM exclusions WHERE guild_id = :guild_id AND player_id IS NOT NULL)"""


@dataclass(frozen=True)
class Moderation:
    _database: Database

    async def season(self, guild_id: int) -> int:
        return await season(self._database.read, guild_id)

    async def begin_season(self, guild_id: int, number: int, now: float) -> bool:
        """Returns false unless that is the next one."""
        began = await self._database.write(
            f"""INSERT INTO seasons SELECT :guild_id, :number, :now
            WHERE :number = {SEASON_NOW} + 1 RETURNING number""",
            {"guild_id": guild_id, "number": number, "now": now},
        )
        return bool(began)

    async def is_excluded(self, guild_id: int, user_id: int) -> bool:
        return await _is_excluded(self._database.read, guild_id, user_id)

    async def set_excluded(self, guild_id: int, user_id: int, *, is_excluded: bool) -> None:
        key = guild_id, await _digest(self._database.read, guild_id, user_id)
        if is_excluded:
            await self._database.write(
                """REPLACE INTO exclusions
                VALUES (?, ?, (SELECT player_id FROM identities WHERE user_id = ?))""",
                (*key, user_id),
            )
        else:
            await self._database.write(
                "DELETE FROM exclusions WHERE guild_id = ? AND digest = ?", key
            )

    async def counted_game(self, guild_id: int, table_id: int) -> CountedGame | None:
        rows = await self._database.read(
            "SELECT * FROM results LEFT JOIN identities USING (player_id) WHERE table_id = ?",
            (table_id,),
        )
        if not rows or rows[0]["guild_id"] != guild_id:
            return None
        ladder = Ladder(guild_id, rows[0]["season"], Mode(rows[0]["mode"]))
        user_ids = tuple(row["user_id"] for row in rows)
        return CountedGame(
            table_id, ladder, rows[0]["finished_at"], user_ids, bool(rows[0]["voided"])
        )

    async def set_voided(self, game: CountedGame, *, is_voided: bool) -> None:
        """Its ladder is marked stale in the same step, so that a kill cannot lose that."""
        async with self._database.transaction() as transaction:
            await transaction.execute(
                "UPDATE results SET voided = ? WHERE table_id = ?", (is_voided, game.table_id)
            )
            await transaction.execute(
                "INSERT INTO stale_ladders (guild_id, season, mode) VALUES (?, ?, ?)", game.ladder
            )

    async def next_stale(self) -> tuple[Ladder, int] | None:
        """With the number of its latest mark."""
        for guild_id, number, mode, mark in await self._database.read(
            """SELECT guild_id, season, mode, max(id) FROM stale_ladders
            GROUP BY 1, 2, 3 ORDER BY min(id) LIMIT 1"""
        ):
            return Ladder(guild_id, number, Mode(mode)), mark
        return None


async def season(read: Read, guild_id: int | None) -> int:
    ((number,),) = await read(f"SELECT {SEASON_NOW}", {"guild_id": guild_id})
    return int(number)


async def excluded_among(
    transaction: Transaction, guild_id: int, player_ids: Iterable[int | None]
) -> set[int]:
    read = transaction.execute_fetchall
    people = await read(
        """SELECT player_id, user_id FROM identities
        WHERE player_id IN (SELECT value FROM json_each(?))
        AND EXISTS (SELECT * FROM exclusions WHERE guild_id = ?)""",
        (json.dumps(list(player_ids)), guild_id),
    )
    return {player_id for player_id, user in people if await _is_excluded(read, guild_id, user)}


async def clear_marks(transaction: Transaction, ladder: Ladder, up_to: int) -> None:
    await transaction.execute(
        "DELETE FROM stale_ladders WHERE guild_id = ? AND season = ? AND mode = ? AND id <= ?",
        (*ladder, up_to),
    )


async def _is_excluded(read: Read, guild_id: int, user_id: int) -> bool:
    key = guild_id, await _digest(read, guild_id, user_id)
    return bool(await read("SELECT * FROM exclusions WHERE guild_id = ? AND digest = ?", key))


async def _digest(read: Read, guild_id: int, user_id: int) -> bytes:
    ((secret,),) = await read("SELECT secret FROM exclusion_key", ())
    return keyed_hash(f"{secret} {guild_id}", user_id)
